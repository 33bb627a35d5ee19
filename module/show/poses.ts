// Where a token's picture is at any time. It is pure, so a frame never depends on the frames before it.
import { between, type Point } from "../foundry/geometry";
import { sum } from "../rules/lists";
import { clamp } from "../rules/numbers";
import type { Beat, Move, Pose, Start } from "./beats";
import type { Timed } from "./timeline";

export interface DrawnPose extends Pose {
  /** The way that it is flying, in radians from east, once a move has turned it. */
  heading?: number;
  bank: number;
}

export const EASINGS = {
  linear: (share: number) => share,
  in: (share: number) => share ** 2,
  out: (share: number) => 1 - (1 - share) ** 3,
  inOut: (share: number) => share ** 2 * (3 - 2 * share),
};

const AT_REST = { scale: 1, tilt: 0, alpha: 1, shade: 0, fire: 0, lift: 0, shadow: 1 };
const QUALITIES = Object.keys(AT_REST) as (keyof typeof AT_REST)[];

/** How many times its own size a picture is drawn at a lift. */
export const sizeAtLift = (lift: number): number => 1 + lift * 0.35;

/** How far a value is from one bound to another, from 0 to 1. */
export const shareOf = (value: number, from: number, to: number): number =>
  value >= to ? 1 : clamp((value - from) / (to - from), 0, 1);

/** Rises from 0 to 1 and falls again, as a thrown thing does. */
export const arch = (share: number): number => 4 * share * (1 - share);

export const distance = (from: Point, to: Point): number => Math.hypot(to.x - from.x, to.y - from.y);
export const angleTo = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x);

export const offset = ({ x, y }: Point, angle: number, length: number): Point => ({
  x: x + Math.cos(angle) * length,
  y: y + Math.sin(angle) * length,
});

/** The point that is a share of the way along a path, by length. */
export function along([first = { x: 0, y: 0 }, ...rest]: Point[], share: number): Point {
  const legs = rest.map((to, index) => ({ from: rest[index - 1] ?? first, to }));
  let left = clamp(share, 0, 1) * sum(legs.map(({ from, to }) => distance(from, to)));
  for (const { from, to } of legs) {
    const length = distance(from, to);
    if (left < length) return between(from, to, left / length);
    left -= length;
  }
  const { x, y } = rest.at(-1) ?? first;
  return { x, y };
}

/** A picture's pose at a time. Its moves are in the order of their starts. */
export function poseAt(start: Start, moves: Timed<Move>[], time: number): DrawnPose {
  const pose: DrawnPose = { ...AT_REST, ...start, bank: 0 };
  for (const { cue, start: from, end } of moves) {
    if (time < from) break;
    const linear = shareOf(time, from, end);
    const share = EASINGS[cue.ease ?? "inOut"](linear);
    if (cue.path) {
      const path = [{ x: pose.x, y: pose.y }, ...cue.path];
      // Looking a little way behind and ahead rounds the turn at a corner.
      const [behind, ahead] = [along(path, share - 0.06), along(path, share + 0.06)];
      if (cue.face && distance(behind, ahead) > 0) pose.heading = angleTo(behind, ahead);
      Object.assign(pose, along(path, share));
    }
    for (const key of QUALITIES) pose[key] += ((cue[key] ?? pose[key]) - pose[key]) * share;
    pose.lift += (cue.hop ?? 0) * arch(linear);
    pose.bank += (cue.bank ?? 0) * arch(linear);
    pose.x += (cue.shake ?? 0) * arch(linear) * Math.sin(linear * 5 * Math.PI);
  }
  return pose;
}

/** The pose in which some beats leave a token's picture. */
export function finalPose(start: Point & Partial<Pose>, beats: Beat[], who: string): Pose {
  const moves = beats.flatMap(({ cues }) => cues.filter((cue): cue is Move => cue.cue === "move" && cue.who === who));
  return poseAt(
    start,
    moves.map((cue) => ({ cue, start: 0, end: 0 })),
    0,
  );
}
