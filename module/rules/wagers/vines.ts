import { sum } from "../lists";
import { NO_EVENTS, simulate } from "../steps/simulate";
import { TEAMS } from "../team";
import { bettingOpen, outcomeOf } from "../vines/open";
import { quickOutcome, type Outcome } from "../vines/outcome";
import { copyMatch, playFullMatch } from "../vines/play";
import { everyone, numberOf } from "../vines/players";
import { quickBettingOpen, quickOutcomes, type QuickMatch } from "../vines/quick";
import type { FullMatch } from "../vines/state";
import { DECIDER, NOBODY, whether, type MarketKind, type Sport } from "./market";

/** V28. Both kinds of match offer these. */
const shared: Record<string, MarketKind<unknown, Outcome>> = {
  winner: { style: "team", picks: () => [...TEAMS], result: ({ winner }) => winner },
  decider: DECIDER,
  overtime: whether(({ overtime }) => overtime),
  firstGoal: {
    style: "team",
    picks: () => [...TEAMS],
    result: ({ firstGoal }) => firstGoal,
    isFinal: (team) => team !== null,
  },
  goals: { style: "plain", result: ({ score }) => sum(score) },
  score: { style: "plain", result: ({ score }) => score.join("–") },
};

export const quickSport: Sport<QuickMatch, Outcome> = {
  markets: shared,
  teams: ({ teams: [first, second] }) => [first.name, second.name],
  players: () => [],
  bettingOpen: quickBettingOpen,
  endOf: quickOutcome,
  pricing: { endings: quickOutcomes },
};

type Ending = Outcome & Pick<FullMatch, "players" | "roundsPlayed">;

const endOf = (match: FullMatch): Ending => ({
  ...outcomeOf(match),
  players: everyone(match),
  roundsPlayed: match.roundsPlayed,
});

export const vinesSport: Sport<FullMatch, Ending> = {
  markets: {
    ...shared,
    carriedOff: whether(({ carriedOff }) => carriedOff),
    firstScorer: {
      style: "player",
      picks: ({ players }) => [...players.map(numberOf), NOBODY],
      result: ({ players, firstScorer }) => players.filter(({ id }) => id === firstScorer).map(numberOf)[0] ?? NOBODY,
      isFinal: (number) => number !== NOBODY,
    },
  },
  teams: ({ teams: [first, second] }) => [first.name, second.name],
  // A bet names a player by their number, so that it stays theirs when they are replaced.
  players: (match) => everyone(match).toSorted((a, b) => numberOf(a) - numberOf(b)),
  bettingOpen,
  endOf,
  pricing: {
    // Enough for ±3% on an even chance, 19 times in 20.
    runs: 1100,
    playOut(start, roller) {
      const match = copyMatch(start);
      // With no secrets: the bookmaker does not know of a thrown match, or of contraband (V27, V28).
      simulate(playFullMatch(match, NO_EVENTS), roller);
      return endOf(match);
    },
    rounds: ({ roundsPlayed }) => roundsPlayed,
  },
};
