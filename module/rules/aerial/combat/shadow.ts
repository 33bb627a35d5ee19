// An area as it is seen from above. The map draws this shape, and the rules ask it who is inside.
import { at, sum } from "../../lists";
import { ahead, EPSILON, gapToSide, type Flat } from "../sky/space";

/** All that is within `radius` of a convex polygon: a disc if that has one corner, and a lane if it has two. */
export interface Shadow {
  corners: Flat[];
  radius: number;
}

/** Positive if going from the first point to the third by way of the second is a clockwise turn on the map. */
const bend = (first: Flat, second: Flat, third: Flat): number =>
  (second.x - first.x) * (third.y - first.y) - (second.y - first.y) * (third.x - first.x);

/** The convex hull, clockwise, by Andrew's monotone chain. */
export function hullOf(points: readonly Flat[]): Flat[] {
  const chain = (ordered: Flat[]): Flat[] => {
    const kept: Flat[] = [];
    for (const point of ordered) {
      while (kept.length > 1 && bend(at(kept, kept.length - 2), at(kept, kept.length - 1), point) <= 0) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  const sorted = points.toSorted((one, other) => one.x - other.x || one.y - other.y);
  return sorted.length < 3 ? sorted : [...chain(sorted), ...chain(sorted.toReversed())];
}

/** Whether any of a circle is in a shadow. */
export function covers({ corners, radius }: Shadow, { position, width }: { position: Flat; width: number }): boolean {
  const sides = corners.map((from, index) => [from, at(corners, (index + 1) % corners.length)] as const);
  const bends = sides.map(([from, to]) => bend(from, to, position));
  if (sum(bends) > EPSILON && bends.every((value) => value >= 0)) return true;
  return sides.some(([from, to]) => gapToSide(position, from, to) <= radius + width / 2 + EPSILON);
}

/** Headings round a circle. So many that a polygon through them falls short of it by a thousandth of its radius. */
export const ROUND = Array.from({ length: 72 }, (_, step) => step * 5);

/** The polygon to draw. */
export const outlineOf = ({ corners, radius }: Shadow): Flat[] =>
  radius === 0
    ? corners
    : hullOf(corners.flatMap((corner) => ROUND.map((heading) => ahead({ ...corner, z: 0 }, heading, radius))));
