import type { Point } from "../../../foundry/geometry";
import { angleTo, distance, offset } from "../../../show/poses";

/** The turns that are tried, in radians, away from the side on which a point really lies. */
const TURNS = Array.from({ length: 12 }, (_, index) => ((index % 2 ? 1 : -1) * Math.ceil(index / 2) * Math.PI) / 6);

/** Moves points until no two are closer than `gap`. Earlier points have the first claim to their places. */
export function spread(points: Point[], gap: number): Point[] {
  const placed: Point[] = [];
  const blockerOf = (point: Point): Point | undefined => placed.find((other) => distance(other, point) < gap * 0.99);
  for (const point of points) {
    const blocker = blockerOf(point);
    const around = (from: Point): Point[] =>
      [1, 2].flatMap((ring) => TURNS.map((turn) => offset(from, angleTo(from, point) + turn, gap * ring)));
    placed.push((blocker && around(blocker).find((spot) => !blockerOf(spot))) ?? point);
  }
  return placed;
}
