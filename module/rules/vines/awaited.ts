import type { Move } from "./choices";
import { moveWithCordon } from "./coach/holder";
import { wouldCheck } from "./coach/positions";
import { defendersToAsk } from "./defence";
import { hasQuestionDue, isAskedTo, playsHighlights, type KeyPlay } from "./highlights";
import { leapRange, passOption, SHOOTING_RANGE, yardsToGoal } from "./options";
import { holds, moverOf, playerAt } from "./players";
import type { FullMatch, Player } from "./state";

/** In the full match, a person has at least one choice for each so many rounds of a half. */
const ROUNDS_A_CHOICE = 5;

/** Play has passed this person by, so they are given their own leap, unless their orders say where to go. */
function isLeftOut({ options, round, turn }: FullMatch, { asked, role, standing }: Player): boolean {
  if (options.mode !== "full" || role === "goalie" || standing.order !== "role" || turn.leapt) return false;
  return asked !== undefined && asked < Math.floor(round / ROUNDS_A_CHOICE);
}

/** V30: a shot, a pass to someone who can soon shoot, or a pass that is long or could be intercepted. */
function keyPlayIn(match: FullMatch, player: Player, move: Move): KeyPlay | null {
  if (move.type !== "pass") return move.type === "shoot" ? "atGoal" : null;
  const mate = playerAt(match, move.target);
  if (yardsToGoal(match, mate, mate.at) <= SHOOTING_RANGE + 2 * leapRange(mate).horizontal) return "assist";
  const { difficulty, interceptors } = passOption(match, player, mate);
  return difficulty > 0 || interceptors.length > 0 ? "buildUp" : null;
}

/** Whether the mover's user makes the next move. `advised` is the coach's move, if that is known already. */
export function isAskedToMove(match: FullMatch, player: Player, advised?: Move): boolean {
  const { control } = player.standing;
  if (control !== "cordon") return control === "always";
  if (!holds(match, player))
    return isLeftOut(match, player) || (wouldCheck(match, player) && isAskedTo(match, player, "check"));
  if (!playsHighlights(match, player)) return true;
  if (match.turn.acted) return false;
  if (match.turn.byPerson) return true;
  return hasQuestionDue(match, player, keyPlayIn(match, player, advised ?? moveWithCordon(match, player, false)));
}

/** The player whose user must move now. When there is none, the coach can play on. */
export function awaitedPlayer(match: FullMatch): Player | null {
  const player = moverOf(match);
  return player && isAskedToMove(match, player) && defendersToAsk(match).length === 0 ? player : null;
}
