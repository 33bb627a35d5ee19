import { winningsOf, type Bet, type Ledger } from "./ledger";

/**
 * Double or nothing: for each settled bet on a team to win, the same bet on the rematch, at evens, for all that changed
 * hands. A thing cannot be doubled.
 */
export const doubledBets = ({ bets }: Ledger): Omit<Bet, "id" | "status" | "steps">[] =>
  bets
    .filter(({ market, pick }) => ["winner", "decider"].includes(market) && ["0", "1"].includes(pick))
    .filter(({ status, things }) => !things && (status === "won" || status === "lost"))
    .map((bet) => {
      const { pick, backer, layer, withBookmaker, real } = bet;
      const moved = bet.status === "won" ? winningsOf(bet) : bet.stake;
      return { market: "decider", pick, backer, layer, withBookmaker, real, stake: moved, odds: [1, 1] };
    });
