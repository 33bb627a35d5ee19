import { diceLanded, has3dDice } from "../foundry/dice3d";
import { attempt } from "../foundry/errors";
import { matchIn, matchStore } from "../referee";
import type { Game } from "../referee/game";
import { isLive, isOf, latestStep, type Match } from "../referee/match";
import { isLoaded, loadGame } from "../referee/registry";

/** `match` is undefined once it has been deleted, and `previous` for one that is new. */
export type MatchListener = (id: string, match: Match | undefined, previous: Match | undefined) => void;

const matches = new Map<string, Match>();
const listeners: MatchListener[] = [];
const held = new Map<string, Promise<unknown>>();

/** The matches as this client shows them, which lags behind storage while 3D dice tumble. Every view draws from here. */
export const displayedMatches = (): Map<string, Match> => matches;

const withheld = new WeakMap<Match, Match>();

/** A private step's report is kept from the players outside its audience, so that no overlay or window can replay it. */
function entitledTo(match: Match): Match {
  const step = latestStep(match);
  const { whisper = [] } = (step?.script || step?.automatic ? step.audience : undefined) ?? {};
  if (whisper.length === 0 || game.user.isGM || whisper.includes(game.user.id)) return match;
  const shown = withheld.get(match) ?? { ...match, report: null };
  withheld.set(match, shown);
  return shown;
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
    held.has(matchId) &&
    !hasStep(displayedMatches().get(matchId)) &&
    hasStep(matchStore.all().find(({ id }) => id === matchId))
  );
}

export function onMatchDisplayed(listener: MatchListener): void {
  listeners.push(listener);
}

/** Adds the stored matches of a game that has just been loaded, and returns them. No listener is told: they are not news. */
export function showStoredMatches({ id: gameId }: Game): Match[] {
  const stored = matchStore
    .all()
    .filter(({ id, game }) => game === gameId && !held.has(id))
    .map(entitledTo);
  for (const match of stored) matches.set(match.id, match);
  return stored;
}

export function watchMatches(): void {
  Hooks.on("createJournalEntry", arrive);
  Hooks.on("updateJournalEntry", arrive);
  Hooks.on("deleteJournalEntry", ({ id }) => showInTurn(id ?? "", undefined));
}

function arrive(entry: JournalEntry): void {
  const match = matchIn(entry);
  const isNew = match && match.revision !== displayedMatches().get(match.id)?.revision;
  const step = isNew && match.rolled && has3dDice() ? latestStep(match) : undefined;
  const dice = step && diceLanded(step.id);
  const loading = match && !isLoaded(match) && attempt(() => loadGame(match));
  showInTurn(entry.id ?? "", match, loading ? loading.then(() => dice) : dice);
}

function showInTurn(id: string, match: Match | undefined, wait?: Promise<void>): void {
  if (!wait && !held.has(id)) return show(id, match);
  const turn = Promise.all([held.get(id), wait]).then(() => {
    if (held.get(id) === turn) held.delete(id);
    show(id, match);
  });
  held.set(id, turn);
}

function show(id: string, stored: Match | undefined): void {
  const match = stored && isLoaded(stored) ? entitledTo(stored) : undefined;
  const previous = displayedMatches().get(id);
  if (previous === match) return;
  if (match) displayedMatches().set(id, match);
  else displayedMatches().delete(id);
  // One view that fails to draw must not stop the others.
  for (const listener of listeners) void attempt(() => listener(id, match, previous));

  const step = match && finishedStep(match, previous);
  if (step) {
    const { game, state, report } = match;
    Hooks.callAll("sting-wing-vine.step", structuredClone({ matchId: id, game, stepId: step, state, report }));
  }
}

/** The id of the step that finished between two showings, if one did. */
export function finishedStep(match: Match, previous: Match | undefined): string | undefined {
  const finished = (shown?: Match): number => (shown ? shown.stepCount - Number(shown.question !== null) : 0);
  return finished(match) > finished(previous) ? latestStep(match)?.id : undefined;
}

/** A match as it is shown now. A dialog sends with this, since the match may have moved on while it was open. */
export const latestOf = (match: Match): Match => matches.get(match.id) ?? match;
