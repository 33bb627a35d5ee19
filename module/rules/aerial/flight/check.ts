import * as v from "valibot";
import { describeIssue } from "../../invalid";
import { LIMITS } from "../../limits";
import { Refusal } from "../../refusal";
import type { Bounds } from "../sky/edge";
import type { Obstacle } from "../sky/obstacles";
import type { Leg } from "../sky/sky";
import { EPSILON } from "../sky/space";

/** What one flier may do in a round, in feet and degrees. */
export interface Envelope {
  /** The speed after load and injuries, which the rules call S. */
  speed: number;
  turns: number;
  turnSpacing: number;
  maxTurn: number;
  /** Left out or null for a new flier, who may turn at once. */
  sinceLastTurn?: number | null;
  bombingRun?: boolean;
  /** Feet of climb for each foot forward; 1 unless the flier is clumsy. */
  climbRatio?: number;
  /** Above the ground. Left out, the ground is out of reach. */
  height?: number;
  noClimbing?: boolean;
  mustLand?: boolean;
  /** It cannot hover, and the GM uses the minimum speed. */
  stalls?: boolean;
  /** An automatic plan changes altitude by whole steps of so many feet (A1). */
  step?: number;
  /** Where its centre may be (A32). Left out, the map has no edge. */
  bounds?: Bounds;
  obstacles?: readonly Obstacle[];
  /** It takes off on any heading, and that is not one of its turns (A33). */
  standing?: boolean;
  /** The edge or an obstacle leaves it no room to turn as A8 says, so it may begin the round with one turn of any width. */
  cornered?: boolean;
}

/** These limits are fractions of the flier's speed, which the rules call S. */
export const SHALLOW_DIVE = 1 / 2;
export const STEEP_DIVE = 3 / 2;
export const STEEP_DIVE_FORWARD = 1 / 10;
export const STALL = 1 / 4;

/** Each fault that a flight can have, and the rule that it breaks. */
export const FAULTS = {
  backwards: "A3",
  tooFar: "A3",
  shallowDiveTooDeep: "A4",
  steepDiveTooDeep: "A5",
  turnInSteepDive: "A5",
  climbUnpaid: "A6",
  climbTooSteep: "A6",
  climbInSteepDive: "A7",
  tooManyTurns: "A8",
  turnTooSoon: "A8",
  turnTooWide: "A8",
  tooSlow: "A8",
  turnOnBombingRun: "A9",
  cannotClimb: "A15",
  mustLand: "A15",
  offTheMap: "A32",
  meetsObstacle: "A32",
  noWayOut: "A32",
} as const;
export type FlightFault = keyof typeof FAULTS;

export interface FlightProblem {
  fault: FlightFault;
  rule: (typeof FAULTS)[FlightFault];
  /** The index of the leg at which the flight goes wrong; null when the fault is something left undone. */
  leg: number | null;
  actual: number;
  limit: number;
  /** The name of the obstacle that is in the way. */
  obstacle?: string;
}

export interface Verdict {
  legal: boolean;
  problems: FlightProblem[];
}

/** Climb and descent are totalled apart (A7). */
export interface Totals {
  forward: number;
  climb: number;
  descent: number;
  turns: number;
  sinceLastTurn: number;
}

const isTurn = (leg: Leg): boolean => Math.abs(leg.turn) > EPSILON;

const withLeg = (before: Totals, leg: Leg): Totals => ({
  forward: before.forward + Math.abs(leg.forward),
  climb: before.climb + Math.max(0, leg.climb),
  descent: before.descent + Math.max(0, -leg.climb),
  turns: before.turns + Number(isTurn(leg)),
  sinceLastTurn: (isTurn(leg) ? 0 : before.sinceLastTurn) + leg.forward,
});

export const totalsOf = (legs: readonly Leg[], sinceLastTurn?: number | null): Totals =>
  legs.reduce(withLeg, { forward: 0, climb: 0, descent: 0, turns: 0, sinceLastTurn: sinceLastTurn ?? Infinity });

/** The legs without the turn by which a standing creature faces the way that it takes off (A33). */
export function withoutFacing({ standing }: Envelope, legs: readonly Leg[]): readonly Leg[] {
  if (!standing) return legs;
  const first = legs.findIndex(({ forward }) => forward > EPSILON);
  return legs.map((leg, index) => (first < 0 || index <= first ? { ...leg, turn: 0 } : leg));
}

export const isSteepDive = (speed: number, { descent }: Totals): boolean => descent > speed * SHALLOW_DIVE + EPSILON;

/** The feet that a flier who must land has to lose this round. */
export const descentOwed = ({ mustLand, speed, height = Infinity }: Envelope): number =>
  mustLand ? Math.min(speed * SHALLOW_DIVE, height) : 0;

export const mayTurnBack = ({ cornered = false }: Envelope, { turns, forward }: Totals): boolean =>
  cornered && turns === 0 && forward < EPSILON;

type Breach = [fault: FlightFault, actual: number, limit: number];

const over = (fault: FlightFault, actual: number, limit: number): Breach[] =>
  actual > limit + EPSILON ? [[fault, actual, limit]] : [];
const under = (fault: FlightFault, actual: number, limit: number): Breach[] =>
  actual < limit - EPSILON ? [[fault, actual, limit]] : [];

function legBreaches(flier: Envelope, before: Totals, leg: Leg): Breach[] {
  const backwards = under("backwards", leg.forward, 0);
  if (!isTurn(leg) || mayTurnBack(flier, before)) return backwards;
  return [
    ...backwards,
    ...over("turnTooWide", Math.abs(leg.turn), flier.maxTurn),
    ...under("turnTooSoon", before.sinceLastTurn, flier.turnSpacing),
  ];
}

function totalBreaches(flier: Envelope, totals: Totals): Breach[] {
  const { speed } = flier;
  const { forward, climb, descent, turns } = totals;
  const breaches = [
    ...(flier.bombingRun ? over("turnOnBombingRun", turns, 0) : over("tooManyTurns", turns, flier.turns)),
    ...(flier.noClimbing || flier.mustLand
      ? over("cannotClimb", climb, 0)
      : over("climbTooSteep", climb, forward * (flier.climbRatio ?? 1))),
    ...over(climb > 0 ? "climbUnpaid" : "tooFar", forward + climb, speed),
  ];
  if (!isSteepDive(speed, totals)) return breaches;
  // Too far forward for a steep dive, so it was meant as a shallow one.
  if (forward > speed * STEEP_DIVE_FORWARD + EPSILON) {
    return [...breaches, ["shallowDiveTooDeep", descent, speed * SHALLOW_DIVE]];
  }
  return [
    ...breaches,
    ...over("steepDiveTooDeep", descent, speed * STEEP_DIVE),
    ...over("turnInSteepDive", turns, 0),
    ...over("climbInSteepDive", climb, 0),
  ];
}

function omissions(flier: Envelope, { forward, descent }: Totals): Breach[] {
  const mayStall = flier.stalls && descent < EPSILON && flier.height !== 0;
  return [
    ...under("mustLand", descent, descentOwed(flier)),
    ...(mayStall ? under("tooSlow", forward, flier.speed * STALL) : []),
  ];
}

/** The rules that a flight breaks (A3 to A9), in the order of its legs. */
export function flightProblems(flier: Envelope, legs: readonly Leg[]): FlightProblem[] {
  const problem = ([fault, actual, limit]: Breach, leg: number | null): FlightProblem => ({
    fault,
    rule: FAULTS[fault],
    leg,
    actual,
    limit,
  });
  const ofLegs: FlightProblem[] = [];
  let ofTotals: FlightProblem[] = [];
  let totals = totalsOf([], flier.sinceLastTurn);
  for (const [index, leg] of withoutFacing(flier, legs).entries()) {
    ofLegs.push(...legBreaches(flier, totals, leg).map((breach) => problem(breach, index)));
    totals = withLeg(totals, leg);
    // A later leg can mend a total, as level flight does a steep climb. One that stays broken keeps its first leg.
    const earlier = ofTotals;
    ofTotals = totalBreaches(flier, totals).map((breach) =>
      problem(breach, earlier.find(({ fault }) => fault === breach[0])?.leg ?? index),
    );
  }
  return [
    ...[...ofLegs, ...ofTotals].sort((first, second) => Number(first.leg) - Number(second.leg)),
    ...omissions(flier, totals).map((breach) => problem(breach, null)),
  ];
}

const MOST_FEET = 1_000_000;

const finite = v.pipe(v.number(), v.finite());
const amount = v.pipe(finite, v.minValue(0));
const flag = v.optional(v.boolean());

const EnvelopeSchema = v.object({
  speed: amount,
  turns: amount,
  turnSpacing: amount,
  maxTurn: amount,
  sinceLastTurn: v.nullish(v.pipe(v.number(), v.minValue(0))),
  climbRatio: v.optional(amount),
  height: v.optional(amount),
  bombingRun: flag,
  noClimbing: flag,
  mustLand: flag,
  stalls: flag,
});

const feet = v.pipe(finite, v.minValue(-MOST_FEET), v.maxValue(MOST_FEET));
const LegsSchema = v.array(v.object({ turn: finite, forward: feet, climb: feet }));

function parse<T>(schema: v.GenericSchema<T>, name: string, value: unknown): T {
  const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
  if (success) return output;
  const field = [name, v.getDotPath(issues[0]) ?? []].flat().join(".");
  throw new Refusal("badFlight", { ...describeIssue(issues[0]), field });
}

/** Reads legs that came from outside, or refuses them. */
export function parseLegs(legs: unknown): Leg[] {
  if (Array.isArray(legs) && legs.length > LIMITS.pathLegs) {
    throw new Refusal("tooManyLegs", { limit: LIMITS.pathLegs });
  }
  return parse(LegsSchema, "legs", legs);
}

/** Judges one round's flight. Throws a Refusal if a figure is missing or is not a number. */
export function checkFlight(flier: Envelope, legs: readonly Leg[]): Verdict {
  const problems = flightProblems(parse(EnvelopeSchema, "flier", flier), parseLegs(legs));
  return { legal: problems.length === 0, problems };
}
