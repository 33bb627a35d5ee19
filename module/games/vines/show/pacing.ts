// Fits a long stretch of the coach's play into its time, so that the way it ends is seen at full speed. It is pure.
import { sum } from "../../../rules/lists";
import type { Beat } from "../../../show/beats";

/** A little less than the show allows, and what a finale needs of that. */
const [STRETCH_MS, FINALE_MS] = [5900, 2600];
/** The ending is the last shot and all after it, if that takes no longer than this. Otherwise it is the last second. */
const [LONGEST_ENDING_MS, PLAIN_ENDING_MS] = [3000, 1000];
/** Play that is any faster cannot be followed, so its beginning is left out instead. */
const LEAST_SCALE = 0.45;

const lengthOf = (beats: Beat[]): number => sum(beats.map(({ ms }) => ms));

const hurried = (beat: Beat, scale: number): Beat => ({
  ...beat,
  ms: beat.ms * scale,
  cues: beat.cues.map((cue) => ({ ...cue, delay: (cue.delay ?? 0) * scale, ms: cue.ms && cue.ms * scale })),
});

/** The moves of a beat that is left out are made at once, so that later ones start from the right places. */
export const leftOut = ({ who, target, about, cues }: Beat): Beat => ({
  ...{ type: "regroup", who, target, about, ms: 0 },
  cues: cues.flatMap((cue) => (cue.cue === "move" || cue.cue === "ball" ? { ...cue, delay: 0, ms: 0 } : [])),
});

export function paced(beats: Beat[]): Beat[] {
  const fromHere = (index: number): number => lengthOf(beats.slice(index));
  const shot = beats.findLastIndex(({ type }) => type === "shot");
  const endsInShot = shot >= 0 && fromHere(shot) <= LONGEST_ENDING_MS;
  const ending = endsInShot ? shot : beats.findLastIndex((_, index) => fromHere(index) >= PLAIN_ENDING_MS);
  const buildUp = beats.slice(0, Math.max(0, ending));
  const room = STRETCH_MS - fromHere(buildUp.length) - (beats.at(-1)?.type === "result" ? FINALE_MS : 0);
  // No goal may be left out. The show itself speeds up a step that has several.
  if (lengthOf(buildUp) <= room || buildUp.some(({ reveals }) => reveals)) return beats;

  const scale = Math.max(LEAST_SCALE, room / lengthOf(buildUp));
  const fits = (index: number): boolean => Math.floor(lengthOf(buildUp.slice(index)) * scale) <= room;
  return beats.map((beat, index) => {
    if (index >= ending) return beat;
    return fits(index) ? hurried(beat, scale) : leftOut(beat);
  });
}
