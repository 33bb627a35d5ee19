// A32. No flight and no wind takes a token over the edge of the map.
import { ahead, type Flat, type Pose } from "./space";

/** The north-west and south-east corners of a rectangle. */
export type Bounds = [Flat, Flat];

/** Where the centre of a token may be, if all of it is to be on the map. */
export const boundsFor = ([least, most]: Bounds, width: number): Bounds => [
  { x: least.x + width / 2, y: least.y + width / 2 },
  { x: most.x - width / 2, y: most.y - width / 2 },
];

export const isWithin = (bounds: Bounds | undefined, { x, y }: Flat): boolean =>
  !bounds || (x >= bounds[0].x && x <= bounds[1].x && y >= bounds[0].y && y <= bounds[1].y);

/** A token's rotation is stored to a tenth of a degree, so a course within that of an edge runs along it. */
const PARALLEL = Math.sin(Math.PI / 1800);

/** The feet to the edge, straight ahead. A token that is already off the map can come back, but go no further out. */
export function roomAhead(bounds: Bounds | undefined, { position, heading }: Pose): number {
  if (!bounds) return Infinity;
  const foot = ahead({ x: 0, y: 0, z: 0 }, heading, 1);
  const along = (axis: keyof Flat): number =>
    Math.abs(foot[axis]) < PARALLEL ? Infinity : (bounds[foot[axis] > 0 ? 1 : 0][axis] - position[axis]) / foot[axis];
  return Math.max(0, Math.min(along("x"), along("y")));
}
