// Plays shows one after another on the canvas's clock, and ends them early when it should. Idle, it listens to nothing.
import { attempt } from "../foundry/errors";
import { eachWindow, isMatch } from "../foundry/windows";
import type { Match } from "../referee/match";
import { holdOutcome } from "../ui/displayedMatches";
import { marksLayer } from "../ui/layer";
import { followers } from "./followers";
import { Playback, type Show } from "./playback";
import { isHeadline, type Timed } from "./timeline";

export interface QueuedShow extends Show {
  /** The match as it was before these beats, which the views draw until their outcome is revealed. */
  held?: Match;
  /** Its step followed the one before without a click. */
  follows?: boolean;
}

/** The first is the one that is playing. */
const queue: QueuedShow[] = [];
let playback: Playback | undefined;
let time = 0;
let listening: AbortController | undefined;

export const queuedShows = (): readonly QueuedShow[] => queue;

/** Steps that follow without a click wait their turn, up to this many. Then one without a headline is left out. */
const LONGEST_QUEUE = 5;
/** How much faster a show is played for each one that is waiting. */
const HURRY = 0.35;

const headlinesOf = ({ timeline }: Show): Timed[] => timeline.cues.filter(({ cue }) => isHeadline(cue));

/** Catches up with the table, but not in what someone has just done, nor while there is a headline to read. */
function paceOf(show: QueuedShow): number {
  const isReading = headlinesOf(show).some(({ start, end }) => start <= time && time < end);
  return isReading || !show.follows ? 1 : 1 + HURRY * (queue.length - 1);
}

function reveal(show: QueuedShow): void {
  if (!show.held) return;
  show.held = undefined;
  holdOutcome(show.matchId, queue.find(({ matchId, held }) => matchId === show.matchId && held)?.held);
}

function advance(ms: number): void {
  const [[show], layer] = [queue, marksLayer()];
  if (!show || !layer) return skipShows();
  time = playback ? time + ms * paceOf(show) : 0;
  playback ??= new Playback(show, layer);
  if (time >= show.timeline.reveal) reveal(show);
  playback.draw(time);
  // A macro on the hook may have ended it already.
  if (time < show.timeline.end || queue[0] !== show) return;
  playback.destroy();
  playback = undefined;
  queue.shift();
  advance(0);
}

/** A fault in drawing must not leave a token unpainted or a card waiting. */
function advanceOrSkip(ms: number): void {
  try {
    advance(ms);
  } catch (error) {
    skipShows();
    void attempt(() => Promise.reject(error));
  }
}

function listen(): AbortController {
  const controller = new AbortController();
  const { signal } = controller;
  const ticker = canvas.app?.ticker;
  // `deltaMS` is capped, so by that clock a show would drag on a slow computer.
  const tick = (): void => advanceOrSkip(ticker ? ticker.elapsedMS * ticker.speed : 0);
  ticker?.add(tick);
  signal.addEventListener("abort", () => ticker?.remove(tick));
  // A hidden tab has no frames.
  document.addEventListener("visibilitychange", skipShows, { signal });
  eachWindow((view) => {
    view.addEventListener("pointerdown", onPress, { signal, capture: true });
    view.addEventListener("click", onClick, { signal, capture: true });
  }, signal);
  return controller;
}

/** Showing the outcome redraws our cards and windows, which could move a button from under a pointer that is down. */
function onPress({ target }: Event): void {
  if (!isMatch(target, ".swv, .swv *")) skipShows();
}

function onClick({ target }: Event): void {
  const [show] = queue;
  if (isMatch(target, ".swv, .swv *")) setTimeout(() => queue[0] === show && skipShows());
}

/** Plays a show after any that are queued. */
export function playShow(show: QueuedShow): void {
  if (queue.length >= LONGEST_QUEUE) {
    const plain = queue.findIndex((waiting, index) => index > 0 && headlinesOf(waiting).length === 0);
    queue.splice(Math.max(1, plain), 1).forEach(reveal);
  }
  const isHeld = queue.some(({ matchId, held }) => matchId === show.matchId && held);
  queue.push(show);
  if (show.held && !isHeld) holdOutcome(show.matchId, show.held);
  listening ??= listen();
  advanceOrSkip(0);
}

/** Ends every show at once, and shows what they were leading to. */
export function skipShows(): void {
  const wasPlaying = listening !== undefined;
  listening?.abort();
  playback?.destroy();
  listening = playback = undefined;
  queue.splice(0).forEach(reveal);
  if (wasPlaying) for (const follower of followers) follower.idle();
}
