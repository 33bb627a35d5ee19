import { NO_DICE, type Rule } from "../../steps/ask";

/** Gives a part of a step keys of its own, so that when the first claw becomes a miss the second keeps its dice. */
export function* scoped<Result>(scope: string, rule: Rule<Result>): Rule<Result> {
  let next = rule.next(NO_DICE);
  while (!next.done) next = rule.next(yield { ...next.value, scope });
  return next.value;
}
