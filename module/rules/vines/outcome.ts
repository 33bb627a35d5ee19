import { sum } from "../lists";
import { leader, type Pair, type Team } from "../team";

/** All that a bet on either kind of match is settled by. */
export interface Outcome {
  score: Pair<number>;
  /** Null until the match is over. After a forfeit, the winner need not have the higher score. */
  winner: Team | null;
  overtime: boolean;
  /** The team that scored first. */
  firstGoal: Team | null;
  /** The id of the player who did. Quick play names nobody. */
  firstScorer: string | null;
  /** Someone was incapacitated, or overcome by the sap. */
  carriedOff: boolean;
}

/** `goals` has the team that scored in each half of a quick match so far. */
export function quickOutcome({ goals }: { goals: Team[] }): Outcome {
  const second = sum(goals);
  const score: Pair<number> = [goals.length - second, second];
  return {
    score,
    winner: score.includes(2) ? leader(score) : null,
    overtime: goals.length >= 2 && goals[0] !== goals[1],
    firstGoal: goals[0] ?? null,
    firstScorer: null,
    carriedOff: false,
  };
}

export const isQuickOver = (match: { goals: Team[] }): boolean => quickOutcome(match).winner !== null;
