import { sum } from "../../lists";
import type { Leg, Plan } from "../sky/sky";
import { bearing, flatDistance, EPSILON, turnBetween, type Flat, type Pose } from "../sky/space";
import { routeTo } from "./autopilot";
import { totalsOf, type Envelope } from "./check";
import { endOf, remainingAfter, trace } from "./path";

/** A plan in the making: a path over the map, and one change of altitude for the whole of it. */
export interface DraftPlan {
  /** Level legs: the change of altitude is in `rise`. */
  legs: Leg[];
  rise: number;
  bombingRun: boolean;
}

export const draftOf = ({ legs, bombingRun }: Plan): DraftPlan => ({
  legs: legs.filter(({ turn, forward }) => turn !== 0 || forward > 0).map((leg) => ({ ...leg, climb: 0 })),
  rise: sum(legs.map(({ climb }) => climb)),
  bombingRun,
});

/** Spreads the change of altitude along the path. A climb with no path flies straight on as far as it has to (A6). */
export function planOf({ legs, rise, bombingRun }: DraftPlan, { climbRatio = 1 }: Envelope): Plan {
  const length = totalsOf(legs).forward;
  if (length > 0) return { legs: legs.map((leg) => ({ ...leg, climb: (rise * leg.forward) / length })), bombingRun };
  const forward = rise > 0 && climbRatio > 0 ? rise / climbRatio : 0;
  return { legs: rise === 0 ? [] : [{ turn: 0, forward, climb: rise }], bombingRun };
}

/** A draft as the legs that it has used up. */
export const spentBy = ({ legs, rise }: DraftPlan): Leg[] => [{ turn: 0, forward: 0, climb: rise }, ...legs];

/**
 * The legs that a click on a spot adds: one straight leg, or a banked curve where that would turn too hard or too soon.
 * Out of reach, it is the straight leg, illegal as it is. Within `forgiven` feet of a legal leg, a click means that leg.
 */
export function legsTo(flier: Envelope, spent: readonly Leg[], from: Pose, spot: Flat, forgiven: number): Leg[] {
  const left = remainingAfter(flier, spent);
  const length = flatDistance(from.position, spot);
  const exact = turnBetween(from.heading, bearing(from.position, spot));
  const forward =
    length > left.forward && length - left.forward <= forgiven && left.forward > 0 ? left.forward : length;
  const isNear = (turn: number): boolean => Math.abs(((exact - turn) * Math.PI) / 180) * length <= forgiven;
  const tooWide = Math.abs(exact) > left.maxTurn;
  const hardest = left.maxTurn * Math.sign(exact);
  const turn = isNear(0) ? 0 : tooWide && isNear(hardest) ? hardest : exact;
  const direct = [{ turn, forward, climb: 0 }];
  if (turn === 0 || (Math.abs(turn) <= left.maxTurn && left.untilTurn < EPSILON)) return direct;

  const { maxTurn, turnSpacing } = flier;
  const rest = {
    speed: left.forward,
    turns: left.turns,
    maxTurn,
    turnSpacing,
    sinceLastTurn: turnSpacing - left.untilTurn,
  };
  const route = routeTo(rest, from, spot);
  return route.length > 0 && flatDistance(endOf(trace(from, route)).position, spot) <= forgiven ? route : direct;
}
