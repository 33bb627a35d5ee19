import type { Roller } from "../dice/seeded";
import type { Pair, Team } from "../team";

/** What a market comes to. As a string, it is the pick that wins. */
export type MarketResult = boolean | number | string;

/** How a market's picks are put into words. */
export type PickStyle = "yesNo" | "overUnder" | "team" | "player" | "plain";

/** One definition both prices a market and settles it: `result` is asked of every simulated match, and of the real one. */
export interface MarketKind<State, End = State> {
  style: PickStyle;
  /** One market is offered for each subject, such as a seat, or an inning and a line. Without this, there is one. */
  subjects?(state: State): number[][];
  /** The subject is a player, by index in `Sport.players`. */
  ofPlayer?: boolean;
  /** In the order shown. Without this, the picks are those of the style, or else whatever the forecast turns up. */
  picks?(state: State): MarketResult[];
  /** Null when the question never arose, so that stakes are returned. */
  result(end: End, subject: readonly number[]): MarketResult | null;
  /** Whether the result of an unfinished match can no longer change, so that the market is decided. */
  isFinal?(result: MarketResult | null): boolean;
}

export interface Competitor {
  id: string;
  name: string;
  team: Team;
}

/** What the bookmaker needs to know of a game. `End` is what its markets read from a finished match. */
export interface Sport<State, End = State> {
  markets: Record<string, MarketKind<State, End>>;
  teams(state: State): Pair<string>;
  players(state: State): Competitor[];
  bettingOpen(state: State): boolean;
  endOf(state: State): End;
  pricing: Exact<State, End> | Simulated<State, End>;
}

export interface Exact<State, End> {
  endings(state: State): { outcome: End; chance: number }[];
}

export interface Simulated<State, End> {
  /** How many matches a price is taken from. */
  runs: number;
  /** Lets the coach finish a copy of the match. */
  playOut(state: State, roller: Roller): End;
  rounds(end: End): number;
}

export interface Market {
  /** Its kind and subject, such as "rounds:2:4.5". */
  id: string;
  kind: string;
  subject: number[];
}

export const marketId = (kind: string, subject: readonly number[]): string => [kind, ...subject].join(":");

export function readMarketId(id: string): Market {
  const [kind = "", ...subject] = id.split(":");
  return { id, kind, subject: subject.map(Number) };
}

export const NOBODY = "nobody";
export const DRAW = "draw";

/** What double or nothing is struck on. It has no subjects, so it is never offered, and a draw gives the stakes back. */
export const DECIDER: MarketKind<unknown, { winner: Team | null }> = {
  style: "team",
  subjects: () => [],
  result: ({ winner }) => winner,
};

/** A market on whether something happens. It is decided as soon as it has. */
export const whether = <End>(result: (end: End, subject: readonly number[]) => boolean): MarketKind<unknown, End> => ({
  style: "yesNo",
  result,
  isFinal: (happened) => happened === true,
});
