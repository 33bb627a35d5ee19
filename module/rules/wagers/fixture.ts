import type { Circle } from "../scorpion/circle";
import type { Pair } from "../team";
import type { QuickMatch } from "../vines/quick";
import type { FullMatch } from "../vines/state";
import { exactForecast, simulatedForecasts, type Forecast } from "./forecast";
import { marketId, readMarketId, type Competitor, type Market, type PickStyle, type Sport } from "./market";
import { scorpionSport } from "./scorpion";
import { quickSport, vinesSport } from "./vines";

/** A match of any of the games that are bet on, as plain data. */
export type Contest =
  | { game: "scorpion"; state: Circle }
  | { game: "vines-quick"; state: QuickMatch }
  | { game: "vines"; state: FullMatch };

export interface OfferedMarket extends Market {
  /** Null if the picks are whatever results the forecast turns up. */
  picks: string[] | null;
  decided: boolean;
}

/** A match as the bookmaker sees it, whichever its game. */
export interface Fixture {
  teams: Pair<string>;
  players: Competitor[];
  bettingOpen: boolean;
  offers: OfferedMarket[];
  kindOf(market: string): { style: PickStyle; ofPlayer?: boolean } | undefined;
  /** The player whom a pick, or else its market, is about. */
  playerOf(market: string, pick?: string): Competitor | undefined;
  /** For a finished match: the pick that has won, or null if stakes are returned. */
  resultOf(market: string): string | null;
  /** How many matches a price is taken from; 0 where the chances are exact. */
  runs: number;
  /** Ever firmer forecasts. The last is from `runs` matches, and is the same for the same seed. */
  forecasts(seed: number, runs?: number): Iterable<Forecast>;
}

const BOTH_WAYS = ["true", "false"];

function offersOf<State, End>({ markets, endOf }: Sport<State, End>, state: State): OfferedMarket[] {
  const soFar = endOf(state);
  return Object.entries(markets).flatMap(([kind, { style, subjects, picks, result, isFinal }]) =>
    (subjects?.(state) ?? [[]]).map((subject) => ({
      id: marketId(kind, subject),
      kind,
      subject,
      picks: picks?.(state).map(String) ?? (style === "plain" ? null : BOTH_WAYS),
      decided: isFinal?.(result(soFar, subject)) ?? false,
    })),
  );
}

function fixture<State, End>(sport: Sport<State, End>, state: State): Fixture {
  const { markets, pricing } = sport;
  const offers = offersOf(sport, state);
  const questions = offers.flatMap(({ id, kind, subject }) => {
    const result = markets[kind]?.result;
    return result ? { id, subject, result } : [];
  });
  const players = sport.players(state).map(({ id, name, team }) => ({ id, name, team }));
  return {
    teams: sport.teams(state),
    players,
    bettingOpen: sport.bettingOpen(state),
    offers,
    kindOf: (market) => markets[readMarketId(market).kind],
    playerOf(market, pick) {
      const { kind, subject } = readMarketId(market);
      if (markets[kind]?.ofPlayer) return players[subject[0] ?? -1];
      return markets[kind]?.style === "player" ? players[Number(pick)] : undefined;
    },
    resultOf(market) {
      const { kind, subject } = readMarketId(market);
      return markets[kind]?.result(sport.endOf(state), subject)?.toString() ?? null;
    },
    runs: "runs" in pricing ? pricing.runs : 0,
    forecasts: (seed, runs) =>
      "runs" in pricing
        ? simulatedForecasts(questions, pricing, state, seed, runs ?? pricing.runs)
        : [exactForecast(questions, pricing.endings(state))],
  };
}

export function fixtureOf({ game, state }: Contest): Fixture {
  if (game === "scorpion") return fixture(scorpionSport, state);
  return game === "vines" ? fixture(vinesSport, state) : fixture(quickSport, state);
}
