import { findToken } from "../foundry/tokens";
import { refreshViews } from "./refresh";

const SHEET_CHANGES = [
  "updateActor",
  "createItem",
  "updateItem",
  "deleteItem",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
] as const;
const RELINKS = ["actorId", "actorLink", "delta"];

type Part = { parent: unknown };
const actorOver = (part: unknown): Actor | null =>
  part instanceof Actor ? part : part ? actorOver((part as Part).parent) : null;

/** Calls a listener with the actor whose sheet has changed. Returns a function that removes the listener. */
export function onSheetChanged(listener: (actor: Actor) => void): () => void {
  const onChange = (changed: unknown): void => {
    const actor = actorOver(changed);
    if (actor) listener(actor);
  };
  const ids = SHEET_CHANGES.map((hook) => [hook, Hooks.on(hook, onChange)] as const);
  return () => ids.forEach(([hook, id]) => Hooks.off(hook, id));
}

/** Draws the views again whenever the sheet behind one of these tokens changes, or is replaced by another. */
export function refreshWithSheets(tokens: () => string[]): void {
  const refreshAny = (): void => void (tokens().length > 0 && refreshViews());
  // A world actor is also the base of its unlinked tokens, whose actors have its id.
  onSheetChanged(({ id }) => void (tokens().some((uuid) => findToken(uuid)?.actorId === id) && refreshViews()));
  Hooks.on("updateToken", (_token, changes) => void (RELINKS.some((key) => key in changes) && refreshAny()));
  Hooks.on("updateCombatant", refreshAny);
}
