import { otherTeam } from "../../team";
import type { VinesBlow, Response } from "../choices";
import { diceOf, strikingPool } from "../players";
import type { FullMatch, Player } from "../state";

/** The coach chooses a legal blow, except for revenge, or for a losing team whose time is running out. */
export function adviseBlow(match: FullMatch, player: Player, victim: Player): VinesBlow {
  if (match.teams[player.team].grudge === victim.slot && player.claw) return "claw";
  const desperate =
    match.half === 2 &&
    match.options.halfRounds - match.round < 8 &&
    match.score[player.team] < match.score[otherTeam(player.team)];
  return desperate && player.pools.melee > player.pools[strikingPool(player, "knee")] ? "strap" : "knee";
}

/** A lost Tackle costs the cordon, so it takes the better fighter to try one. */
export const adviseMeeting = (mover: Player, strikerDice: number): Response<"meet"> =>
  diceOf(mover, strikingPool(mover, "knee")) >= strikerDice + 2 ? "tackle" : "carry";
