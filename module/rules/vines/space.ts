import * as v from "valibot";

const Yards = v.pipe(v.number(), v.minValue(-10_000), v.maxValue(10_000));

/** In yards: `x` from the first team's goal, `y` from one side line, `z` above the arena's floor. */
export const ArenaPointSchema = v.object({ x: Yards, y: Yards, z: Yards });
export type ArenaPoint = v.InferOutput<typeof ArenaPointSchema>;

/** Forgives the rounding of a distance that is exactly at a limit. */
export const TOLERANCE = 1e-6;

// A simulated match measures thousands of distances, and `Math.hypot` is several times slower than this.
export function groundDistance(a: Pick<ArenaPoint, "x" | "y">, b: Pick<ArenaPoint, "x" | "y">): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  return Math.sqrt(x * x + y * y);
}

export function yardsBetween(a: ArenaPoint, b: ArenaPoint): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  return Math.sqrt(x * x + y * y + z * z);
}

export const partWay = (from: ArenaPoint, to: ArenaPoint, share: number): ArenaPoint => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
  z: from.z + (to.z - from.z) * share,
});

/** The point of a straight path that comes nearest to another. */
export function nearestOnPath(from: ArenaPoint, to: ArenaPoint, point: ArenaPoint): ArenaPoint {
  const x = to.x - from.x;
  const y = to.y - from.y;
  const z = to.z - from.z;
  const along = (point.x - from.x) * x + (point.y - from.y) * y + (point.z - from.z) * z;
  return partWay(from, to, along <= 0 ? 0 : Math.min(1, along / (x * x + y * y + z * z)));
}
