import type { Rule } from "../steps/ask";
import { otherTeam, type Team } from "../team";
import { rollPool, type Play } from "./asking";
import type { Gain, PoolRoll } from "./events";
import { expose } from "./harm";
import { REACH, withinLeap } from "./options";
import { captainOf, cordonAt, isActive, startOf } from "./players";
import { yardsBetween, type ArenaPoint } from "./space";
import type { FullMatch, Player } from "./state";

function giveCordon({ match, events }: Play, player: Player, how: Gain): void {
  const { roundsHeld, defences } = match.cordon.team === player.team ? match.cordon : { roundsHeld: 0, defences: null };
  match.cordon = { holder: player.slot, loose: null, team: player.team, turnsHeld: 0, roundsHeld, defences };
  events.push({ type: "possession", player: player.slot, how });
}

/** Every catch exposes the player to the cordon's sap (V25). */
export function* catchCordon(play: Play, player: Player, how: Gain): Rule {
  giveCordon(play, player, how);
  yield* expose(play, player, 1);
}

export function returnToReferee(match: FullMatch): void {
  match.cordon = { holder: null, loose: null, team: null, turnsHeld: 0, roundsHeld: 0, defences: null };
}

/** V24. The cordon goes straight to the opposing captain, or to the captain's stand-in. Nobody moves. */
export function turnOver(play: Play, against: Team, how: Gain = "turnover"): void {
  const receiver = captainOf(play.match, otherTeam(against), cordonAt(play.match));
  if (receiver) giveCordon(play, receiver, how);
}

export function toStartPositions(match: FullMatch): void {
  for (const player of match.players) player.at = startOf(match, player);
  match.order = [];
}

const canReach = (player: Player, at: ArenaPoint): boolean =>
  player.role === "goalie" ? yardsBetween(player.at, at) <= REACH : withinLeap(player, at);

/** V20 */
export function* scramble(play: Play, at: ArenaPoint): Rule {
  const { match } = play;
  const place = ({ slot }: Player): number => match.initiative.indexOf(slot);
  const near = match.players.filter((player) => isActive(player) && !player.fumbled && canReach(player, at));
  const tries: { player: number; roll: PoolRoll }[] = [];
  let winner: Player | null = null;
  let best = 0;
  for (const player of near.sort((a, b) => place(a) - place(b))) {
    const roll = yield* rollPool(play, player, "athletics", "scramble");
    tries.push({ player: player.slot, roll });
    if (roll.successes > best) [winner, best] = [player, roll.successes];
  }
  play.events.push({ type: "scramble", tries, winner: winner?.slot ?? null });
  if (winner) yield* catchCordon(play, winner, "scramble");
  else turnOver(play, match.cordon.team ?? 0);
}
