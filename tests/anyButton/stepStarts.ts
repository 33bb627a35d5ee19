import { changedFacts, playedStep, type Press } from "./press";
import type { World } from "./world";

interface Start {
  world: World;
  /** The paths that have been changed since by something other than a step, such as a bet or a drag. */
  changedSince: Set<string>;
}

/** The world as it was when each step began. Of several steps that one press plays, only the first is known. */
export class StepStarts {
  readonly #starts = new Map<number, Start>();

  follow(press: Press): void {
    const [before, after] = [press.before.world, press.after.world];
    const [from, to] = [before.match.stepCount, after.match.stepCount];
    for (let number = from + 1; number <= to; number++) this.#starts.delete(number);
    // An answer ends the open step before the next begins.
    if (to > from && !before.match.question) this.#starts.set(from + 1, { world: before, changedSince: new Set() });
    if (playedStep(press)) return;
    for (const path of changedFacts(before, after)) this.#starts.forEach(({ changedSince }) => changedSince.add(path));
  }

  of(stepNumber: number): Start | undefined {
    return this.#starts.get(stepNumber);
  }
}
