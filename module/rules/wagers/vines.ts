import { sum } from "../lists";
import { simulate } from "../steps/simulate";
import { TEAMS } from "../team";
import { defaultOrders } from "../vines/choices";
import { bettingOpen, outcomeOf } from "../vines/open";
import { quickOutcome, type Outcome } from "../vines/outcome";
import { copyMatch, playFullMatch } from "../vines/play";
import { quickBettingOpen, quickOutcomes, type QuickMatch } from "../vines/quick";
import type { FullMatch } from "../vines/state";
import { NOBODY, whether, type MarketKind, type Sport } from "./market";

/** V28. Both kinds of match offer these. */
const shared: Record<string, MarketKind<unknown, Outcome>> = {
  winner: { style: "team", picks: () => [...TEAMS], result: ({ winner }) => winner },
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
  players: match.players,
  roundsPlayed: match.roundsPlayed,
});

export const vinesSport: Sport<FullMatch, Ending> = {
  markets: {
    ...shared,
    carriedOff: whether(({ carriedOff }) => carriedOff),
    firstScorer: {
      style: "player",
      picks: ({ players }) => [...players.keys(), NOBODY],
      result: ({ players, firstScorer }) => players.find(({ id }) => id === firstScorer)?.slot ?? NOBODY,
      isFinal: (slot) => slot !== NOBODY,
    },
  },
  teams: ({ teams: [first, second] }) => [first.name, second.name],
  players: ({ players }) => players,
  bettingOpen,
  endOf,
  pricing: {
    // Enough for ±3% on an even chance, 19 times in 20.
    runs: 1100,
    playOut(start, roller) {
      const match = copyMatch(start);
      // The coach never spends a person's motes, but the person will (V29).
      for (const player of match.players) {
        if (player.charms.length > 0) Object.assign(player, { isPerson: false, standing: defaultOrders(false) });
      }
      // With no secrets: the bookmaker does not know of a thrown match, or of contraband (V27, V28).
      simulate(playFullMatch(match, []), roller);
      return endOf(match);
    },
    rounds: ({ roundsPlayed }) => roundsPlayed,
  },
};
