import { NO_DICE, type Rule } from "../../steps/ask";

/**
 * Runs one part of a step, such as one claw of a routine, with its questions filed under `scope`. A step is replayed when
 * the GM changes a die, and without a scope the second claw would then be given the dice that the first no longer needs.
 */
export function* scoped<Result>(scope: string, rule: Rule<Result>): Rule<Result> {
  let next = rule.next(NO_DICE);
  while (!next.done) next = rule.next(yield { ...next.value, scope });
  return next.value;
}
