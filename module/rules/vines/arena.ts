import * as v from "valibot";
import type { VinesRole } from "../creature";
import { seededRoller } from "../dice/seeded";
import { TEAMS, type Team } from "../team";
import { groundDistance, TOLERANCE, type ArenaPoint } from "./space";

export const ARENA_KINDS = ["box", "spheroid", "forest"] as const;
export type ArenaKind = (typeof ARENA_KINDS)[number];

/** The smallest and largest size of each dimension, in yards. */
export const ARENA_LIMITS = { length: [60, 1000], width: [20, 500], height: [10, 200], floor: [0, 200] } as const;

const within = ([least, most]: readonly [number, number]): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));

/** V3. The box and the spheroid are Imperial; the forest is Eastern. */
export const ArenaSchema = v.object({
  kind: v.picklist(ARENA_KINDS),
  length: within(ARENA_LIMITS.length),
  width: within(ARENA_LIMITS.width),
  height: within(ARENA_LIMITS.height),
  /** How far the arena's floor is above the ground. */
  floor: within(ARENA_LIMITS.floor),
  /** The trees are generated from this seed, so they are not stored. */
  seed: v.pipe(v.number(), v.integer()),
});
export type Arena = v.InferOutput<typeof ArenaSchema>;

const IMPERIAL = { length: 300, width: 100, height: 50, floor: 20 };
const EASTERN = { length: 240, width: 90, height: 40, floor: 10 };

export const standardArena = (kind: ArenaKind = "box", seed = 1): Arena => ({
  kind,
  ...(kind === "forest" ? EASTERN : IMPERIAL),
  seed,
});

export const isImperial = (arena: Arena): boolean => arena.kind !== "forest";

/** A point at mid-height, so many yards out from a team's own goal and to one side of the middle. */
export const fromGoal = (arena: Arena, team: Team, out: number, aside = 0): ArenaPoint => ({
  x: team === 0 ? out : arena.length - out,
  y: arena.width / 2 + (team === 0 ? aside : -aside),
  z: arena.height / 2,
});

/** The goal that a team defends. */
export const goalOf = (arena: Arena, team: Team): ArenaPoint => fromGoal(arena, team, 0);

/** How far up the pitch a point is, from a team's own goal. */
export const yardsUpPitch = (arena: Arena, team: Team, { x }: ArenaPoint): number =>
  team === 0 ? x : arena.length - x;

const START = { goalie: 0, defender: 60, attacker: 135, captain: 145 };

/** V3. `wing` is -1 or 1 for the two of a pair, and 0 for the others. */
export const startPosition = (arena: Arena, team: Team, role: VinesRole, wing: number): ArenaPoint =>
  fromGoal(arena, team, (START[role] * arena.length) / IMPERIAL.length, wing * arena.width * 0.15);

/** 0 at the centre of the arena, and 1 at its edge. */
export function outwardness({ kind, length, width, height }: Arena, point: ArenaPoint): number {
  const x = Math.abs((2 * point.x) / length - 1);
  const y = Math.abs((2 * point.y) / width - 1);
  const z = Math.abs((2 * point.z) / height - 1);
  return kind === "spheroid" ? Math.sqrt(x * x + y * y + z * z) : Math.max(x, y, z);
}

export const isInside = (arena: Arena, point: ArenaPoint): boolean => outwardness(arena, point) <= 1 + TOLERANCE;

/** The lowest height that is still inside, under a point. A spheroid's floor curves up. */
export function floorUnder(arena: Arena, point: ArenaPoint): number {
  if (arena.kind !== "spheroid") return 0;
  const middle = arena.height / 2;
  return middle * (1 - Math.sqrt(Math.max(0, 1 - outwardness(arena, { ...point, z: middle }) ** 2)));
}

/** A trunk runs from the ground through the whole height of the arena. */
export interface Tree {
  x: number;
  y: number;
  radius: number;
}

const SQUARE_YARDS_A_TREE = { box: 450, spheroid: 450, forest: 260 };
const MOST_TREES = 300;
const GAP = 3;

function plant(arena: Arena): Tree[] {
  const roller = seededRoller(arena.seed);
  const share = (): number => roller(1000) / 1000;
  const clearings = TEAMS.flatMap((team) => [
    goalOf(arena, team),
    startPosition(arena, team, "captain", 0),
    ...[-1, 1].flatMap((wing) => [
      startPosition(arena, team, "attacker", wing),
      startPosition(arena, team, "defender", wing),
    ]),
  ]);
  const wanted = Math.min(MOST_TREES, (arena.length * arena.width) / SQUARE_YARDS_A_TREE[arena.kind]);
  const trees: Tree[] = [];
  for (let tries = 0; trees.length < wanted && tries < wanted * 20; tries++) {
    // The mean of two draws thickens towards the centre.
    const x = (arena.length * (share() + share())) / 2;
    const y = (arena.width * (share() + share())) / 2;
    const tree = { x, y, radius: 1.2 + share() * (isImperial(arena) ? 1 : 1.8) };
    // Both halves are planted alike, so that neither end is the better one.
    const twin = { ...tree, x: arena.length - x, y: arena.width - y };
    const fits =
      outwardness(arena, { x, y, z: arena.height / 2 }) < 0.95 &&
      clearings.every((spot) => groundDistance(spot, tree) > tree.radius + GAP) &&
      [twin, ...trees].every((other) => groundDistance(other, tree) > other.radius + tree.radius + GAP);
    if (fits) trees.push(tree, twin);
  }
  return trees;
}

interface TreeIndex {
  arena: Arena;
  trees: readonly Tree[];
  /** The trees that touch each yard of the pitch's length, since every leap looks for one. */
  byYard: Tree[][];
}

let planted: TreeIndex | undefined;

const isSame = (a: Arena, b: Arena): boolean =>
  a.seed === b.seed && a.kind === b.kind && a.length === b.length && a.width === b.width && a.height === b.height;

function treeIndexOf(arena: Arena): TreeIndex {
  if (planted && isSame(planted.arena, arena)) return planted;
  const trees = plant(arena);
  const byYard = Array.from({ length: arena.length + 1 }, (_, yard) =>
    trees.filter(({ x, radius }) => x + radius >= yard && x - radius < yard + 1),
  );
  return (planted = { arena: { ...arena }, trees, byYard });
}

export const treesOf = (arena: Arena): readonly Tree[] => treeIndexOf(arena).trees;

/** Undefined means a vine (V3). */
export function treeAt(arena: Arena, point: ArenaPoint): Tree | undefined {
  for (const tree of treeIndexOf(arena).byYard[Math.floor(point.x)] ?? []) {
    if (groundDistance(tree, point) <= tree.radius) return tree;
  }
}
