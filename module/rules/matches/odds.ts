import { LIMITS } from "../limits";
import type { Pair } from "../team";
import { fixtureOf, type Contest } from "../wagers/fixture";
import { lastForecast } from "../wagers/forecast";
import { DRAW, type Competitor } from "../wagers/market";
import { MARGIN } from "../wagers/odds";
import { findPrice, priceMarkets, samplingError, type PricedMarket } from "../wagers/prices";
import { checkWhole, MOST_SEED } from "./play";

export interface OddsOptions {
  /** How many matches to simulate. Quick play needs none. */
  runs?: number;
  seed?: number;
  /** The house's, in per cent. The default is 0. */
  margin?: number;
  /** Called between batches of matches. Throw from it to cancel. */
  onProgress?: (done: number, runs: number) => void;
}

/** The yes-or-no markets that also have a key of their own. */
const HEADLINES = {
  byDefault: "byDefault",
  anyDeath: "death",
  anyTriple: "triple",
  anyEscape: "escape",
  overtime: "overtime",
  anyCarriedOff: "carriedOff",
} as const;

export interface MatchOdds extends Partial<Record<keyof typeof HEADLINES, number>> {
  game: Contest["game"];
  teams: Pair<string>;
  /** Null, like `seed`, where the chances are exact. */
  runs: number | null;
  seed: number | null;
  /** The largest sampling error of any chance below, 19 times in 20. */
  error: number;
  margin: number;
  win: Pair<number>;
  draw: number;
  meanRounds?: number;
  /** Markets name a player by their index in this list. */
  players: Competitor[];
  markets: PricedMarket[];
}

/** Prices every market of a match. */
export function priceMatch(match: Contest, { runs, seed = 1, margin = 0, onProgress }: OddsOptions = {}): MatchOdds {
  if (runs !== undefined) checkWhole("runs", runs, 1, LIMITS.runs);
  checkWhole("seed", seed, 0, MOST_SEED);
  checkWhole("margin", margin, 0, MARGIN.most);
  const fixture = fixtureOf(match);
  const forecast = lastForecast(fixture.forecasts(seed, runs), ({ runs: done }) => {
    if (done !== null) onProgress?.(done, runs ?? fixture.runs);
  });
  const markets = priceMarkets(fixture, forecast, margin);
  const chanceOf = (market: string, pick: string): number => findPrice(markets, market, pick)?.chance ?? 0;
  const headlines = Object.entries(HEADLINES).filter(([, market]) => fixture.kindOf(market));
  return {
    game: match.game,
    teams: fixture.teams,
    runs: forecast.runs,
    seed: forecast.runs === null ? null : seed,
    error: forecast.runs === null ? 0 : samplingError(0.5, forecast.runs),
    margin,
    win: [chanceOf("winner", "0"), chanceOf("winner", "1")],
    draw: chanceOf("winner", DRAW),
    ...Object.fromEntries(headlines.map(([key, market]) => [key, chanceOf(market, "true")])),
    ...(forecast.meanRounds !== null && { meanRounds: forecast.meanRounds }),
    players: fixture.players,
    markets,
  };
}
