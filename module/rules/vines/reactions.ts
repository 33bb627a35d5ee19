import { otherTeam } from "../team";
import type { Move, Reaction } from "./choices";
import { checkersOf, passOption, shotOption, type ThrowOption } from "./options";
import { goalieOf, holderOf, holds, playerAt } from "./players";
import type { FullMatch, Player } from "./state";

/** The coach checks only the holder, and whoever touched its team's goalie (V21, V24). */
const isWorthStopping = (match: FullMatch, player: Player, mover: Player): boolean =>
  holds(match, mover) || match.teams[player.team].grudge === mover.slot;

/** Only a user who plays every turn is offered a check on an opponent whom the coach would let go. */
export const considersCheck = (match: FullMatch, player: Player, mover: Player): boolean =>
  player.standing.control === "always" || isWorthStopping(match, player, mover);

type Asked = [Player, Reaction];

const struck = (player: Player | null): Asked[] =>
  player
    ? [
        [player, "meet"],
        [player, "grab"],
      ]
    : [];

/** Who may have to react to a move, and how. */
export function reactionsTo(match: FullMatch, player: Player, move: Move): Asked[] {
  const intercepts = ({ interceptors }: ThrowOption): Asked[] =>
    interceptors.map((slot) => [playerAt(match, slot), "intercept"]);
  switch (move.type) {
    case "leap": {
      const checkers = checkersOf(match, player, move.to).filter((other) => considersCheck(match, other, player));
      return checkers.flatMap((checker): Asked[] => [[checker, "check"], ...struck(player)]);
    }
    case "check":
      return struck(holderOf(match));
    case "pass":
      return intercepts(passOption(match, player, playerAt(match, move.target)));
    case "shoot": {
      const goalie = goalieOf(match, otherTeam(player.team));
      const asked = intercepts(shotOption(match, player));
      return goalie ? [...asked, [goalie, "save"]] : asked;
    }
    default:
      return [];
  }
}
