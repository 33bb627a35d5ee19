// Decides when a step is shown. docs/developers/architecture.md says how a game adds its beats.
import { t } from "../foundry/i18n";
import { notify } from "../foundry/notifications";
import { canSee } from "../foundry/tokens";
import { matchStore } from "../referee";
import type { Card } from "../referee/cards";
import type { Game } from "../referee/game";
import { latestStep, stateBefore, type Match } from "../referee/match";
import { gameOf } from "../referee/registry";
import { addCardTool } from "../ui/cards";
import { beforeMatchDisplayed, displayedMatches } from "../ui/displayedMatches";
import type { Button } from "../ui/draw";
import { reducedMotion } from "../ui/paint";
import { refreshViews } from "../ui/refresh";
import type { Script, StepToShow } from "./beats";
import { playShow, queuedShows, skipShows, type QueuedShow } from "./player";
import { showLength } from "./settings";
import { forgetPictures } from "./standIns";
import { commonBeats, schedule, visibleBeats } from "./timeline";

interface GameShow<State = unknown, Report = unknown> {
  script(step: StepToShow<State, Report>, scene: Scene): Script;
  /** Whether a step's card offers Replay. It is asked whenever a card is drawn, so it must be quick. */
  hasBeats(report: Report): boolean;
}

/** By game. */
const shows = new Map<string, GameShow>();

/** Has a game's steps shown. Call it from the `start` of the game's definition. */
export function addShow<State, Report>(
  { id }: Game<State, unknown, unknown, Report>,
  show: GameShow<State, Report>,
): void {
  if (shows.size === 0) watch();
  shows.set(id, show);
}

function watch(): void {
  beforeMatchDisplayed(onMatchChanged);
  addCardTool(replayButton);
  showLength.onChange(() => {
    skipShows();
    refreshViews();
  });
  Hooks.on("canvasTearDown", () => {
    skipShows();
    forgetPictures();
  });
  Hooks.on("updateToken", (_token, changes) => {
    if ("hidden" in changes || "disposition" in changes) skipShows();
  });
}

/** A match with no scene is shown over whichever is in view. */
const canShow = ({ game: id, scene }: Match): boolean =>
  shows.has(id) && showLength.get() !== "off" && canvas.ready && (scene === null || scene === canvas.scene?.id);

/** The beats of a stored match's latest step that this user may see. `report` is the user's own copy. */
function scriptOf(stored: Match, report: unknown): Script {
  const show = shows.get(stored.game);
  if (!show || !report || !canvas.scene) return { places: {}, beats: [] };
  const [before, after] = [stateBefore(stored), stored.state].map(
    (state) => gameOf(stored).conceal?.state?.(state, game.user) ?? state,
  );
  const script = show.script({ report, before, after, waiting: stored.question !== null, t }, canvas.scene);
  return { ...script, beats: visibleBeats(script.beats, canSee) };
}

function showOf(
  match: Match,
  { places, beats, margin, isStretch }: Script,
  shown: number,
  replay: boolean,
): QueuedShow | null {
  const step = latestStep(match);
  const [still, brief] = [reducedMotion(), !replay && showLength.get() === "brief"];
  const timeline = schedule(beats, {
    shown,
    isStretch: Boolean(isStretch || step?.automatic || step?.summary),
    brief,
    still,
  });
  const about = { matchId: match.id, game: match.game, stepId: step?.id ?? "", replay };
  return timeline && { ...about, places: still ? {} : places, margin, timeline, still };
}

/** By match id, the beats so far of a step that has stopped at a question. */
const unfinished = new Map<string, { stepId: string; beats: Script["beats"] }>();

function onMatchChanged(id: string, match: Match | undefined, previous: Match | undefined, stored?: Match): void {
  const isTakenBack = ({ matchId, stepId }: QueuedShow): boolean =>
    matchId === id && (!match || match.abandoned || !match.steps.some((step) => step.id === stepId));
  if (queuedShows().some(isTakenBack)) skipShows();
  const step = match && latestStep(match);
  if (!match || !stored || !step) return void unfinished.delete(id);

  const isSameStep = previous !== undefined && latestStep(previous)?.id === step.id;
  // A bet, for instance, changes a match and leaves its step as it was.
  const isUnchanged = (): boolean =>
    Boolean(match.question) === Boolean(previous?.question) &&
    JSON.stringify(match.report) === JSON.stringify(previous?.report);
  if (isSameStep && isUnchanged()) return;
  const earlier = unfinished.get(id);
  unfinished.delete(id);
  if (!canShow(match) || document.hidden || match.abandoned || match.stepCount < (previous?.stepCount ?? 0)) return;

  const script = scriptOf(stored, match.report);
  if (match.question) unfinished.set(id, { stepId: step.id, beats: script.beats });
  const show = showOf(match, script, earlier?.stepId === step.id ? commonBeats(earlier.beats, script.beats) : 0, false);
  // What someone has just done takes over from what is playing, so that no client falls behind the table.
  const follows = previous?.followUp?.type === "next";
  if (isSameStep || (show && !follows)) skipShows();
  // A match can be played out in the step that opens it.
  if (show)
    playShow({
      ...show,
      follows,
      held: previous ?? { ...match, state: stateBefore(stored), steps: [], question: null },
    });
}

/** The match as it stood when one of its steps was the latest. */
function rewoundTo(match: Match, stepId: string): Match {
  if (match.steps.length <= 1 || latestStep(match)?.id === stepId) return match;
  return rewoundTo({ ...match, state: stateBefore(match), steps: match.steps.slice(0, -1), question: null }, stepId);
}

/** A step can be replayed for as long as it could be undone, since the same record gives the state before it. */
function replayButton(card: Card, stepId: string, report: unknown): Button | null {
  const isKept = (match?: Match): match is Match =>
    match !== undefined && canShow(match) && match.steps.some(({ id }) => id === stepId);
  if (!report || !isKept(displayedMatches().get(card.match)) || !shows.get(card.game)?.hasBeats(report)) return null;
  const run = (): void => {
    const stored = matchStore.all().find(({ id }) => id === card.match);
    const then = isKept(stored) ? rewoundTo(stored, stepId) : undefined;
    const show = then && showOf(then, scriptOf(then, report), 0, true);
    skipShows();
    if (show) playShow(show);
    else notify("info", t("SWV.show.nothingToReplay"));
  };
  return { label: t("SWV.show.replay"), icon: "film", run };
}
