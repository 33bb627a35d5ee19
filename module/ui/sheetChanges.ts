import { findToken } from "../foundry/tokens";
import { matchStore } from "../referee";
import { isLive } from "../referee/match";
import { displayedMatches } from "./displayedMatches";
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

const isDelivering = (): boolean =>
  [...displayedMatches().values()].some((match) => isLive(match) && matchStore.pendingWrites(match).length > 0);

/** How long the views wait for a step's writes, in case those are slow or have stuck. */
const LONGEST_PAUSE_MS = 1000;
let isPaused = false;

/** As `refreshViews`, but after the last of a step's writes, since each unlinked token's actor is written by itself. */
export function refreshAfterWrites(): void {
  if (isPaused) return;
  if (!isDelivering()) return refreshViews();
  isPaused = true;
  const resume = (): void => {
    isPaused = false;
    clearTimeout(timer);
    Hooks.off("updateJournalEntry", hook);
    refreshViews();
  };
  const timer = setTimeout(resume, LONGEST_PAUSE_MS);
  const hook = Hooks.on("updateJournalEntry", () => void (isDelivering() || resume()));
}

/** Draws the views again whenever the sheet behind one of these tokens changes, or is replaced by another. */
export function refreshWithSheets(tokens: () => string[]): void {
  const refreshAny = (): void => void (tokens().length > 0 && refreshAfterWrites());
  // A world actor is also the base of its unlinked tokens, whose actors have its id.
  onSheetChanged(({ id }) => void (tokens().some((uuid) => findToken(uuid)?.actorId === id) && refreshAfterWrites()));
  Hooks.on("updateToken", (_token, changes) => void (RELINKS.some((key) => key in changes) && refreshAny()));
  Hooks.on("updateCombatant", refreshAny);
}
