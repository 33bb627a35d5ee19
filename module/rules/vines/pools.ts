import * as v from "valibot";
import { at, sum } from "../lists";

const upTo = (most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(most));

/** The most of each kind of boost that one roll can take. */
export const BOOST_LIMITS = { stunt: 3, charm: 30, specialty: 3, automatic: 30 } as const;

/**
 * What a player adds to a roll (V8, V29). Willpower buys one success. `charm` and `specialty` are dice, and `automatic`
 * successes, that cost nothing and need the GM's yes.
 */
export const BoostSchema = v.object({
  stunt: v.optional(upTo(BOOST_LIMITS.stunt), 0),
  charm: v.optional(upTo(BOOST_LIMITS.charm), 0),
  specialty: v.optional(upTo(BOOST_LIMITS.specialty), 0),
  automatic: v.optional(upTo(BOOST_LIMITS.automatic), 0),
  willpower: v.optional(v.boolean(), false),
  /** By name, how many times each of the player's own Charms is used. */
  charms: v.optional(v.record(v.string(), upTo(BOOST_LIMITS.charm))),
});
export type Boost = v.InferOutput<typeof BoostSchema>;

export const NO_BOOST: Boost = { stunt: 0, charm: 0, specialty: 0, automatic: 0, willpower: false };

/** These leave out the player's own Charms, whose worth depends on the roll. `poolWith` counts them. */
export const extraDice = (boost: Boost): number => boost.stunt + boost.charm + boost.specialty;
export const extraSuccesses = (boost: Boost): number => boost.automatic + Number(boost.willpower);

export interface PoolResult {
  successes: number;
  botch: boolean;
}

/** V8. Damage dice do not double tens (V10). */
export const successesOn = (face: number, doubleTens = true): number =>
  face < 7 ? 0 : face === 10 && doubleTens ? 2 : 1;

export function countSuccesses(faces: readonly number[], automatic = 0, doubleTens = true): PoolResult {
  let successes = automatic;
  for (const face of faces) successes += successesOn(face, doubleTens);
  return { successes: Math.max(0, successes), botch: successes <= 0 && faces.includes(1) };
}

/** V9 */
export const succeeds = ({ successes, botch }: PoolResult, difficulty: number): boolean =>
  !botch && successes >= difficulty;

/** A pool about to be rolled. */
export interface Pool {
  dice: number;
  automatic: number;
}

export const boosted = (dice: number, boost: Boost = NO_BOOST): Pool => ({
  dice: dice + extraDice(boost),
  automatic: extraSuccesses(boost),
});

/** For one size of pool: the chance of exactly, and of at most, each number of successes. */
interface Spread {
  exactly: number[];
  atMost: number[];
  botch: number;
}

const spreads: Spread[] = [{ exactly: [1], atMost: [1], botch: 0 }];

function workOutSpread(dice: number): Spread {
  for (let size = spreads.length; size <= dice; size++) {
    const fewer = (successes: number): number => at(spreads, size - 1).exactly[successes] ?? 0;
    const exactly = Array.from(
      { length: 2 * size + 1 },
      (_, n) => 0.6 * fewer(n) + 0.3 * fewer(n - 1) + 0.1 * fewer(n - 2),
    );
    const atMost = exactly.map((_, n) => sum(exactly.slice(0, n + 1)));
    spreads.push({ exactly, atMost, botch: 0.6 ** size - 0.5 ** size });
  }
  return at(spreads, dice);
}

const spread = (dice: number): Spread => spreads[dice] ?? workOutSpread(dice);

export const botchChance = ({ dice, automatic }: Pool): number => (automatic > 0 ? 0 : spread(dice).botch);

function chanceOfAtMost({ dice, automatic }: Pool, successes: number): number {
  return successes < automatic ? 0 : (spread(dice).atMost[Math.min(successes - automatic, 2 * dice)] ?? 1);
}

function workOutChance(pool: Pool, difficulty: number, rivals: readonly Pool[], goalie: Pool | null): number {
  const chances = spread(pool.dice).exactly;
  let total = 0;
  for (let rolled = Math.max(0, difficulty - pool.automatic); rolled < chances.length; rolled++) {
    const left = rolled + pool.automatic - difficulty;
    let chance = (chances[rolled] ?? 0) - (rolled === 0 ? botchChance(pool) : 0);
    for (const rival of rivals) chance *= chanceOfAtMost(rival, left);
    total += goalie ? chance * chanceOfAtMost(goalie, left - 1) : chance;
  }
  return total;
}

/** By the size of the pool, the difficulty, and the size of the goalie's pool. The coach asks for the same few all match. */
const plainChances: number[][][] = [];

/**
 * The exact chance that a roll meets its difficulty and gets past every rival, none of whom may have more successes
 * than it has left (V19), and then beats the goalie outright, if there is one (V18).
 */
export function chanceOf(
  pool: Pool,
  difficulty: number,
  rivals: readonly Pool[] = [],
  goalie: Pool | null = null,
): number {
  const isPlain = rivals.length === 0 && pool.automatic === 0 && !goalie?.automatic;
  if (!isPlain) return workOutChance(pool, difficulty, rivals, goalie);
  const known = ((plainChances[pool.dice] ??= [])[difficulty] ??= []);
  return (known[goalie ? goalie.dice + 1 : 0] ??= workOutChance(pool, difficulty, rivals, goalie));
}

/** The exact chance of more successes than the other pool. */
export const chanceToBeat = (pool: Pool, other: Pool): number => chanceOf(pool, 0, [], other);

/** What a roll is up against: a difficulty, or so many dice and what becomes of a tie. */
export type Opposition = { difficulty: number } | { dice: number; tie: "wins" | "loses" | "again" };

export function chanceAgainst(pool: Pool, opposition: Opposition): number {
  if ("difficulty" in opposition) return chanceOf(pool, opposition.difficulty);
  const other = boosted(opposition.dice);
  if (opposition.tie === "wins") return 1 - chanceToBeat(other, pool);
  const wins = chanceToBeat(pool, other);
  return opposition.tie === "loses" ? wins : wins / (wins + chanceToBeat(other, pool));
}
