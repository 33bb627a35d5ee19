import { importBuilt } from "../built";
import { cpuMs, rounded, type Figure, type Suite, type Workload } from "../measure";
import type * as Pitches from "../pitches";
import type * as Skies from "../skies";

const LARGER = 10;
/** Ten times the fliers take over ten times as long, since each also looks over all the others. */
const MOST_GROWTH = 30;

/** One input can be much harder than another, so ten of the usual size are timed against one large one. */
async function* growth(what: string, workload: Workload, size: number, seed: number): AsyncIterable<Figure> {
  const small = Array.from({ length: LARGER }, (_, index) => workload(size, seed + index));
  const usual = (await cpuMs(() => small.forEach((work) => work()))) / LARGER;
  const large = await cpuMs(workload(LARGER * size, seed));
  yield { what, value: usual, unit: "ms" };
  const [budget, note] = [{ atMost: MOST_GROWTH }, `${rounded(large)} ms`];
  yield { what: `  with ${LARGER * size}`, value: large / usual, unit: "times", budget, note };
}

export default {
  title: "The referee's rules at the usual size and at ten times that, by CPU time",
  async *run(seed) {
    // With no plugins, the rules suspend as they do for the referee.
    const skies = await importBuilt<typeof Skies>("tools/bench/skies.ts", []);
    yield* growth("the autopilot plans for 20 fliers among towers", skies.planEveryNpc, 20, seed);
    yield* growth("the planner previews a leg for each of 20", skies.previewEveryLeg, 20, seed);
    yield* growth("20 NPCs attack", skies.npcsAttack, 20, seed);
    yield* growth("of 20 fliers, one in five aims and uses a power", skies.useEveryPower, 20, seed);
    const pitches = await importBuilt<typeof Pitches>("tools/bench/pitches.ts", []);
    yield* growth("all the steps of highlights, in halves of 45 rounds", pitches.highlights, 45, seed);
    yield* growth("a season's round of 8 full Vines matches", pitches.seasonRound, 8, seed);
  },
} satisfies Suite;
