import { onChange } from "../documents/changes";
import { ChatMessage } from "../documents/chatMessage";
import { switches } from "../switches";
import { pause } from "./activity";
import { game } from "./game";
import { Hooks } from "./hooks";
import { strict } from "./strict";

/** How long the dice tumble. A test can put a promise here, and land them when it chooses. */
export const tumbling = { until: (): Promise<unknown> => pause(800) };

/** A stand-in for the Dice So Nice module. With `?dice3d=mute` its dice never land. */
export function enableDiceSoNice(): void {
  const inTheAir = new Map<string, Promise<unknown>>();
  const rollsSeen = new Map(game.messages.map((message) => [message.id, message.rolls.length]));
  const mute = switches.dice3d === "mute";
  const tumble = (): Promise<boolean> => (mute ? new Promise(() => {}) : tumbling.until().then(() => true));

  onChange(({ document: message, action, changed }) => {
    if (!(message instanceof ChatMessage) || action === "delete") return;
    const fresh = message.rolls.slice(rollsSeen.get(message.id) ?? 0);
    rollsSeen.set(message.id, message.rolls.length);
    const willTrigger3DRoll = message.isContentVisible && fresh.some((roll) => roll.dice.length > 0);
    if (action === "create" || "rolls" in changed)
      Hooks.callAll("diceSoNiceMessageProcessed", message.id, { willTrigger3DRoll });
    if (!willTrigger3DRoll) return;
    Hooks.callAll("diceSoNiceRollStart", message.id, {});
    const landed = tumble().then(() => Hooks.callAll("diceSoNiceRollComplete", message.id));
    inTheAir.set(message.id, landed);
  });

  const dice3d = strict("game.dice3d", {
    isEnabled: () => true,
    showForRoll: tumble,
    waitFor3DAnimationByMessageID: async (id: string) => Boolean(await (inTheAir.get(id) ?? true)),
  });
  Object.assign(game, { dice3d });
  Hooks.callAll("diceSoNiceReady", dice3d);
}
