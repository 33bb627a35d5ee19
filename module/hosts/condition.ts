import type { Condition } from "../rules/creature";
import { currentHost } from "./registry";

// Foundry's own status ids, and the spellings of the systems that replace them.
const UNCONSCIOUS = ["unconscious", "sleep", "sleeping", "asleep", "dying"];
const HELPLESS = ["paralysis", "paralyzed", "paralysed", "petrified"];

/** Only the token's own entry counts: an encounter left open in another scene says nothing of the actor here. */
const isDefeated = (token: TokenDocument): boolean =>
  game.combats.some(({ combatants }) =>
    combatants.some(
      ({ defeated, tokenId, sceneId }) => defeated && tokenId === token.id && sceneId === token.parent?.id,
    ),
  );

/** Whether a creature can act, by the host's statuses and the combat tracker. Hit points are not looked at. */
export function conditionOf(token: TokenDocument | null, actor = token?.actor): Condition {
  // A system that keeps its conditions as items still marks the dead with an effect.
  const [host, statuses] = [currentHost(), actor?.statuses];
  const has = (id: string | undefined): boolean =>
    Boolean(actor && id && (statuses?.has(id) || host.hasStatus?.(actor, id)));
  if (has(CONFIG.specialStatusEffects.DEFEATED) || has("dead") || (token && isDefeated(token))) return "dead";
  if (has(host.unconscious) || UNCONSCIOUS.some(has)) return "unconscious";
  return HELPLESS.some(has) ? "helpless" : "able";
}
