// A32. An obstacle is an upright solid, such as a tower, a cliff or a ship. Paths are measured at a creature's centre.
import * as v from "valibot";
import { at } from "../../lists";
import {
  ahead,
  bearing,
  EPSILON,
  flatDistance,
  FlatSchema,
  gapToSide,
  interpolate,
  type Flat,
  type Point3,
  type Pose,
} from "./space";

export const ObstacleSchema = v.object({
  name: v.string(),
  /** Closed polygons, in feet. One that lies inside another is a hole in it. */
  outlines: v.array(v.array(FlatSchema)),
  /** The elevation of its underside, as of a bridge. Null if it rises from the ground. */
  bottom: v.nullable(v.number()),
  top: v.number(),
});
export type Obstacle = v.InferOutput<typeof ObstacleSchema>;

/** A token sits on whole pixels, so a path may cut this many feet into a wall and still count as running along it. */
const GRAZE = 0.25;

/** A flight that meets a wall stops this many feet short, so that rounding cannot leave the token inside. */
export const SHORT_OF_WALL = 0.5;

/** An obstacle seen from above: its walls, and the box around them. */
interface Footprint {
  sides: (readonly [Flat, Flat])[];
  least: Flat;
  most: Flat;
}

/** One plan tests hundreds of lines against each obstacle. Outlines are never changed in place. */
const footprints = new WeakMap<Obstacle["outlines"], Footprint>();

function footprintOf({ outlines }: Obstacle): Footprint {
  const known = footprints.get(outlines);
  if (known) return known;
  const sides = outlines.flatMap((outline) =>
    outline.map((from, index) => [from, at(outline, (index + 1) % outline.length)] as const),
  );
  const corner = (pick: typeof Math.min): Flat => ({
    x: sides.reduce((x, [from]) => pick(x, from.x), pick()),
    y: sides.reduce((y, [from]) => pick(y, from.y), pick()),
  });
  const footprint = { sides, least: corner(Math.min), most: corner(Math.max) };
  footprints.set(outlines, footprint);
  return footprint;
}

/** A quick test that rules out most obstacles: all of it lies to one side of the box around two points. */
function isFarFrom(obstacle: Obstacle, from: Flat, to: Flat, margin = GRAZE): boolean {
  const { least, most } = footprintOf(obstacle);
  return (
    most.x < Math.min(from.x, to.x) - margin ||
    most.y < Math.min(from.y, to.y) - margin ||
    least.x > Math.max(from.x, to.x) + margin ||
    least.y > Math.max(from.y, to.y) + margin
  );
}

/** Every obstacle that comes within so many feet of a point, and perhaps a few that are a little further. */
export const obstaclesNear = (obstacles: readonly Obstacle[] = [], point: Flat, feet: number): Obstacle[] =>
  obstacles.filter((obstacle) => !isFarFrom(obstacle, point, point, feet));

/** The feet from a point to the nearest wall, seen from above. It is negative outside. */
function depthIn(obstacle: Obstacle, point: Flat): number {
  let [sign, gap] = [-1, Infinity];
  for (const [from, to] of footprintOf(obstacle).sides) {
    const spans = from.y > point.y !== to.y > point.y;
    if (spans && point.x < from.x + ((point.y - from.y) * (to.x - from.x)) / (to.y - from.y)) sign = -sign;
    gap = Math.min(gap, gapToSide(point, from, to));
  }
  return sign * gap;
}

const spansHeight = ({ bottom, top }: Obstacle, z: number): boolean =>
  z < top - EPSILON && z >= (bottom ?? -Infinity) - EPSILON;

/** Whether a point is on, in, over or under an obstacle. */
export const isOnFootprint = (obstacle: Obstacle, point: Flat): boolean =>
  !isFarFrom(obstacle, point, point) && depthIn(obstacle, point) >= -GRAZE;

/** The highest obstacle that a point is on or above. */
export const obstacleUnder = (obstacles: readonly Obstacle[] = [], point: Point3): Obstacle | undefined =>
  obstacles
    .filter((obstacle) => obstacle.top <= point.z + EPSILON && isOnFootprint(obstacle, point))
    .sort((higher, lower) => lower.top - higher.top)[0];

/** The obstacle on whose top a point lies. */
export function obstacleUnderfoot(obstacles: readonly Obstacle[] | undefined, point: Point3): Obstacle | undefined {
  const under = obstacleUnder(obstacles, point);
  return under && point.z <= under.top + EPSILON ? under : undefined;
}

/** The obstacle that a point is well inside. */
export const obstacleAround = (obstacles: readonly Obstacle[] = [], point: Point3): Obstacle | undefined =>
  obstacles.find(
    (obstacle) =>
      spansHeight(obstacle, point.z) && !isFarFrom(obstacle, point, point) && depthIn(obstacle, point) > SHORT_OF_WALL,
  );

/** The shares of a line at which it crosses a wall, or the level of the top or the underside, with its two ends. */
function crossingsOf(obstacle: Obstacle, from: Point3, to: Point3): number[] {
  const [east, south] = [to.x - from.x, to.y - from.y];
  const walls: number[] = [];
  for (const [first, second] of footprintOf(obstacle).sides) {
    const [wallEast, wallSouth] = [second.x - first.x, second.y - first.y];
    const [offEast, offSouth] = [first.x - from.x, first.y - from.y];
    const across = east * wallSouth - south * wallEast;
    const alongWall = (offEast * south - offSouth * east) / across;
    if (Math.abs(alongWall - 0.5) <= 0.5 + 1e-9) walls.push((offEast * wallSouth - offSouth * wallEast) / across);
  }
  const levels = [obstacle.top, obstacle.bottom ?? NaN].map((z) => (z - from.z) / (to.z - from.z));
  return [0, ...[...walls, ...levels].filter((share) => share > 0 && share < 1).sort((one, other) => one - other), 1];
}

export interface Collision {
  obstacle: Obstacle;
  /** How far along the line: 0 at its start, and 1 at its end. */
  share: number;
  /** It comes down on the top, as against meeting a wall or the underside. */
  onTop: boolean;
}

function collisionWith(obstacle: Obstacle, from: Point3, to: Point3): Collision | undefined {
  if (Math.min(from.z, to.z) >= obstacle.top - EPSILON || isFarFrom(obstacle, from, to)) return undefined;
  const shares = crossingsOf(obstacle, from, to);
  // A line that starts a little inside a wall may go along it or out of it, but no deeper.
  const mayStartInside = spansHeight(obstacle, from.z) && !isFarFrom(obstacle, from, from);
  const startsAt = mayStartInside ? Math.min(depthIn(obstacle, from), SHORT_OF_WALL) : 0;
  const allowed = Math.max(GRAZE, startsAt + EPSILON);
  for (const [index, end] of shares.slice(1).entries()) {
    const share = at(shares, index);
    const pointAt = (part: number): Point3 => interpolate(from, to, share + (end - share) * part);
    const { z } = pointAt(0.5);
    if (z >= obstacle.top || z < (obstacle.bottom ?? -Infinity) - EPSILON) continue;
    const onTop =
      to.z < from.z && Math.abs(pointAt(0).z - obstacle.top) <= EPSILON && isOnFootprint(obstacle, pointAt(0));
    const isDeep = (point: Flat): boolean => !isFarFrom(obstacle, point, point) && depthIn(obstacle, point) > allowed;
    const isInside = (): boolean => [0.5, 0.25, 0.75, 0, 1].some((part) => isDeep(pointAt(part)));
    if (isInside() || (onTop && flatDistance(from, to) < EPSILON)) return { obstacle, share, onTop };
  }
  return undefined;
}

/** Where a straight line first goes into an obstacle. */
export function firstCollision(obstacles: readonly Obstacle[] = [], from: Point3, to: Point3): Collision | undefined {
  let first: Collision | undefined;
  for (const obstacle of obstacles) {
    const collision = collisionWith(obstacle, from, to);
    if (collision && collision.share < (first?.share ?? Infinity)) first = collision;
  }
  return first;
}

/** The feet of level flight that are clear straight ahead, up to `most`. It keeps `margin` feet from a wall in the way. */
export function clearAhead(
  obstacles: readonly Obstacle[] | undefined,
  { position, heading }: Pose,
  most: number,
  margin = SHORT_OF_WALL,
): number {
  const collision = firstCollision(obstacles, position, ahead(position, heading, most));
  return collision ? Math.max(0, collision.share * most - margin) : most;
}

/** The corners of an obstacle that lie furthest to the left and to the right of the line between two points. */
export function shouldersOf({ outlines }: Obstacle, from: Flat, to: Flat): [left: Flat, right: Flat] {
  const toRight = ahead({ x: 0, y: 0, z: 0 }, bearing(from, to) + 90, 1);
  const offset = ({ x, y }: Flat): number => x * toRight.x + y * toRight.y;
  const corners = outlines.flat().sort((one, other) => offset(one) - offset(other));
  return [at(corners, 0), at(corners, corners.length - 1)];
}
