import type { Formula } from "../dice/formula";
import type { Roller } from "../dice/seeded";
import { NO_DICE, rolled, type Ask, type Rolled, type Rule } from "./ask";

export function rollFaces({ dice }: Formula, roller: Roller): number[] {
  // Nearly every roll is of one die, and this is the simulator's innermost call.
  const only = dice[0];
  return only && dice.length === 1 ? [roller(Math.abs(only))] : dice.map((sides) => roller(Math.abs(sides)));
}

const rollDice = (formula: Formula, roller: Roller): Rolled => rolled("", formula, rollFaces(formula, roller));

class Unread extends Array<never> {
  override push(): number {
    return 0;
  }
}

/** For the events of a match that nobody will read. It keeps none, so most are never even made. */
export const NO_EVENTS: never[] = new Unread();

/** Dice come from the roller, and every choice from the coach. */
export function answer(ask: Ask, roller: Roller): Rolled {
  if (ask.kind === "dice") return rollDice(ask.formula, roller);
  ask.coach("");
  return NO_DICE;
}

/** Runs a rule to its end, with nobody to ask. */
export function simulate<Result>(rule: Rule<Result>, roller: Roller): Result {
  let next = rule.next(NO_DICE);
  while (!next.done) next = rule.next(answer(next.value, roller));
  return next.value;
}
