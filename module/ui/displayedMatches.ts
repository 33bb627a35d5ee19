import { diceLanded, has3dDice } from "../foundry/dice3d";
import { attempt } from "../foundry/errors";
import { matchIn, matchStore } from "../referee";
import type { Game } from "../referee/game";
import { isLive, isOf, latestStep, type Match } from "../referee/match";
import { writerOf } from "../referee/matchStore";
import { isLoaded, loadGame } from "../referee/registry";
import { refreshViews } from "./refresh";
import { scriptCopy } from "./scriptCopy";
import { visibleMatch } from "./visibleMatch";

/** `match` is undefined once it has been deleted, and `previous` for one that is new. */
export type MatchListener = (id: string, match: Match | undefined, previous: Match | undefined) => void;

type EarlyListener = (...change: [...Parameters<MatchListener>, stored: Match | undefined]) => void;

const matches = new Map<string, Match>();
const held = new Map<string, Match>();
const listeners: MatchListener[] = [];
const earlyListeners: EarlyListener[] = [];
const outcomeListeners: MatchListener[] = [];
/** For each match whose change is waiting for 3D dice or for its game to load, a promise of that change's display. */
const delayed = new Map<string, Promise<unknown>>();

/**
 * The matches as this client displays them, which lag behind storage while 3D dice roll. Every view draws from here.
 */
export const displayedMatches = (): Map<string, Match> => matches;

/** By stored match, its visible copy, so that a revision that is read twice is shown once. */
const copies = new WeakMap<Match, Match>();

function visibleCopy(stored: Match): Match {
  const copy = copies.get(stored) ?? visibleMatch(stored);
  copies.set(stored, copy);
  return copy;
}

/** The unfinished matches of a game, in one scene if it is given. */
export function liveMatches<State, Report>(
  definition: Game<State, unknown, unknown, Report>,
  sceneId?: string | null,
): Match<State, Report>[] {
  return [...displayedMatches().values()]
    .filter((match) => isOf(definition, match))
    .filter((match) => (sceneId === undefined || match.scene === sceneId) && isLive(match));
}

/** Whether a step is stored, and not shown yet because its dice are still tumbling. */
export function isHeldBack(matchId: string, stepId: string | null): boolean {
  const hasStep = (match: Match | undefined): boolean => match?.steps.some(({ id }) => id === stepId) ?? false;
  return (
    delayed.has(matchId) &&
    !hasStep(displayedMatches().get(matchId)) &&
    hasStep(matchStore.all().find(({ id }) => id === matchId))
  );
}

export function onMatchDisplayed(listener: MatchListener): void {
  listeners.push(listener);
}

/** As `onMatchDisplayed`, but before any view draws, and with the match as it is stored. */
export function beforeMatchDisplayed(listener: EarlyListener): void {
  earlyListeners.push(listener);
}

/**
 * The match as it was before the beats that are playing on the map, until they reach their outcome. Draw scores and
 * results from it if there is one. Buttons, the API and the hook use the match itself, so nobody waits for the show.
 */
export const heldMatch = <Of extends Match>({ id }: Of): Of | undefined => held.get(id) as Of | undefined;

/** Without an `earlier` match, it lets the outcome be shown. */
export function holdOutcome(id: string, earlier: Match | undefined): void {
  const released = held.get(id);
  if (earlier) held.set(id, earlier);
  else held.delete(id);
  if (!released) return;
  for (const listener of outcomeListeners) void attempt(() => listener(id, matches.get(id), released));
  refreshViews();
}

/** `previous` is the match that was held. */
export function onOutcomeShown(listener: MatchListener): void {
  outcomeListeners.push(listener);
}

/**
 * Adds and returns the stored matches of a game that has just been loaded. Listeners are not called, since nothing has
 * changed.
 */
export function showStoredMatches({ id: gameId }: Game): Match[] {
  const stored = matchStore
    .all()
    .filter(({ id, game }) => game === gameId && !delayed.has(id))
    .map(visibleCopy);
  for (const match of stored) matches.set(match.id, match);
  return stored;
}

export function watchMatches(): void {
  Hooks.on("createJournalEntry", onEntryChanged);
  Hooks.on("updateJournalEntry", (entry, _changes, options) => {
    // A late write by the previous referee can leave a match unreadable until the new referee has put it back.
    if (!writerOf(options) || matchIn(entry)) onEntryChanged(entry);
  });
  Hooks.on("deleteJournalEntry", ({ id }) => showInOrder(id ?? "", undefined));
}

function onEntryChanged(entry: JournalEntry): void {
  const match = matchIn(entry);
  const isNew = match && match.revision !== displayedMatches().get(match.id)?.revision;
  const step = isNew && match.rolled && has3dDice() ? latestStep(match) : undefined;
  const dice = step && diceLanded(step.id);
  const loading = match && !isLoaded(match) && attempt(() => loadGame(match));
  showInOrder(entry.id ?? "", match, loading ? loading.then(() => dice) : dice);
}

function showInOrder(id: string, match: Match | undefined, wait?: Promise<void>): void {
  if (!wait && !delayed.has(id)) return show(id, match);
  const turn = Promise.all([delayed.get(id), wait]).then(() => {
    if (delayed.get(id) === turn) delayed.delete(id);
    show(id, match);
  });
  delayed.set(id, turn);
}

function show(id: string, stored: Match | undefined): void {
  const match = stored && isLoaded(stored) ? visibleCopy(stored) : undefined;
  const previous = displayedMatches().get(id);
  if (previous === match) return;
  if (match) displayedMatches().set(id, match);
  else displayedMatches().delete(id);
  for (const listener of earlyListeners) void attempt(() => listener(id, match, previous, stored));
  // One view that fails to draw must not stop the others.
  for (const listener of listeners) void attempt(() => listener(id, match, previous));

  const step = match && finishedStep(match, previous);
  if (step) {
    const { state, report } = scriptCopy(match);
    Hooks.callAll("sting-wing-vine.step", { matchId: id, game: match.game, stepId: step, state, report });
  }
}

/** The id of the step that finished between two versions of a match, if one did. */
export function finishedStep(match: Match, previous: Match | undefined): string | undefined {
  const finished = (version?: Match): number => (version ? version.stepCount - Number(version.question !== null) : 0);
  return finished(match) > finished(previous) ? latestStep(match)?.id : undefined;
}

/** The displayed version of a match. A dialog sends this, since the match may have changed while it was open. */
export const latestOf = <Of extends Match>(match: Of): Of => (matches.get(match.id) as Of | undefined) ?? match;
