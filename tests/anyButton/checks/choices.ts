import { latestStep, type Check, type Moment } from "../press";

/** By key, what each choice that a person has made in the latest step rests on. */
const groundsIn = (moment: Moment): [string, string][] =>
  Object.entries(latestStep(moment)?.answers ?? {}).flatMap(([key, { grounds, byCoach }]) =>
    grounds === undefined || byCoach ? [] : [[key, grounds]],
  );

/** No choice of any kind outlives its grounds, unless it has been asked again. */
export function choicesAreAskedAgain(): Check {
  let known = new Map<string, string>();
  return ({ before, after }, tried) => {
    const isSameStep = latestStep(before)?.id === latestStep(after)?.id;
    const [answered, asked] = [before.world.match.question?.key, after.world.match.question?.key];
    // Choices that come after an open question are not in the step for now, so they are remembered until it ends.
    known = new Map(isSameStep ? [...(answered ? known : []), ...groundsIn(before)] : []);
    if (known.has(asked) && !asked.includes("|luck")) tried("choice asked again");
    return groundsIn(after)
      .filter(([key, grounds]) => key !== answered && (known.get(key) ?? grounds) !== grounds)
      .map(([key, grounds]) => `${key} was chosen on ${known.get(key)}, and still stands on ${grounds}`);
  };
}
