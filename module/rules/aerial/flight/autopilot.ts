import { clamp } from "../../numbers";
import { roomAhead } from "../sky/edge";
import type { Leg } from "../sky/sky";
import { ahead, bearing, flatDistance, EPSILON, turnBetween, type Flat, type Point3, type Pose } from "../sky/space";
import { descentOwed, SHALLOW_DIVE, STALL, STEEP_DIVE, STEEP_DIVE_FORWARD, type Envelope } from "./check";
import { endOf, remainingAfter, trace } from "./path";

export const MANOEUVRES = ["intercept", "pursue", "flee", "circle", "hold"] as const;
export type Manoeuvre = (typeof MANOEUVRES)[number];

export const needsFoe = (manoeuvre: Manoeuvre): boolean => manoeuvre !== "circle" && manoeuvre !== "hold";

/** What anyone can see of a flier. It leaves out plans, so that an NPC cannot use a player's hidden one. */
export interface Sighting extends Pose {
  width: number;
  /** The feet that it is expected to fly this round. */
  pace: number;
}

/** An automatic plan keeps this far above the ground unless the flier must land. */
const CLEARANCE = 5;
/** An attacker closes to this gap between edges, which is well within reach (A10). */
const CLOSE = 5;
/** A smaller error of heading is not worth one of the round's turns. */
const ALIGNED = 1;
/** A foe whose heading is within this many degrees of a flier is taken to be coming for it. */
const ONCOMING = 45;
/** Turning on the spot is legal with no spacing, but a plan still has to get somewhere. */
const SHORTEST_LEG = 5;
const MOST_LEGS = 24;

interface Course {
  /** The turn wanted from a pose, and how far it is worth flying on from there. */
  steer(pose: Pose): { turn: number; distance: number };
  climb: number;
}

const wholeSteps = (feet: number, step = 5): number => Math.trunc(feet / step + Math.sign(feet) * 1e-9) * step;

/** Flies as near to a course as the envelope allows, so that the result is legal whatever is asked. */
function follow(flier: Envelope, start: Pose, course: Course): Leg[] {
  const { speed, climbRatio = 1, height = Infinity } = flier;
  const owed = descentOwed(flier);
  const deepest = Math.min(speed * SHALLOW_DIVE, Math.max(0, height - CLEARANCE));
  const climb =
    owed > 0 ? -owed : wholeSteps(clamp(course.climb, -deepest, remainingAfter(flier, []).climb), flier.step);
  const most = speed - Math.max(0, climb);
  const least = Math.max(climb > 0 ? climb / climbRatio : 0, flier.stalls && climb > -1 ? speed * STALL : 0);

  const legs: Leg[] = [];
  let flown = 0;
  while (legs.length < MOST_LEGS && flown < most - EPSILON) {
    const left = remainingAfter(flier, legs);
    const pose = endOf(trace(start, legs));
    const wanted = course.steer(pose);
    if (wanted.distance < 1) break;
    const mayTurn = left.turns > 0 && left.untilTurn === 0 && Math.abs(wanted.turn) > ALIGNED;
    const turn = mayTurn ? clamp(wanted.turn, -left.maxTurn, left.maxTurn) : 0;
    const error = Math.abs(wanted.turn - turn);
    const turnsAgain = error > ALIGNED && left.turns > Number(mayTurn);
    const toNextTurn = Math.max(SHORTEST_LEG, mayTurn ? flier.turnSpacing : left.untilTurn);
    // With no turn to come, it flies on only while that brings it nearer.
    const useful = error < 90 ? wanted.distance * Math.cos((error * Math.PI) / 180) : toNextTurn;
    const room = roomAhead(flier.bounds, { ...pose, heading: pose.heading + turn });
    const forward = Math.min(most - flown, turnsAgain ? toNextTurn : useful, room);
    legs.push({ turn, forward, climb: 0 });
    flown += forward;
    if (!turnsAgain || forward === room) break;
  }
  const further = Math.min(least - flown, roomAhead(flier.bounds, endOf(trace(start, legs))));
  if (further > 0) legs.push({ turn: 0, forward: further, climb: 0 });
  const length = flown + Math.max(0, further);
  const rise = length < least - EPSILON / 10 ? riseAtEdge(flier, climb, length) : climb;
  if (length > 0) return legs.map((leg) => ({ ...leg, climb: (rise * leg.forward) / length }));
  return rise === 0 ? legs : [...legs, { turn: 0, forward: 0, climb: rise }];
}

/** A flight that the edge of the map cuts short pays for less of a climb, and one that would stall descends instead. */
function riseAtEdge(flier: Envelope, climb: number, length: number): number {
  const { speed, climbRatio = 1, height = Infinity, step = 5 } = flier;
  if (flier.stalls && length < speed * STALL) return -Math.min(step, height, speed * SHALLOW_DIVE);
  return Math.min(climb, wholeSteps(length * climbRatio, step));
}

const towards =
  (goal: Flat, stopShort: number): Course["steer"] =>
  ({ position, heading }) => ({
    turn: turnBetween(heading, bearing(position, goal)),
    distance: flatDistance(position, goal) - stopShort,
  });

/** Level flight to a spot, or as near as the envelope allows. */
export const routeTo = (flier: Envelope, start: Pose, goal: Flat): Leg[] =>
  follow(flier, start, { climb: 0, steer: towards(goal, 0) });

function approach(flier: Envelope, start: Pose, aim: Point3, stopShort: number): Leg[] {
  const { speed, height = Infinity, bounds } = flier;
  // The foe cannot leave the map either, whatever its course and pace.
  const within = (axis: keyof Flat): number =>
    bounds ? clamp(aim[axis], bounds[0][axis], bounds[1][axis]) : aim[axis];
  const goal = { x: within("x"), y: within("y"), z: aim.z };
  const rise = goal.z - start.position.z;
  const gap = Math.max(0, flatDistance(start.position, goal) - stopShort);
  const plunge = wholeSteps(Math.min(-rise, speed * STEEP_DIVE, height - CLEARANCE), flier.step);
  if (plunge > speed * SHALLOW_DIVE && gap <= speed * STEEP_DIVE_FORWARD) {
    return [{ turn: 0, forward: 0, climb: -plunge }];
  }
  return follow(flier, start, {
    // A climb is paid for in distance, so it is spread over the rounds that the approach will take.
    climb: rise > 0 ? Math.min(rise, (speed * rise) / (gap + rise)) : rise,
    steer: towards(goal, stopShort),
  });
}

/** Where the foe will be. One that is coming this way is met halfway, or each would leave the other to close the gap. */
function meetingWith(foe: Sighting, self: Sighting, beside: number): Point3 {
  const off = turnBetween(foe.heading, bearing(foe.position, self.position));
  const halfway = Math.max(0, flatDistance(foe.position, self.position) - beside) / 2;
  return ahead(foe.position, foe.heading, Math.abs(off) <= ONCOMING ? Math.min(foe.pace, halfway) : foe.pace);
}

/** Straight away from a foe, or where the edge of the map is in the way, the heading that ends furthest from it. */
function escapeFrom(foe: Point3, { speed, bounds }: Envelope, position: Point3): number {
  const away = bearing(foe, position);
  const gapAfter = (heading: number): number =>
    flatDistance(foe, ahead(position, heading, Math.min(speed, roomAhead(bounds, { position, heading }))));
  const headings = Array.from({ length: 24 }, (_, step) => away + step * 15);
  return headings.reduce((best, heading) => (gapAfter(heading) > gapAfter(best) + EPSILON ? heading : best));
}

/** A legal flight for the round. Without a foe, the manoeuvres that need one hold course. */
export function autoPlan(manoeuvre: Manoeuvre, flier: Envelope, self: Sighting, foe: Sighting | null): Leg[] {
  const level = (steer: Course["steer"]): Leg[] => follow(flier, self, { climb: 0, steer });
  if (manoeuvre === "circle") {
    const side = foe && turnBetween(self.heading, bearing(self.position, foe.position)) < 0 ? -1 : 1;
    const room = (way: number): number =>
      Math.min(flier.speed, roomAhead(flier.bounds, { ...self, heading: self.heading + 90 * way }));
    const turn = 180 * (room(side) < room(-side) ? -side : side);
    return level(() => ({ turn, distance: Infinity }));
  }
  if (manoeuvre === "hold" || !foe) return level(() => ({ turn: 0, distance: self.pace }));
  if (manoeuvre === "flee") {
    const away = escapeFrom(foe.position, flier, self.position);
    return level(({ heading }) => ({ turn: turnBetween(heading, away), distance: Infinity }));
  }
  const beside = (self.width + foe.width) / 2 + CLOSE;
  if (manoeuvre === "pursue") return approach(flier, self, ahead(foe.position, foe.heading, foe.pace - beside), 0);
  return approach(flier, self, meetingWith(foe, self, beside), beside);
}
