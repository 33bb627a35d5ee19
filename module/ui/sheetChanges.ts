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

/** Draws the views again whenever the sheet behind one of these tokens changes, or is replaced by another. */
export function refreshWithSheets(tokens: () => string[]): void {
  const refreshAny = (): void => void (tokens().length > 0 && refreshViews());
  const refreshFor = (changed: unknown): void => {
    // A world actor is also the base of its unlinked tokens, whose actors have its id.
    const id = actorOver(changed)?.id;
    if (id && tokens().some((uuid) => findToken(uuid)?.actorId === id)) refreshViews();
  };
  for (const hook of SHEET_CHANGES) Hooks.on(hook, refreshFor);
  Hooks.on("updateToken", (_token, changes) => void (RELINKS.some((key) => key in changes) && refreshAny()));
  Hooks.on("updateCombatant", refreshAny);
}
