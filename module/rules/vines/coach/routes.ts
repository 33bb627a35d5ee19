import { clamp } from "../../numbers";
import { outwardness, treeAt } from "../arena";
import { CONTACT, leapRange } from "../options";
import { isActive } from "../players";
import { groundDistance, partWay, yardsBetween, type ArenaPoint } from "../space";
import type { FullMatch, Player } from "../state";

/** How near the edge the coach will go: 1 is the edge itself. */
const MARGIN = 0.97;
const SHORTER = [1, 0.75, 0.5, 0.25];

/** The vine nearest to `goal` that one leap reaches without a roll or a foul. Null if the player had better stay. */
export function vineTowards(match: FullMatch, player: Player, goal: ArenaPoint): ArenaPoint | null {
  const { arena } = match;
  const from = player.at;
  const { horizontal, vertical } = leapRange(player);
  const ground = groundDistance(from, goal);
  const full = partWay(from, goal, ground > horizontal ? horizontal / ground : 1);
  full.z = clamp(full.z, from.z - vertical, from.z + vertical);
  if (yardsBetween(from, full) < 0.5) return null;
  for (const share of SHORTER) {
    const to = share === 1 ? full : partWay(from, full, share);
    const clearOfGoals = to.x > 2 * CONTACT && to.x < arena.length - 2 * CONTACT;
    const outward = outwardness(arena, to);
    if (clearOfGoals && (outward < MARGIN || outward < outwardness(arena, from)) && !treeAt(arena, to)) return to;
  }
  return null;
}

/** Opponents who could leap to a point and strike whoever is there. */
export function threatsAt(match: FullMatch, player: Player, point: ArenaPoint): number {
  let threats = 0;
  for (const other of match.players) {
    if (other.team === player.team || other.role === "goalie") continue;
    const { horizontal, vertical } = leapRange(other);
    if (Math.abs(other.at.x - point.x) > horizontal + 1) continue;
    const isNear = groundDistance(other.at, point) <= horizontal + 1 && Math.abs(other.at.z - point.z) <= vertical + 1;
    if (isNear && isActive(other)) threats += 1;
  }
  return threats;
}

/** The point so many yards from one point towards another. */
export const stepTowards = (from: ArenaPoint, to: ArenaPoint, yards: number): ArenaPoint =>
  partWay(from, to, Math.min(1, yards / Math.max(1, yardsBetween(from, to))));
