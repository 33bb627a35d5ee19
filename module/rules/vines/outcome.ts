import type { Pair, Team } from "../team";

/** All that a bet on either kind of match is settled by. */
export interface Outcome {
  score: Pair<number>;
  /** Null until the match is over. After a forfeit he need not have the higher score. */
  winner: Team | null;
  overtime: boolean;
  /** The team that scored first. */
  firstGoal: Team | null;
  /** The id of the player who did. Quick play names nobody. */
  firstScorer: string | null;
  /** Someone was incapacitated, or overcome by the sap. */
  carriedOff: boolean;
}
