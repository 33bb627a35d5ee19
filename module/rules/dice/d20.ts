import * as v from "valibot";
import { at, sum } from "../lists";
import { Refusal } from "../refusal";
import { choose, roll, type Chosen, type Rolled, type Rule } from "../steps/ask";
import type { Answers } from "../steps/replay";
import { dice } from "./formula";

/** An attack, save or check against a target number (S7, A15). */
export interface Check {
  roll: Rolled;
  target: number;
  /** An attack die's top face always hits and its 1 always misses. Null for other faces, and for saves. */
  natural: "top" | "one" | null;
  burned: BurnedLuck | null;
  /** The points that the roller chose to burn, even 0, if they were asked. The GM can change it. */
  luckChoice?: Chosen<number>;
  success: boolean;
}

export interface BurnedLuck {
  /** The points of Luck that the roller has burned. */
  points: number;
  /** What the roll has gained, including any Luck that a halfling teammate has burned. */
  gain: number;
  roll: Rolled | null;
}

export const LuckSchema = v.object({
  score: v.number(),
  /** A thief rolls this die for each point burned. */
  die: v.nullable(v.number()),
  /** What a point is worth otherwise: 2 for a halfling. */
  factor: v.number(),
});
export type Luck = v.InferOutput<typeof LuckSchema>;

/** The `detail` of the question "luck". */
export interface LuckOffer extends Luck {
  /** Null if Luck cannot turn the roll, and for a player who may not see it. */
  shortfall: number | null;
}

/** The first die of the roll is the action die. */
export function judgeAttack(roll: Rolled, ac: number): Check {
  const face = at(roll.faces, 0);
  const natural = face === roll.formula.dice[0] ? "top" : face === 1 ? "one" : null;
  return { roll, target: ac, natural, burned: null, success: natural ? natural === "top" : roll.total >= ac };
}

export function judgeSave(roll: Rolled, target: number): Check {
  return { roll, target, natural: null, burned: null, success: roll.total >= target };
}

export const checkTotal = (check: Check): number => check.roll.total + (check.burned?.gain ?? 0);

export function luckCouldTurn(check: Check, luck: Luck): boolean {
  if (check.success || check.natural) return false;
  return checkTotal(check) + luck.score * (luck.die ?? luck.factor) >= check.target;
}

/** Nobody is asked to burn Luck that could not turn the roll, unless it is blind: being asked would give it away. */
export const isOfferedLuck = (check: Check, luck: Luck): boolean =>
  check.roll.blind ? luck.score > 0 : luckCouldTurn(check, luck);

/** How many points someone burns. The coach never burns any. */
export function chooseLuck(
  who: string,
  check: Check,
  luck: Luck,
  asked: { purpose: "luck"; waits: true } | { purpose: string; waits: false } = { purpose: "luck", waits: true },
): Rule<Chosen<number>> {
  const detail: LuckOffer = {
    ...luck,
    shortfall: luckCouldTurn(check, luck) ? check.target - checkTotal(check) : null,
  };
  return choose({
    who,
    ...asked,
    detail,
    addsTo: check.roll.key,
    grounds: [checkTotal(check), check.target],
    coach: () => 0,
    check: (value) => {
      if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= luck.score) return value;
      throw new Refusal("badLuck", { luck: luck.score });
    },
  });
}

/** Asks a person whether to burn Luck, and changes the check and the Luck score to match. */
export function* offerLuck(who: string, check: Check, luck: Luck): Rule {
  check.luckChoice = yield* chooseLuck(who, check, luck);
  const points = check.luckChoice.value;
  if (points === 0) return;
  const luckDice = luck.die ? yield { ...roll(who, "luckDie", dice(points, luck.die)), addsTo: check.roll.key } : null;
  luck.score -= points;
  addLuck(check, { points, gain: luckDice?.total ?? points * luck.factor, roll: luckDice });
}

/** The points that someone burns in a step, on their own rolls and on a teammate's. */
export function luckBurned(answers: Answers, who: string): number {
  const isBurn = (key: string): boolean => key.startsWith(who) && /^\|(luck|lentLuck)[@|]/.test(key.slice(who.length));
  return sum(Object.entries(answers).map(([key, { value }]) => (isBurn(key) ? Number(value) : 0)));
}

export function addLuck(check: Check, burned: BurnedLuck): void {
  check.burned = { ...burned, gain: burned.gain + (check.burned?.gain ?? 0) };
  if (!check.natural) check.success = checkTotal(check) >= check.target;
}

declare module "../steps/ask" {
  interface QuestionDetails {
    d20: { luck: LuckOffer };
  }
}
