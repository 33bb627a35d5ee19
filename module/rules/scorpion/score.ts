import { LIMITS } from "../limits";
import { Refusal } from "../refusal";
import { leader, otherTeam, type Team } from "../team";
import { currentInning, isStanding, type Circle, type Inning } from "./circle";
import type { CircleEvent } from "./events";

/** S19. A score cannot fall below 0, so this returns the change that was really made. */
export function award(circle: Circle, team: Team, points: number): number {
  const change = Math.max(0, circle.score[team] + points) - circle.score[team];
  circle.score[team] += change;
  currentInning(circle).points[team] += change;
  return change;
}

/** S20, S23 */
export function endInning(circle: Circle, end: NonNullable<Inning["end"]>, events: CircleEvent[]): void {
  currentInning(circle).end = end;
  circle.burning = null;
  events.push({ type: "inningEnded", inning: circle.innings.length, score: [...circle.score] });
  if (circle.innings.length < circle.agreedInnings) return;
  const winner = leader(circle.score);
  if (winner !== null) return endMatch(circle, winner, false, events);
  circle.phase = "level";
  events.push({ type: "level", score: [...circle.score] });
}

/** S21. Call it whenever one of the team goes down. */
export function checkDefault(circle: Circle, team: Team, events: CircleEvent[]): void {
  if (circle.phase === "over" || circle.seats.some((player) => player.team === team && isStanding(player))) return;
  endMatch(circle, otherTeam(team), true, events);
}

/** S23 */
export function callDraw(circle: Circle, events: CircleEvent[]): void {
  if (circle.phase !== "level") throw new Refusal("notLevel");
  endMatch(circle, null, false, events);
}

/** S23 */
export function oneMoreScorpion(circle: Circle, events: CircleEvent[]): void {
  if (circle.phase !== "level") throw new Refusal("notLevel");
  if (circle.agreedInnings >= LIMITS.innings) throw new Refusal("badInnings", { limit: LIMITS.innings });
  circle.agreedInnings += 1;
  circle.phase = "playing";
  events.push({ type: "oneMore" });
}

function endMatch(circle: Circle, winner: Team | null, byDefault: boolean, events: CircleEvent[]): void {
  circle.phase = "over";
  circle.burning = null;
  circle.winner = winner;
  circle.byDefault = byDefault;
  events.push({ type: "ended", winner, byDefault, score: [...circle.score] });
}
