import type { VinesBlow, Response } from "../choices";
import { blowsOf } from "../options";
import { diceOf, holds, strikingPool } from "../players";
import type { FullMatch, Player } from "../state";

/**
 * The coach checks the holder with a legal blow. Its one foul is revenge on whoever touched its goalie (V24), which it
 * never takes for a person: even a legal blow is a foul if it knocks out someone whose team has not got the cordon.
 */
export function adviseCheck(match: FullMatch, player: Player, victim: Player): Response<"check"> {
  if (match.teams[player.team].grudge === victim.slot && !player.isPerson) return player.claw ? "claw" : "knee";
  return holds(match, victim) ? "knee" : "letGo";
}

/** The blow that the player's standing orders call for against the holder, if any. */
export function orderedBlow(match: FullMatch, player: Player, holder: Player): VinesBlow | undefined {
  const ordered = player.standing.answers.check;
  if (ordered === "letGo") return undefined;
  const blows = blowsOf(player);
  const advised = adviseCheck(match, player, holder);
  return blows.find((blow) => blow === ordered) ?? blows.find((blow) => blow === advised);
}

/** A lost Tackle costs the cordon, so it takes the better fighter to try one. */
export const adviseMeeting = (mover: Player, strikerDice: number): Response<"meet"> =>
  diceOf(mover, strikingPool(mover, "knee")) >= strikerDice + 2 ? "tackle" : "carry";
