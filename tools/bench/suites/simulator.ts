import type * as Rules from "../../../module/rules";
import type { Circle } from "../../../module/rules/scorpion/circle";
import type * as Drivers from "../boardgame";
import { importBuilt, importReleased, RELEASED } from "../built";
import { scorpionFile, vinesFile } from "../matches";
import { perSecondByTurns, rounded, type Figure, type Suite } from "../measure";

async function* againstReleased(seed: number): AsyncIterable<Figure> {
  const [now, released] = [await importBuilt<typeof Rules>("module/rules/index.ts"), await importReleased()];
  if (!released) console.log(`  NOT COMPARED with 0.1.0: this copy has no git history with commit ${RELEASED}.`);
  for (const [what, file, runs] of [
    ["the circle, 1 inning", scorpionFile(seed, 1), 20_000],
    ["the circle, 3 innings", scorpionFile(seed, 3), 10_000],
    ["full Vines", vinesFile(seed, "vines"), 100],
  ] as const) {
    const pricings = (released ? [now, released] : [now]).map(({ readMatch, priceMatch }) => {
      const match = readMatch(file);
      return { batch: runs, work: (turn: number) => priceMatch(match, { runs, seed: seed + turn }) };
    });
    const [ours = 0, theirs] = perSecondByTurns(pricings);
    yield { what: `${what}: simulated and priced`, value: ours, unit: "a second" };
    if (!theirs) continue;
    const note = `0.1.0: ${rounded(theirs)} a second`;
    yield { what: `${what}: against 0.1.0`, value: ours / theirs, unit: "times", budget: { atLeast: 2 }, note };
  }
}

/** Both drivers must play the same game, or their speeds say nothing. */
function checkAlike(...drivers: (() => Circle)[]): void {
  const [ours = 0, theirs = 0] = drivers.map(
    (playOne) => Array.from({ length: 1000 }, playOne).reduce((rounds, { round }) => rounds + round, 0) / 1000,
  );
  if (Math.abs(ours / theirs - 1) > 0.1) throw new Error(`Matches took ${ours} rounds here, and ${theirs} in the peer`);
}

async function* againstBoardgame(seed: number): AsyncIterable<Figure> {
  // Each has a copy of the rules, or what the compiler learns from one's objects would slow the other.
  const drivers = async (): Promise<ReturnType<typeof Drivers.driversFor>> =>
    (await importBuilt<typeof Drivers>("tools/bench/boardgame.ts")).driversFor(scorpionFile(seed), seed);
  const [{ simulator }, { boardgame }] = [await drivers(), await drivers()];
  const inBatches = (batch: number, playOne: () => Circle): { batch: number; work: () => void } => ({
    batch,
    work() {
      for (let done = 0; done < batch; done++) playOne();
    },
  });
  const [ours = 0, theirs = 0] = perSecondByTurns([inBatches(10_000, simulator), inBatches(100, boardgame)]);
  checkAlike(simulator, boardgame);
  yield { what: "the circle, 3 innings: simulated", value: ours, unit: "a second" };
  const note = `boardgame.io: ${rounded(theirs)} a second`;
  const what = "against the same rules through boardgame.io";
  yield { what, value: ours / theirs, unit: "times", budget: { atLeast: 150 }, note };
}

export default {
  title: "Six-a-side matches, by CPU time",
  async *run(seed) {
    yield* againstReleased(seed);
    yield* againstBoardgame(seed);
  },
} satisfies Suite;
