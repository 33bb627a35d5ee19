// All of the self-check that loads with Foundry. The rest is fetched when it is wanted.
import { getPath } from "../data/documents";
import { attempt } from "../foundry/errors";
import { CHANNEL } from "../foundry/socket";
import { referee } from "../referee";
import { registerMenu } from "../ui/menu";

/** Whatever the self-check makes has an id that starts so, or belongs to a match on the scene that has. */
export const ID_PREFIX = "swvSelfCheck";
export const SCENE_ID = `${ID_PREFIX}Site`;

/** A run that was cut short by a reload has left its scene. It is cleared away before the referee takes up its matches. */
function clearLeftovers(): void {
  if (!referee.isActive || !game.scenes.has(SCENE_ID)) return;
  void attempt(() => referee.enqueue(async () => (await import("./selfCheckWindow")).clearLeftovers()));
}

/** Only another browser can say whom it takes for the sender of a message. */
function echo(message: unknown, sender: unknown): void {
  if (getPath(message, "type") === "ping") game.socket.emit(CHANNEL, { type: "pong", from: game.user.id, sender });
}

export function registerSelfCheck(): void {
  const words = { name: "SWV.selfCheck.name", label: "SWV.selfCheck.open", hint: "SWV.selfCheck.menuHint" };
  registerMenu({
    key: "selfCheck",
    icon: "stethoscope",
    labels: words,
    open: async () => (await import("./selfCheckWindow")).openSelfCheck(),
  });
  referee.lock.onChange(clearLeftovers);
  Hooks.once("ready", () => game.socket.on(CHANNEL, echo));
}
