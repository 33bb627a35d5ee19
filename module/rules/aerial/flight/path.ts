import { at } from "../../lists";
import { roomAhead } from "../sky/edge";
import { firstCollision, SHORT_OF_WALL, type Obstacle } from "../sky/obstacles";
import { clamp } from "../../numbers";
import type { Leg } from "../sky/sky";
import {
  ahead,
  bearing,
  compass,
  distance3d,
  flatDistance,
  interpolate,
  poseAt,
  EPSILON,
  turnBetween,
  type Point3,
  type Pose,
  type Corner,
} from "../sky/space";
import {
  isSteepDive,
  mayTurnBack,
  SHALLOW_DIVE,
  STEEP_DIVE,
  STEEP_DIVE_FORWARD,
  totalsOf,
  withoutFacing,
  type Envelope,
} from "./check";

/** The corners of a flight, from its start. It ends where it meets the ground (A7). */
export function trace(start: Pose, legs: readonly Leg[], ground = -Infinity): Corner[] {
  let corner: Corner = { ...start.position, heading: start.heading };
  const path = [corner];
  for (const { turn, forward, climb } of legs) {
    const heading = compass(corner.heading + turn);
    const height = Math.max(0, corner.z - ground);
    const lands = climb < 0 && -climb >= height - EPSILON;
    const share = lands ? Math.min(1, height / -climb) : 1;
    corner = { ...ahead(corner, heading, forward * share, lands ? -height : climb), heading };
    path.push(corner);
    if (lands) break;
  }
  return path;
}

export const endOf = (path: readonly Corner[]): Pose => poseAt(at(path, path.length - 1));

/** A token sits on whole pixels, so a drag may stray this many feet from the line that was meant. */
const STRAY = 0.25;
const RADIANS = Math.PI / 180;

/** As much of a plan as can be flown. */
export interface Flight {
  legs: Leg[];
  path: Corner[];
  /** What cut the last of the legs short, if that was not a landing. */
  stoppedBy: "edge" | Obstacle | null;
}

/** Ends a plan where it meets the ground (A7), an obstacle or the edge of the map (A32). */
export function flightOf(
  start: Pose,
  plan: readonly Leg[],
  ground: number,
  { bounds, obstacles }: Pick<Envelope, "bounds" | "obstacles">,
): Flight {
  const path = trace(start, plan, ground);
  const legs: Leg[] = [];
  for (const [index, to] of path.slice(1).entries()) {
    const [leg, from] = [at(plan, index), at(path, index)];
    const length = flatDistance(from, to);
    const room = roomAhead(bounds, { position: from, heading: bearing(from, to) });
    const toEdge = length > room + STRAY ? room / length : Infinity;
    const collision = firstCollision(obstacles, from, to);
    const stop = (share: number, stoppedBy: Flight["stoppedBy"]): Flight => {
      const end = { ...to, ...interpolate(from, to, share) };
      const climb = stoppedBy ? end.z - from.z : leg.climb;
      legs.push({ ...leg, forward: length * share * Math.sign(leg.forward), climb });
      return { legs, path: [...path.slice(0, index + 1), end], stoppedBy };
    };
    if (collision && collision.share < toEdge) {
      const { share, onTop, obstacle } = collision;
      return onTop ? stop(share, null) : stop(Math.max(0, share - SHORT_OF_WALL / distance3d(from, to)), obstacle);
    }
    if (toEdge < 1) return stop(toEdge, "edge");
    // A leg that lands keeps its whole descent, which shows whether it was a steep dive.
    legs.push(length < leg.forward - EPSILON ? { ...leg, forward: length } : leg);
  }
  return { legs, path, stoppedBy: null };
}

/**
 * The ways to fly a path whose change of altitude is spread evenly along it: as it is, and with the climb made first or
 * the descent left until last, which may clear an obstacle that the even slope meets.
 */
export function profilesOf(legs: Leg[], { climbRatio = 1 }: Envelope): Leg[][] {
  const { forward, climb, descent } = totalsOf(legs);
  if (forward === 0 || climb + descent === 0) return [legs];
  if (descent > 0)
    return [legs, [...legs.map((leg) => ({ ...leg, climb: 0 })), { turn: 0, forward: 0, climb: -descent }]];
  const slope = Math.max(climbRatio, climb / forward);
  let owed = climb;
  const early = legs.flatMap((leg) => {
    const rise = Math.min(owed, leg.forward * slope);
    const level = leg.forward - rise / slope;
    owed -= rise;
    if (rise < EPSILON || level < EPSILON) return { ...leg, climb: rise };
    return [
      { ...leg, forward: rise / slope, climb: rise },
      { turn: 0, forward: level, climb: 0 },
    ];
  });
  return [legs, early];
}

/** A length that overshoots a whole number of cells by half a cell at most is cut back to them. */
function wholeCells(length: number, cell: number): number {
  const excess = length % cell;
  return length > cell && excess < cell / 2 + STRAY ? length - excess : length;
}

/**
 * The legs of a drag through some points, on a map whose cells are `cell` feet wide. A dropped token snaps to the grid,
 * which a flier's line of flight seldom follows, and a rider snaps to other points than the mount. So a point stands for
 * the whole cell around it, and a leg goes straight on, or turns no harder than it may, if that passes through the cell.
 */
export function legsThrough(start: Pose, points: readonly Point3[], maxTurn: number, cell = 0): Leg[] {
  let { position, heading } = start;
  return points.map((point) => {
    const length = flatDistance(position, point);
    const exact = length < STRAY ? 0 : turnBetween(heading, bearing(position, point));
    const offBy = (turn: number): number => Math.abs(exact - turn) * RADIANS;
    const halfCellAcross = (turn: number): number =>
      (cell / 2) * (Math.abs(Math.sin((heading + turn) * RADIANS)) + Math.abs(Math.cos((heading + turn) * RADIANS)));
    const met = [0, maxTurn, -maxTurn].find((turn) => offBy(turn) * length < STRAY);
    const eased = [0, clamp(exact, -maxTurn, maxTurn)].find(
      (turn) => offBy(turn) < Math.PI / 3 && Math.sin(offBy(turn)) * length < halfCellAcross(turn) + STRAY,
    );
    // A step of one cell to the side is a turn, although on a diagonal the line of flight touches that cell.
    const turn = (length > cell - STRAY ? met : undefined) ?? eased ?? exact;
    const along = Math.cos(offBy(turn)) * length;
    const isEased = offBy(turn) * length >= STRAY;
    const forward = Math.round((isEased ? wholeCells(along, cell) : length) * 2) / 2;
    const climb = point.z - position.z;
    heading += turn;
    position = isEased ? ahead(position, heading, forward, climb) : point;
    return { turn, forward, climb };
  });
}

/** What a flier has left after some legs. */
export interface Remaining {
  forward: number;
  turns: number;
  /** Feet to fly before the next turn. */
  untilTurn: number;
  /** The widest that the next turn may be. */
  maxTurn: number;
  /** The most that it could still climb, flying on as far as that needs. */
  climb: number;
  descent: number;
}

export function remainingAfter(flier: Envelope, legs: readonly Leg[]): Remaining {
  const { speed, climbRatio = 1, height = Infinity } = flier;
  const totals = totalsOf(withoutFacing(flier, legs), flier.sinceLastTurn);
  const steep = isSteepDive(speed, totals);
  const forward = (steep ? speed * STEEP_DIVE_FORWARD : speed - totals.climb) - totals.forward;
  const mayClimb = !steep && !flier.noClimbing && !flier.mustLand;
  const mayPlunge = totals.turns + totals.climb === 0 && totals.forward <= speed * STEEP_DIVE_FORWARD + EPSILON;
  const facesAnyWay = flier.standing === true && totals.forward < EPSILON;
  const turnsBack = facesAnyWay || mayTurnBack(flier, totals);
  const deepest = speed * (mayPlunge ? STEEP_DIVE : SHALLOW_DIVE);
  return {
    forward: Math.max(0, forward),
    turns: Math.max(Number(facesAnyWay), steep || flier.bombingRun ? 0 : flier.turns - totals.turns),
    untilTurn: turnsBack ? 0 : Math.max(0, flier.turnSpacing - totals.sinceLastTurn),
    maxTurn: turnsBack ? 180 : flier.maxTurn,
    climb: mayClimb ? Math.max(0, Math.min(forward, (speed * climbRatio) / (1 + climbRatio) - totals.climb)) : 0,
    descent: Math.max(0, Math.min(deepest, height + totals.climb) - totals.descent),
  };
}

/** The flights that are tried on each side: enough that the gap behind a tower has sharp edges. */
const RAYS = 90;

/** The outline of where the rest of the round's flight can end, in level flight. */
export function reachOutline(flier: Envelope, legs: readonly Leg[], from: Pose): Point3[] {
  const { forward, turns, untilTurn, maxTurn } = remainingAfter(flier, legs);
  /** Turns as early and as hard as it may until it has come round by `angle`, then flies straight on. */
  const bank = (angle: number): Corner[] => {
    const flight: Leg[] = [{ turn: 0, forward: Math.min(untilTurn, forward), climb: 0 }];
    let left = forward - untilTurn;
    let owed = Math.abs(angle);
    for (let turn = 1; turn <= turns && owed > 0 && left > 0; turn++) {
      const degrees = Math.min(owed, turn === 1 ? maxTurn : flier.maxTurn);
      const length = Math.min(left, flier.turnSpacing);
      flight.push({ turn: degrees * Math.sign(angle), forward: length, climb: 0 });
      owed -= degrees;
      left -= length;
    }
    flight.push({ turn: 0, forward: Math.max(0, left), climb: 0 });
    return flightOf(from, flight, -Infinity, flier).path;
  };
  const widest = Math.min(180, turns * maxTurn);
  const rim = Array.from({ length: 2 * RAYS + 1 }, (_, step) => endOf(bank((step / RAYS - 1) * widest)).position);
  return [...bank(-widest), ...rim, ...bank(widest).reverse()];
}
