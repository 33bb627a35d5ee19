// The simulator never waits for an answer, and suspending a generator at every roll takes half of its time. So the bundles
// that only simulate are built with each rule as a plain function, which calls these. See tools/build/directRules.ts.
import type { Roller } from "../dice/seeded";
import type { Ask, Rolled } from "./ask";
import { answer } from "./simulate";

const outside: Roller = () => {
  throw new Error("A rule was played outside simulate()");
};
const current = { roller: outside };

/** Takes the place of `yield ask`. */
export const answerDirectly = (ask: Ask): Rolled => answer(ask, current.roller);

/** Takes the place of `simulate(rule, roller)`. */
export function simulateDirectly<Result>(rule: () => Result, roller: Roller): Result {
  const outer = current.roller;
  current.roller = roller;
  try {
    return rule();
  } finally {
    current.roller = outer;
  }
}
