import { isSteepDive, totalsOf, type Envelope, type FlightProblem } from "../../../rules/aerial/flight/check";
import { planOf, spentBy, type DraftPlan } from "../../../rules/aerial/flight/draft";
import { envelopeOf, type Airspace } from "../../../rules/aerial/flight/envelope";
import { flightBy, problemsWith } from "../../../rules/aerial/flight/fly";
import { endOf, profilesOf, remainingAfter, trace, type Remaining } from "../../../rules/aerial/flight/path";
import { altitudeOf, isAirborne, type Flier } from "../../../rules/aerial/sky/flier";
import { surfaceOf, type Leg, type Plan } from "../../../rules/aerial/sky/sky";
import { distance3d, EPSILON, type Pose, type Corner } from "../../../rules/aerial/sky/space";
import { clamp } from "../../../rules/numbers";

/** A draft, with all that the planner shows of it. */
export interface Sketch {
  air: Airspace;
  flier: Flier;
  draft: DraftPlan;
  envelope: Envelope;
  plan: Plan;
  problems: FlightProblem[];
  /** This round's earlier moves, and the draft. */
  spent: Leg[];
  left: Remaining;
  path: Corner[];
  /** Where the next click carries on from. */
  tip: Pose;
  /** Above the ground, at the end. */
  height: number;
  /** The lowest `rise` there can be: down to the ground or the obstacle under the end of the path. */
  lowest: number;
  ending: "crash" | "landing" | null;
}

/** A draft as an even slope, unless an obstacle is in the way of that and not of an early climb or a late descent. */
function planClearOf(air: Airspace, flier: Flier, draft: DraftPlan, envelope: Envelope): Plan {
  const even = planOf(draft, envelope);
  if (!air.sky.obstacles?.length) return even;
  const end = endOf(trace(flier, even.legs)).position;
  const arrives = (legs: Leg[]): boolean => distance3d(endOf(flightBy(air, flier, legs).path).position, end) < EPSILON;
  return { ...even, legs: profilesOf(even.legs, envelope).find(arrives) ?? even.legs };
}

export function sketchOf(air: Airspace, flier: Flier, draft: DraftPlan): Sketch {
  const envelope = envelopeOf(air, flier, draft.bombingRun);
  const plan = planClearOf(air, flier, draft, envelope);
  const flown = air.sky.tracks[flier.id]?.legs ?? [];
  const spent = [...flown, ...spentBy(draft)];
  const tip = endOf(trace(flier, draft.legs));
  const highest = { ...tip.position, z: tip.position.z + Math.max(0, draft.rise) };
  const flight = flightBy(air, flier, plan.legs);
  const path = flight.stoppedBy ? trace(flier, plan.legs) : flight.path;
  const end = { ...flier, ...endOf(path) };
  const comesDown = !flight.stoppedBy && !isAirborne(air.sky, end) && (draft.rise !== 0 || isAirborne(air.sky, flier));
  const totals = totalsOf(spent);
  const isSteep = isSteepDive(envelope.speed, totals);
  const left = remainingAfter(envelope, spent);
  // A climb flies on as far as it needs only while no path is drawn. After that it has to fit the path (A6).
  const fitsPath = draft.legs.length > 0 ? totals.forward * (envelope.climbRatio ?? 1) - totals.climb : Infinity;
  return {
    air,
    flier,
    draft,
    envelope,
    plan,
    spent,
    height: altitudeOf(air.sky, end),
    lowest: surfaceOf(air.sky, { ...flier, position: highest }) - flier.position.z,
    problems: problemsWith(air, flier, plan),
    left: { ...left, climb: clamp(fitsPath, 0, left.climb) },
    path,
    tip,
    ending: comesDown ? (isSteep ? "crash" : "landing") : null,
  };
}

/** Whether something in the draft breaks a rule, as against something that is still to be done, such as a descent. */
export const breaksRule = ({ problems }: Sketch): boolean => problems.some(({ leg }) => leg !== null);

/** The sketch up to its first illegal leg. A climb that is too steep does not count, since a longer path mends it. */
export function beforeFault(sketch: Sketch): Sketch {
  const { air, flier, draft, problems } = sketch;
  const first = problems.find(({ leg, fault }) => leg !== null && fault !== "climbTooSteep")?.leg ?? Infinity;
  return first < draft.legs.length ? sketchOf(air, flier, { ...draft, legs: draft.legs.slice(0, first) }) : sketch;
}
