// A player reaches only 2 yards (V19, V21), so a marker who bars the level way can often be passed above or below.
import { otherTeam } from "../../team";
import { goalOf } from "../arena";
import { checkersOf, inTheWay, leapRange, SHOOTING_RANGE, yardsToGoal } from "../options";
import { groundDistance, partWay, type ArenaPoint } from "../space";
import type { FullMatch, Player } from "../state";
import { vineTowards } from "./routes";

/** Shares of a full leap's length. The shorter leap is the steeper, and clears a marker who is close. */
const LENGTHS = [1, 0.5];

/** Those who could check the holder's leap to a point, or intercept a shot that follows it. */
export function markersOn(match: FullMatch, player: Player, to: ArenaPoint): Player[] {
  const checkers = checkersOf(match, player, to);
  if (match.turn.acted || yardsToGoal(match, player, to) > SHOOTING_RANGE) return checkers;
  const blockers = inTheWay(match, player, to, goalOf(match.arena, otherTeam(player.team)));
  return checkers.concat(blockers.filter((blocker) => blocker.role !== "goalie" && !checkers.includes(blocker)));
}

export interface WayRound {
  way: "over" | "under";
  to: ArenaPoint;
  /** Whom it keeps out of reach. */
  marker: Player;
}

/** The longest leaps towards the goal, one high and one low, that escape one of those who mark the level leap. */
export function waysRound(match: FullMatch, player: Player, markers: Player[]): WayRound[] {
  if (markers.length === 0) return [];
  const { horizontal, vertical } = leapRange(player);
  const goal = goalOf(match.arena, otherTeam(player.team));
  const fullLeap = Math.min(1, horizontal / groundDistance(player.at, goal));
  const ways: WayRound[] = [];
  for (const way of ["over", "under"] as const) {
    const z = player.at.z + (way === "over" ? vertical : -vertical);
    for (const length of LENGTHS) {
      const to = vineTowards(match, player, { ...partWay(player.at, goal, fullLeap * length), z });
      const left = to && markersOn(match, player, to);
      const marker = left && left.length < markers.length && markers.find((one) => !left.includes(one));
      if (!to || !marker) continue;
      ways.push({ way, to, marker });
      break;
    }
  }
  return ways;
}
