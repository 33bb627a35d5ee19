import { Bench } from "tinybench";
import { at } from "../../module/rules/lists";

/** One line of the report. */
export interface Figure {
  what: string;
  value: number;
  unit: string;
  budget?: { atLeast: number } | { atMost: number };
  note?: string;
}

export const rounded = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export function holds({ value, budget }: Figure): boolean {
  return !budget || ("atLeast" in budget ? value >= budget.atLeast : value <= budget.atMost);
}

export function printFigure(figure: Figure): void {
  const { what, value, unit, budget, note = "" } = figure;
  const bound = budget && ("atLeast" in budget ? `at least ${budget.atLeast}` : `at most ${budget.atMost}`);
  const verdict = bound ? `${holds(figure) ? "holds" : "MISSED"}: ${bound}  ` : "";
  console.log(`  ${what.padEnd(58)}${rounded(value).padStart(12)} ${unit.padEnd(10)}${verdict}${note}`.trimEnd());
}

/** Each file in suites/ exports one as its default. Its inputs are drawn from the seed, so none can be tuned to. */
export interface Suite {
  title: string;
  run(seed: number): AsyncIterable<Figure>;
}

/** Makes an input of some size from a seed, and returns the work to be timed. */
export type Workload = (size: number, seed: number) => () => unknown;

const SAMPLING = { time: 1000, iterations: 3, warmupTime: 300, warmupIterations: 0, throws: true };

function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function medianMs(work: () => unknown, now: () => number): Promise<number> {
  const start = now();
  work();
  // Work that takes this long has warmed itself up, and is measured once.
  if (now() - start > SAMPLING.time) return now() - start;
  const [task] = await new Bench({ ...SAMPLING, now }).add("work", async () => work()).run();
  if (task?.result.state !== "completed") throw new Error("The measurement did not finish");
  return task.result.latency.p50;
}

/** Measures this process's CPU time, garbage collection included, which other work on the machine hardly changes. */
export const cpuMs = (work: () => unknown): Promise<number> => medianMs(work, cpuTime);

/** Measures elapsed time, for work that another process does. */
export const wallMs = (work: () => unknown): Promise<number> => medianMs(work, () => performance.now());

const TURNS = { warmUp: 4, measured: 9 };

/** For comparing: the rivals take turns, so that whatever else the machine does slows them alike. `work` does a batch. */
export function perSecondByTurns(rivals: { batch: number; work(turn: number): unknown }[]): number[] {
  const turns = Array.from({ length: TURNS.warmUp + TURNS.measured }, (_, turn) =>
    rivals.map(({ batch, work }) => {
      const start = cpuTime();
      work(turn);
      return (1000 * batch) / (cpuTime() - start);
    }),
  ).slice(TURNS.warmUp);
  const median = (rates: number[]): number =>
    at(
      rates.sort((slower, faster) => slower - faster),
      rates.length >> 1,
    );
  return rivals.map((_, rival) => median(turns.map((rates) => at(rates, rival))));
}

/** Choose a batch that takes some tens of milliseconds, since CPU time is counted coarsely. */
export async function perSecond(batch: number, work: () => unknown): Promise<number> {
  const ms = await cpuMs(() => {
    for (let done = 0; done < batch; done++) work();
  });
  return (1000 * batch) / ms;
}
