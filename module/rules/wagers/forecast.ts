import * as v from "valibot";
import { seededRoller } from "../dice/seeded";
import type { MarketResult, Simulated } from "./market";

export const ForecastSchema = v.object({
  /** How many matches were simulated; null where the chances are exact. */
  runs: v.nullable(v.number()),
  /** For each market, how often each pick won: a count of matches, or an exact chance. */
  wins: v.record(v.string(), v.record(v.string(), v.number())),
  meanRounds: v.nullable(v.number()),
});
export type Forecast = v.InferOutput<typeof ForecastSchema>;

interface MarketQuery<End> {
  id: string;
  subject: number[];
  result(end: End, subject: number[]): MarketResult | null;
}

/** How many times a forecast of the usual size is reported on its way. */
const REPORTS = 100;

class Tally<End> {
  readonly #columns: (MarketQuery<End> & { wins: { result: MarketResult; weight: number }[] })[];

  constructor(questions: MarketQuery<End>[]) {
    this.#columns = questions.map((question) => ({ ...question, wins: [] }));
  }

  add(end: End, weight: number): void {
    for (const column of this.#columns) {
      const result = column.result(end, column.subject);
      if (result === null) continue;
      // A market has few results, and looking through them is quicker than a Map.
      const won = column.wins.find((one) => one.result === result);
      if (won) won.weight += weight;
      else column.wins.push({ result, weight });
    }
  }

  get wins(): Forecast["wins"] {
    return Object.fromEntries(
      this.#columns.map(({ id, wins }) => [id, Object.fromEntries(wins.map(({ result, weight }) => [result, weight]))]),
    );
  }
}

export function exactForecast<End>(
  questions: MarketQuery<End>[],
  endings: { outcome: End; chance: number }[],
): Forecast {
  const tally = new Tally(questions);
  for (const { outcome, chance } of endings) if (chance > 0) tally.add(outcome, chance);
  return { runs: null, wins: tally.wins, meanRounds: null };
}

/** Yields forecasts from ever more matches. The caller can show progress, and cancels by asking for no more. */
export function* simulatedForecasts<State, End>(
  questions: MarketQuery<End>[],
  simulator: Simulated<State, End>,
  state: State,
  seed: number,
  runs: number,
): Generator<Forecast> {
  const tally = new Tally(questions);
  const roller = seededRoller(seed);
  const batch = Math.ceil(simulator.runs / REPORTS);
  let rounds = 0;
  for (let run = 1; run <= runs; run++) {
    const end = simulator.playOut(state, roller);
    tally.add(end, 1);
    rounds += simulator.rounds(end);
    if (run % batch === 0 || run === runs) yield { runs: run, wins: tally.wins, meanRounds: rounds / run };
  }
}

export function lastForecast(forecasts: Iterable<Forecast>, onProgress?: (forecast: Forecast) => void): Forecast {
  let last: Forecast = { runs: 0, wins: {}, meanRounds: null };
  for (last of forecasts) onProgress?.(last);
  return last;
}
