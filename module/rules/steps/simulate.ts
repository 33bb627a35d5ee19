import type { Formula } from "../dice/formula";
import type { Roller } from "../dice/seeded";
import { NO_DICE, rolled, type Rule } from "./ask";

export function rollFaces({ dice }: Formula, roller: Roller): number[] {
  // Nearly every roll is of one die, and this is the simulator's innermost call.
  const only = dice[0];
  return only && dice.length === 1 ? [roller(Math.abs(only))] : dice.map((sides) => roller(Math.abs(sides)));
}

/** Runs a rule to its end, with dice from the roller and every choice from the coach. */
export function simulate<Result>(rule: Rule<Result>, roller: Roller): Result {
  let next = rule.next(NO_DICE);
  while (!next.done) {
    const ask = next.value;
    if (ask.kind === "dice") {
      next = rule.next(rolled("", ask.formula, rollFaces(ask.formula, roller)));
    } else {
      ask.coach("");
      next = rule.next(NO_DICE);
    }
  }
  return next.value;
}
