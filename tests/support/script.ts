import { NO_DICE, rolled, type Rule } from "../../module/rules/steps/ask";

/**
 * Runs a rule on scripted answers, listed by purpose in the order they are asked: a face, a list of faces, or a choice.
 * An unscripted choice goes to the coach. An unscripted roll, or an answer left over, fails the test.
 */
export function scripted<Result>(rule: Rule<Result>, script: Record<string, unknown[]>): Result {
  const left = structuredClone(script);
  let next = rule.next(NO_DICE);
  while (!next.done) {
    const ask = next.value;
    const answer = left[ask.purpose]?.shift();
    if (ask.kind === "choice") {
      if (answer === undefined) ask.coach(ask.purpose);
      else ask.take(ask.purpose, answer);
      next = rule.next(NO_DICE);
      continue;
    }
    const faces = [answer ?? []].flat() as number[];
    const { dice } = ask.formula;
    if (faces.length !== dice.length || faces.some((face, die) => face < 1 || face > Math.abs(dice[die]))) {
      throw new Error(`${ask.who} rolls [${dice}] for ${ask.purpose}, but the script has [${faces}]`);
    }
    next = rule.next(rolled(ask.purpose, ask.formula, faces));
  }
  const unused = Object.entries(left).filter(([, answers]) => answers.length > 0);
  if (unused.length > 0) throw new Error(`Never asked for: ${JSON.stringify(unused)}`);
  return next.value;
}
