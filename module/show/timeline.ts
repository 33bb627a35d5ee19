// Decides which beats a user is shown, and when. It is pure.
import { sum } from "../rules/lists";
import type { Beat, Cue } from "./beats";

export interface Timed<Of = Cue> {
  cue: Of;
  start: number;
  end: number;
}

export interface Timeline {
  beats: { beat: Beat; start: number }[];
  cues: Timed[];
  /** When the score and the card are shown. */
  reveal: number;
  end: number;
}

export interface Viewing {
  /** How many of the beats have been shown already, before the step stopped at a question. */
  shown: number;
  /** The step is a stretch of automatic play. */
  isStretch: boolean;
  brief: boolean;
  /** Reduced motion, which leaves the words and the sounds. */
  still: boolean;
}

/** The longest that a show lasts. A stretch, and a step that ends in a finale, get the long time. */
const LIMIT_MS = { full: { short: 2500, long: 6000 }, brief: { short: 1300, long: 3000 } };
/** A banner may ask for longer. */
const BANNER_MS = 1200;
/** Words are never hurried, or they could not be read. At most their fading is cut short by the limit. */
const READING_MS: Partial<Record<Cue["cue"], number>> = { float: 900, banner: BANNER_MS, finale: 3400 };
const LEAST_READ = 0.75;
/** How long particles outlast the time in which they are given off. */
export const PARTICLE_LIFE_MS = 700;
/** Beats are dropped rather than squeezed into less than this share of their time. */
const LEAST_SCALE = 0.3;

function tokensIn({ who, target, about = [], cues }: Beat): string[] {
  const named = cues.flatMap((cue) => ["who", "at", "from", "to"].map((key): unknown => Reflect.get(cue, key)));
  return [who, target, ...about, ...named].filter((name) => typeof name === "string");
}

/** A beat about a token that the user cannot see is left out whole, with its sound and its time. */
export const visibleBeats = (beats: Beat[], canSee: (uuid: string) => boolean): Beat[] =>
  beats.filter((beat) => tokensIn(beat).every(canSee));

/** How many beats, from the first, two tellings of a step have in common. */
export function commonBeats(earlier: Beat[], later: Beat[]): number {
  const first = later.findIndex((beat, index) => JSON.stringify(beat) !== JSON.stringify(earlier[index]));
  return first < 0 ? later.length : first;
}

export const isHeadline = ({ cue }: Cue): boolean => cue === "banner" || cue === "finale";
const isMotion = ({ cue }: Cue): boolean => cue !== "sound" && !(cue in READING_MS);

/** The share of their own time in which beats must be played to end within a limit. */
function scaleFor(beats: Beat[], limit: number): number {
  let [start, scale] = [0, Math.min(1, limit / sum(beats.map(({ ms }) => ms)))];
  for (const { cues, ms } of beats) {
    for (const { cue, delay = 0 } of cues) {
      const reading = READING_MS[cue];
      if (reading) scale = Math.min(scale, (limit - reading * LEAST_READ) / (start + delay));
    }
    start += ms;
  }
  return scale;
}

/** Minor beats go first, and then the earliest, until what is left can be followed. */
function fitted(beats: Beat[], limit: number): Beat[] {
  const fits = (some: Beat[]): boolean => scaleFor(some, limit) >= LEAST_SCALE;
  if (fits(beats)) return beats;
  const kept = beats.some(({ major }) => major) ? beats.filter(({ major }) => major) : [...beats];
  while (kept.length > 1 && !fits(kept)) kept.shift();
  return kept;
}

function timed(cue: Cue, beat: Beat, beatStart: number, scale: number): Timed {
  const delay = cue.delay ?? 0;
  const start = beatStart + delay * scale;
  if (cue.cue === "particles") return { cue, start, end: start + (cue.ms ?? 0) * scale + PARTICLE_LIFE_MS };
  if (cue.cue === "sound" || cue.cue === "ball") return { cue, start, end: start };
  if (cue.cue === "banner" && cue.ms) return { cue, start, end: start + Math.max(BANNER_MS, cue.ms * scale) };
  return { cue, start, end: start + (READING_MS[cue.cue] ?? Math.max(0, cue.ms ?? beat.ms - delay) * scale) };
}

/** Returns null if there is nothing to show. */
export function schedule(all: Beat[], { shown, isStretch, brief, still }: Viewing): Timeline | null {
  const wanted = all.slice(shown).filter(({ major }) => major || !brief);
  if (wanted.length === 0) return null;
  const isLong = isStretch || wanted.some(({ cues }) => cues.some(({ cue }) => cue === "finale"));
  const limit = LIMIT_MS[brief ? "brief" : "full"][isLong ? "long" : "short"];
  const played = fitted(wanted, limit);
  const scale = scaleFor(played, limit);

  const beats: Timeline["beats"] = [];
  let cues: Timed[] = [];
  let now = 0;
  for (const beat of all) {
    const isPlayed = played.includes(beat);
    // The moves of a beat that is passed over are made at once, so that later ones start from the right place.
    const kept = isPlayed ? beat.cues : beat.cues.filter(({ cue }) => cue === "move" || cue === "ball");
    cues.push(...kept.map((cue) => timed(cue, beat, now, isPlayed ? scale : 0)));
    if (!isPlayed) continue;
    beats.push({ beat, start: now });
    now += beat.ms * scale;
  }
  cues = cues.filter(({ cue }) => !still || !isMotion(cue)).sort((a, b) => a.start - b.start);

  const end = Math.min(limit, Math.max(now, ...cues.map((each) => each.end)));
  const headlines = cues.filter(({ cue }) => isHeadline(cue));
  for (const each of cues) if (!isMotion(each.cue)) each.end = Math.min(each.end, end);
  headlines.forEach((each, index) => (each.end = Math.min(each.end, headlines[index + 1]?.start ?? end)));
  return { beats, cues, reveal: beats.findLast(({ beat }) => beat.reveals)?.start ?? now, end };
}
