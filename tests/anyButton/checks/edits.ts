import { isEdit, latestStep, type Check, type Moment } from "../press";

/** By who rolls, why and for which time in the step: the faces, with the sides of each die. */
function rollsIn(moment: Moment): Map<string, { sides: string; face: number }[]> {
  const answers = Object.entries(latestStep(moment)?.answers ?? {});
  return new Map(
    answers.flatMap(([key, { faces }]) => {
      if (!faces) return [];
      const parts = key.split("|");
      const dice = [...parts.pop()!.matchAll(/(\d*)d(\d+)/g)];
      const sides = dice.flatMap(([, count, size]) => Array(Number(count || 1)).fill(size));
      return [[parts.join("|"), faces.map((face, die) => ({ sides: sides[die], face }))]];
    }),
  );
}

/** A roll may gain or lose dice. Those that it had and still has must show the same. */
function agree(was, is): boolean {
  const unused = Map.groupBy(was, ({ sides }) => sides);
  return is.every(({ sides, face }) => (unused.get(sides)?.shift()?.face ?? face) === face);
}

/** By roll, the total and the target that Luck was burned on. */
function burnsIn({ world }: Moment): Map<string, string> {
  const burns = new Map();
  JSON.stringify(world.match.report, (_, value) => {
    if (value?.burned?.points > 0) burns.set(value.roll.key, `${value.roll.total} against ${value.target}`);
    return value;
  });
  return burns;
}

const facesOf = (dice): string => dice.map(({ face }) => face).join();

/** An edit keeps every die that is still asked for, also across a new question, and asks again about Luck. */
export function editsKeepDice(): Check {
  let known = new Map();
  let opened = "";
  return (press, tried) => {
    const { before, after } = press;
    if (!before.screens.gm.front) {
      const boxes = after.screens.gm.front?.fields.filter(({ name }) => /^die\d/.test(name)) ?? [];
      opened = boxes.map(({ value }) => value).join();
    }
    if (latestStep(before)?.id !== latestStep(after)?.id) {
      known = new Map();
      return [];
    }
    // Dice that come after an open question are not in the step for now, so they are remembered until it ends.
    known = new Map([...(before.world.match.question ? known : []), ...rollsIn(before)]);
    const now = rollsIn(after);
    // The changed roll is itself out of sight if the edit has reopened an earlier question.
    if (isEdit(press))
      for (const [roll, dice] of known) if (!now.has(roll) && facesOf(dice) === opened) known.delete(roll);
    const changed = [...now].filter(([roll, dice]) => known.has(roll) && !agree(known.get(roll), dice));
    const meant = isEdit(press) ? changed.find(([roll]) => facesOf(known.get(roll)) === opened) : undefined;
    const faults = changed
      .filter((change) => change !== meant)
      .map(([roll, dice]) => `${roll} was ${facesOf(known.get(roll))}, and is now ${facesOf(dice)}`);
    const shown = rollsIn(before);
    if ([...now.keys()].some((roll) => known.has(roll) && !shown.has(roll))) tried("dice behind a question");
    if (!isEdit(press)) return faults;

    tried("edit");
    const burns = burnsIn(after);
    for (const [roll, was] of burnsIn(before)) {
      if (meant && roll.startsWith(`${meant[0]}|`)) tried("edit under Luck");
      if ((burns.get(roll) ?? was) !== was) faults.push(`Luck burned on ${was} is still burned on ${burns.get(roll)}`);
    }
    return faults;
  };
}
