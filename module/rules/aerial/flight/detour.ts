// A32. An automatic plan that would meet an obstacle is replaced by the best of many other flights that are clear.
import { firstCollision, isOnFootprint, obstaclesNear, obstacleUnderfoot, shouldersOf } from "../sky/obstacles";
import { isWithin } from "../sky/edge";
import type { Leg } from "../sky/sky";
import { ahead, bearing, distance3d, flatDistance, turnBetween, type Point3, type Pose } from "../sky/space";
import { descentOwed, flightProblems, totalsOf, type Envelope } from "./check";
import { CLEARANCE, follow, riseAtEdge, towards, type Course } from "./follow";
import { endOf, flightOf, profilesOf, trace } from "./path";

/** What a manoeuvre is trying to do. */
export interface Intent {
  /** The ways of steering that serve it, the plainest first. */
  steers: Course["steer"][];
  /** It keeps its heading and its height, and can only stop short. */
  holds?: boolean;
  /** How bad it is to end at a point after flying so far. */
  cost(end: Point3, forward: number): number;
}

const HEADINGS = Array.from({ length: 12 }, (_, step) => step * 30);

/** A foot of climb takes a foot of forward flight as well, which beside a wall may lead nowhere. */
const CLIMB_COST = 3;

/** The feet that are still to be flown to a goal, over or round the first obstacle in the way. */
export function distanceToGo({ obstacles, bounds }: Envelope, from: Point3, goal: Point3): number {
  const straight = distance3d(from, goal);
  const obstacle = firstCollision(obstacles, from, goal)?.obstacle;
  if (!obstacle) return straight;
  const over = straight + CLIMB_COST * Math.max(0, obstacle.top - from.z);
  const round = (isOnFootprint(obstacle, goal) ? [] : shouldersOf(obstacle, from, goal))
    .filter((corner) => isWithin(bounds, corner))
    .map((corner) => Math.hypot(flatDistance(from, corner) + flatDistance(corner, goal), goal.z - from.z));
  return Math.min(over, ...round);
}

/** Makes for a goal, by way of the left or the right shoulder of whatever hides it. */
export const waysRound = ({ obstacles }: Envelope, goal: Point3, stopShort: number, width: number): Course["steer"][] =>
  ([0, 1] as const).map((side) => (pose) => {
    const { position } = pose;
    const obstacle = firstCollision(obstacles, position, { ...goal, z: position.z })?.obstacle;
    if (!obstacle) return towards(goal, stopShort)(pose);
    const shoulder = { ...shouldersOf(obstacle, position, goal)[side], z: 0 };
    const berth = ahead(shoulder, bearing(position, goal) + (side === 0 ? -90 : 90), width / 2);
    return { ...towards(berth, -width / 2)(pose), passes: true };
  });

/** Whether a flight is legal, meets nothing, and stays in the air unless the flier must land. */
function isClear(flier: Envelope, start: Pose, legs: readonly Leg[]): boolean {
  const { path, stoppedBy } = flightOf(start, legs, -Infinity, flier);
  const lands = !flier.standing && obstacleUnderfoot(flier.obstacles, endOf(path).position) !== undefined;
  const isCutShort = distance3d(endOf(path).position, endOf(trace(start, legs)).position) > 0;
  return !stoppedBy && (flier.mustLand === true || !(lands || isCutShort)) && flightProblems(flier, legs).length === 0;
}

/** The `direct` flight if nothing is in its way, or else the clear one that serves the intent best. */
export function avoidObstacles(
  envelope: Envelope,
  self: Pose & { width: number },
  direct: Leg[],
  intent: Intent,
): Leg[] {
  const { position } = self;
  // Those that it could reach in this round or the next.
  const obstacles = obstaclesNear(envelope.obstacles, position, 2 * envelope.speed + self.width);
  const flier = { ...envelope, obstacles };
  const { step = 5 } = flier;
  const tops = obstacles.map(({ top }) => top + CLEARANCE - position.z).filter((rise) => rise > 0);
  const { climb, descent } = totalsOf(direct);
  const climbs = intent.holds
    ? [0]
    : new Set([climb - descent, 0, ...tops.map((rise) => Math.ceil(rise / step) * step)]);
  const straightOn = (heading: number): Course["steer"] => {
    return (pose) => ({ turn: turnBetween(pose.heading, self.heading + heading), distance: Infinity });
  };
  const steers = intent.holds ? intent.steers : [...intent.steers, ...HEADINGS.map(straightOn)];
  const reachable = new Set([...climbs].map((rise) => Math.min(rise, flier.speed)));
  const flights = [...reachable].flatMap((rise) =>
    steers.flatMap((steer) =>
      [undefined, self.width / 2].map((margin) => follow(flier, self, { steer, climb: rise, margin })),
    ),
  );
  const ranked = [direct, ...flights]
    .map((legs) => ({ legs, cost: intent.cost(endOf(trace(self, legs)).position, totalsOf(legs).forward) }))
    .sort((better, worse) => better.cost - worse.cost);
  for (const { legs } of ranked) {
    const clear = profilesOf(legs, flier).find((profile) => isClear(flier, self, profile));
    if (clear) return clear;
  }
  // With nowhere to go it stays where it is, and sinks if the rules say that it must.
  const rise = Math.min(-descentOwed(flier), riseAtEdge(flier, 0, 0));
  return rise < 0 ? [{ turn: 0, forward: 0, climb: rise }] : [];
}

/** Whether a flight needs no detour. */
export const isUnhindered = (flier: Envelope, start: Pose, legs: readonly Leg[], goal?: Point3): boolean =>
  !flier.obstacles?.length ||
  (isClear(flier, start, legs) && !(goal && firstCollision(flier.obstacles, endOf(trace(start, legs)).position, goal)));
