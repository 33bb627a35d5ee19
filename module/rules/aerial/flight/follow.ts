import { clamp } from "../../numbers";
import { roomAhead } from "../sky/edge";
import { clearAhead } from "../sky/obstacles";
import type { Leg } from "../sky/sky";
import { bearing, flatDistance, EPSILON, turnBetween, type Flat, type Pose } from "../sky/space";
import { descentOwed, SHALLOW_DIVE, STALL, type Envelope } from "./check";
import { endOf, remainingAfter, trace } from "./path";

/** An automatic plan keeps this far above the ground unless the flier must land. */
export const CLEARANCE = 5;
/** A smaller error of heading is not worth one of the round's turns. */
const ALIGNED = 1;
/** Turning on the spot is legal with no spacing, but a plan still has to get somewhere. */
const SHORTEST_LEG = 5;
const MOST_LEGS = 24;

export interface Course {
  /** The turn wanted from a pose, and how far it is worth flying on from there. `passes` if there is more to come after that. */
  steer(pose: Pose): { turn: number; distance: number; passes?: boolean };
  climb: number;
  /** It stops so many feet short of an obstacle at its own height. Left out, it takes no notice of them. */
  margin?: number;
}

export const wholeSteps = (feet: number, step = 5): number => Math.trunc(feet / step + Math.sign(feet) * 1e-9) * step;

/** Flies as near to a course as the envelope allows, so that the result is legal whatever is asked. */
export function follow(flier: Envelope, start: Pose, course: Course): Leg[] {
  const { speed, climbRatio = 1, height = Infinity } = flier;
  const owed = descentOwed(flier);
  const deepest = Math.min(speed * SHALLOW_DIVE, Math.max(0, height - CLEARANCE));
  const climb =
    owed > 0 ? -owed : wholeSteps(clamp(course.climb, -deepest, remainingAfter(flier, []).climb), flier.step);
  const most = speed - Math.max(0, climb);
  const least = Math.max(climb > 0 ? climb / climbRatio : 0, flier.stalls && climb > -1 ? speed * STALL : 0);

  const roomAt = (pose: Pose): number =>
    Math.min(
      roomAhead(flier.bounds, pose),
      course.margin === undefined ? Infinity : clearAhead(flier.obstacles, pose, 2 * speed, course.margin),
    );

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
    const room = roomAt({ ...pose, heading: pose.heading + turn });
    const forward = Math.min(most - flown, turnsAgain ? toNextTurn : useful, room);
    legs.push({ turn, forward, climb: 0 });
    flown += forward;
    if (!(turnsAgain || (wanted.passes && error <= ALIGNED)) || forward === room) break;
  }
  const further = Math.min(least - flown, roomAt(endOf(trace(start, legs))));
  if (further > 0) legs.push({ turn: 0, forward: further, climb: 0 });
  const length = flown + Math.max(0, further);
  const rise = length < least - EPSILON / 10 ? riseAtEdge(flier, climb, length) : climb;
  if (length > 0) return legs.map((leg) => ({ ...leg, climb: (rise * leg.forward) / length }));
  return rise === 0 ? legs : [...legs, { turn: 0, forward: 0, climb: rise }];
}

/** A flight that the edge of the map or an obstacle cuts short pays for less of a climb, and one that would stall descends instead. */
export function riseAtEdge(flier: Envelope, climb: number, length: number): number {
  const { speed, climbRatio = 1, height = Infinity, step = 5 } = flier;
  if (flier.stalls && length < speed * STALL) return -Math.min(step, height, speed * SHALLOW_DIVE);
  return Math.min(climb, wholeSteps(length * climbRatio, step));
}

export const towards =
  (goal: Flat, stopShort: number): Course["steer"] =>
  ({ position, heading }) => ({
    turn: turnBetween(heading, bearing(position, goal)),
    distance: flatDistance(position, goal) - stopShort,
  });
