import { clamp } from "../../numbers";
import { roomAhead } from "../sky/edge";
import { obstacleAround, obstacleUnder } from "../sky/obstacles";
import type { Leg } from "../sky/sky";
import {
  ahead,
  bearing,
  distance3d,
  flatDistance,
  EPSILON,
  turnBetween,
  type Flat,
  type Point3,
  type Pose,
} from "../sky/space";
import { SHALLOW_DIVE, STEEP_DIVE, STEEP_DIVE_FORWARD, type Envelope } from "./check";
import { avoidObstacles, distanceToGo, isUnhindered, waysRound, type Intent } from "./detour";
import { CLEARANCE, follow, towards, wholeSteps, type Course } from "./follow";
import { endOf, trace } from "./path";

export const MANOEUVRES = ["intercept", "pursue", "flee", "circle", "hold"] as const;
export type Manoeuvre = (typeof MANOEUVRES)[number];

export const needsFoe = (manoeuvre: Manoeuvre): boolean => manoeuvre !== "circle" && manoeuvre !== "hold";

/** What anyone can see of a flier. It leaves out plans, so that an NPC cannot use a player's hidden one. */
export interface Sighting extends Pose {
  width: number;
  /** The feet that it is expected to fly this round. */
  pace: number;
}

/** An attacker closes to this gap between edges, which is well within reach (A10). */
const CLOSE = 5;
/** A foe whose heading is within this many degrees of a flier is taken to be coming for it. */
const ONCOMING = 45;

/** Level flight to a spot, or as near as the envelope allows. */
export const routeTo = (flier: Envelope, start: Pose, goal: Flat): Leg[] =>
  follow(flier, start, { climb: 0, steer: towards(goal, 0) });

function approach(flier: Envelope, self: Sighting, aim: Point3, stopShort: number): Leg[] {
  const { bounds, obstacles } = flier;
  // The foe cannot leave the map either, whatever its course and pace.
  const within = (axis: keyof Flat): number =>
    bounds ? clamp(aim[axis], bounds[0][axis], bounds[1][axis]) : aim[axis];
  const spot = { x: within("x"), y: within("y"), z: aim.z };
  const roof = obstacleAround(obstacles, spot) ?? obstacleUnder(obstacles, spot);
  const goal = { ...spot, z: Math.max(aim.z, (roof?.top ?? -Infinity) + CLEARANCE) };
  const direct = straightTo(flier, self, goal, stopShort);
  if (isUnhindered(flier, self, direct, goal)) return direct;
  return avoidObstacles(flier, self, direct, {
    steers: [towards(goal, stopShort), ...waysRound(flier, goal, stopShort, self.width)],
    cost: (end) => Math.abs(distanceToGo(flier, end, goal) - stopShort),
  });
}

function straightTo(flier: Envelope, start: Pose, goal: Point3, stopShort: number): Leg[] {
  const { speed, height = Infinity } = flier;
  const rise = goal.z - start.position.z;
  const gap = Math.max(0, flatDistance(start.position, goal) - stopShort);
  const plunge = wholeSteps(Math.min(-rise, speed * STEEP_DIVE, height - CLEARANCE), flier.step);
  if (plunge > speed * SHALLOW_DIVE && gap <= speed * STEEP_DIVE_FORWARD) {
    return [{ turn: 0, forward: 0, climb: -plunge }];
  }
  // However far off the foe is, one that is standing leaves the ground and does not run along it.
  const least = flier.standing ? (flier.step ?? CLEARANCE) : 0;
  return follow(flier, start, {
    // A climb is paid for in distance, so it is spread over the rounds that the approach will take.
    climb: rise > 0 ? Math.max(least, Math.min(rise, (speed * rise) / (gap + rise))) : rise,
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
  const level = (steer: Course["steer"], intent: Partial<Intent> = {}): Leg[] => {
    const direct = follow(flier, self, { climb: 0, steer });
    if (isUnhindered(flier, self, direct)) return direct;
    const meant = endOf(trace(self, direct)).position;
    const cost: Intent["cost"] = (end, forward) => distance3d(end, meant) - forward;
    return avoidObstacles(flier, self, direct, { steers: [steer], cost, ...intent });
  };
  if (manoeuvre === "circle") {
    const side = foe && turnBetween(self.heading, bearing(self.position, foe.position)) < 0 ? -1 : 1;
    const room = (way: number): number =>
      Math.min(flier.speed, roomAhead(flier.bounds, { ...self, heading: self.heading + 90 * way }));
    const turn = 180 * (room(side) < room(-side) ? -side : side);
    return level(() => ({ turn, distance: Infinity }));
  }
  if (manoeuvre === "hold" || !foe) return level(() => ({ turn: 0, distance: self.pace }), { holds: true });
  if (manoeuvre === "flee") {
    const away = escapeFrom(foe.position, flier, self.position);
    return level(({ heading }) => ({ turn: turnBetween(heading, away), distance: Infinity }), {
      cost: (end) => -distance3d(end, foe.position),
    });
  }
  const beside = (self.width + foe.width) / 2 + CLOSE;
  if (manoeuvre === "pursue") return approach(flier, self, ahead(foe.position, foe.heading, foe.pace - beside), 0);
  return approach(flier, self, meetingWith(foe, self, beside), beside);
}
