import type { Creature } from "../rules/creature";
import { readCreature } from "./creature";

export const SHEET_CHANGES = [
  "createItem",
  "updateItem",
  "deleteItem",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
  "createSetting",
  "updateSetting",
] as const;

let known = new WeakMap<Actor, Creature>();

/**
 * As `readCreature`, but read again only after a change, for views that show a whole scene at every click. A system can
 * change a prepared value without a hook, so a step never uses this. Never change what it returns.
 */
export function cachedCreature(actor: Actor): Creature {
  const creature = known.get(actor) ?? readCreature(actor);
  known.set(actor, creature);
  return creature;
}

/** Call it before any view listens to the same hooks. */
export function watchCreatureCache(): void {
  const forgetAll = (): void => void (known = new WeakMap());
  // A world actor is also the base of any number of unlinked tokens.
  Hooks.on("updateActor", (actor) => void (actor.isToken ? known.delete(actor) : forgetAll()));
  Hooks.on("updateToken", ({ actor }, changes) => void (actor && "delta" in changes && known.delete(actor)));
  for (const hook of SHEET_CHANGES) Hooks.on(hook, forgetAll);
}
