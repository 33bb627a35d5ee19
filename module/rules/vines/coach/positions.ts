import { at } from "../../lists";
import { clamp } from "../../numbers";
import { otherTeam } from "../../team";
import { fromGoal, goalOf, yardsUpPitch } from "../arena";
import type { Defence, Move } from "../choices";
import { checkTarget, EASY_THROW, inTheWay, leapRange, receiversOf, SHOOTING_RANGE, yardsToGoal } from "../options";
import { cordonAt, holderOf, isActive, playerAt } from "../players";
import { nearestOnPath, yardsBetween, type ArenaPoint } from "../space";
import type { FullMatch, Player } from "../state";
import { LINE_UP } from "../teams";
import { orderedBlow } from "./reactions";
import { stepTowards, vineTowards } from "./routes";

const END_TURN: Move = { type: "endTurn" };

/** The stretch of the pitch, as shares of its length, in which a player waits for a pass. */
function zoneOf({ role, wing, standing }: Player): readonly [number, number] {
  const job = standing.order === "attack" ? "attacker" : standing.order === "defend" ? "defender" : role;
  if (job === "attacker") return wing < 0 ? [0.75, 0.87] : [0.87, 0.87];
  if (job === "defender") return wing < 0 ? [0.14, 0.17] : [0.32, 0.37];
  return [0.55, 0.85];
}

/** Where to wait for a pass: an easy throw ahead of the cordon, on the player's own wing, and out of a blocked lane. */
function openSpace(match: FullMatch, player: Player): ArenaPoint {
  const { arena } = match;
  const cordon = cordonAt(match);
  const [least, most] = zoneOf(player);
  const out = clamp(
    yardsUpPitch(arena, player.team, cordon) + EASY_THROW + 5,
    least * arena.length,
    most * arena.length,
  );
  const spot = fromGoal(arena, player.team, out, player.wing * arena.width * 0.12);
  spot.z += player.wing * arena.height * 0.12;
  if (yardsBetween(player.at, spot) > 6 || inTheWay(match, player, cordon, spot).length === 0) return spot;
  return { ...spot, y: spot.y + (player.at.y > spot.y ? -7 : 7) };
}

/** The two defenders share the two opponents who are nearest their goal. */
function markOf(match: FullMatch, player: Player): Player | undefined {
  let first: Player | undefined;
  let second: Player | undefined;
  const depth = (other: Player | undefined): number =>
    other ? yardsUpPitch(match.arena, player.team, other.at) : Infinity;
  for (const other of match.players) {
    if (other.team === player.team || other.role === "goalie" || !isActive(other)) continue;
    if (depth(other) < depth(first)) [first, second] = [other, first];
    else if (depth(other) < depth(second)) second = other;
  }
  return player.wing > 0 ? (second ?? first) : first;
}

/** For each place in the line-up, the opposing place that plays on the same part of the pitch. */
const OPPOSITES = [0, 4, 3, 2, 1];

const oppositeOf = (match: FullMatch, { team, slot }: Player): Player =>
  playerAt(match, otherTeam(team) * LINE_UP.length + at(OPPOSITES, slot % LINE_UP.length));

function cover(match: FullMatch, player: Player, holder: Player): ArenaPoint {
  const { arena } = match;
  const { order } = player.standing;
  const ownGoal = goalOf(arena, player.team);
  const defends = order === "defend" || (order === "role" && player.role === "defender");
  const leaps = yardsBetween(player.at, holder.at) / leapRange(player).horizontal;
  const losing = match.score[player.team] < match.score[otherTeam(player.team)];
  const presses = leaps <= (losing && !defends ? 2 : 1.1) && holder.role !== "goalie";
  if (presses) return stepTowards(holder.at, ownGoal, 1.5);
  // A losing team marks every opponent, so that the leaders cannot run out the clock with passes.
  if (losing && order === "role") {
    const opposite = oppositeOf(match, player);
    if (isActive(opposite)) return stepTowards(opposite.at, holder.at, 1.5);
  }
  const mark = defends ? markOf(match, player) : undefined;
  if (!mark) return openSpace(match, player);
  // Stay between the marked opponent and the goal, but go no further out than the edge of shooting range.
  const beyond = yardsUpPitch(arena, player.team, mark.at) - arena.length * 0.15;
  return stepTowards(mark.at, ownGoal, Math.max(4, beyond));
}

/** V31: where a player goes who has chosen how to defend. */
export function defendingSpot(match: FullMatch, player: Player, holder: Player, defence: Defence): ArenaPoint {
  const ownGoal = goalOf(match.arena, player.team);
  const toGo = (attacker: Player): number => yardsToGoal(match, attacker, attacker.at);
  const ahead = receiversOf(match, holder).filter((mate) => toGo(mate) < toGo(holder));
  if (defence === "block") {
    const [foremost = holder] = ahead.sort((a, b) => toGo(a) - toGo(b));
    const shooter = toGo(holder) <= SHOOTING_RANGE ? holder : foremost;
    // A blocker who stood further out than an easy throw would be passed before the shot.
    const furthest = stepTowards(ownGoal, shooter.at, Math.min(toGo(shooter) - 1.5, EASY_THROW - 5));
    return nearestOnPath(furthest, stepTowards(ownGoal, shooter.at, 4), player.at);
  }
  const away = (mate: Player): number => yardsBetween(mate.at, player.at);
  const receivers = ahead.length > 0 ? ahead : receiversOf(match, holder);
  const [receiver] = defence === "mark" ? receivers.sort((a, b) => away(a) - away(b)) : [];
  return receiver ? stepTowards(receiver.at, holder.at, 1.5) : stepTowards(holder.at, ownGoal, 1.5);
}

function destination(match: FullMatch, player: Player): ArenaPoint | null {
  const { order } = player.standing;
  const holder = holderOf(match);
  if (!holder) return null;
  const chosen = match.cordon.defences?.find((one) => one.player === player.slot);
  if (chosen) return defendingSpot(match, player, holder, chosen.defence);
  if (order === "hold") return null;
  if (order === "chase") return stepTowards(holder.at, player.at, holder.team === player.team ? 8 : 1.5);
  const { grudge } = match.teams[player.team];
  if (grudge !== null && order === "role" && player.role === "defender" && player.wing > 0) {
    const offender = playerAt(match, grudge);
    if (isActive(offender)) return stepTowards(offender.at, player.at, 1.5);
  }
  return holder.team === player.team ? openSpace(match, player) : cover(match, player, holder);
}

export const wouldCheck = (match: FullMatch, player: Player): boolean =>
  !match.turn.acted && checkTarget(match, player) !== null;

/** The coach's move, by the player's standing order. A player who is throwing the match never checks the holder. */
export function moveWithoutCordon(match: FullMatch, player: Player, throwing: boolean): Move {
  const holder = match.turn.acted || throwing ? null : checkTarget(match, player);
  const blow = holder && orderedBlow(match, player, holder);
  if (blow) return { type: "check", blow };
  if (match.turn.leapt || player.role === "goalie") return END_TURN;
  const goal = destination(match, player);
  const to = goal && vineTowards(match, player, goal);
  return to ? { type: "leap", to } : END_TURN;
}
