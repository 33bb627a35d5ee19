import { Refusal } from "../../refusal";
import { carrierOf, dispositionOf } from "../combat/dogfight";
import { limitsOf } from "../combat/injuries";
import { isAirborne, isOut, type Flier } from "../sky/flier";
import { groundOf, type Plan } from "../sky/sky";
import { edgeDistance } from "../sky/space";
import { autoPlan, needsFoe, type Manoeuvre, type Sighting } from "./autopilot";
import { envelopeOf, hasWings, isPlayed, type Airspace } from "./envelope";
import { endOf, trace } from "./path";

type Ranked = Record<"rank" | "away", number>;
const isBetter = (one: Ranked, other: Ranked): boolean => (one.rank - other.rank || one.away - other.away) < 0;

/** The nearest creature still standing on another side: an enemy before a neutral, and one in the air before one below. */
export function nearestFoe(air: Airspace, flier: Flier): Flier | null {
  const side = dispositionOf(air, flier);
  let best = { foe: null as Flier | null, rank: Infinity, away: Infinity };
  for (const foe of Object.values(air.fliers)) {
    if (foe.mount || isOut(foe) || dispositionOf(air, foe) === side) continue;
    const next = { foe, rank: dispositionOf(air, foe) * side < 0 ? 0 : 2, away: edgeDistance(flier, foe) };
    // Whether it is in the air depends on every obstacle, so that is asked last.
    if (isBetter(next, best) && !isAirborne(air.sky, foe)) next.rank += 1;
    if (isBetter(next, best)) best = next;
  }
  return best.foe;
}

/** Of the standing NPCs among those in a fight, the ones that can take off and have an enemy in the air to go after. */
export function takingOff(air: Airspace, inFight: readonly string[]): Flier[] {
  const fighters = inFight
    .flatMap((id) => air.fliers[id] ?? [])
    .filter((flier) => flier.mount === null && !isOut(flier));
  const sidesAloft = new Set(
    fighters.flatMap((flier) => (hasWings(flier) && isAirborne(air.sky, flier) ? dispositionOf(air, flier) : [])),
  );
  return fighters.filter((flier) => {
    if (!hasWings(flier) || isAirborne(air.sky, flier) || isPlayed(air, flier)) return false;
    if (![...sidesAloft].some((side) => side * dispositionOf(air, flier) < 0)) return false;
    const { speed, noClimbing, mustLand } = envelopeOf(air, flier);
    return speed > 0 && !noClimbing && !mustLand && !limitsOf(flier.injuries, flier).withdraws;
  });
}

/** A flier is expected to keep last round's pace, and a new one to fly at half its speed. */
function sight(air: Airspace, flier: Flier): Sighting {
  const flying = hasWings(flier) && isAirborne(air.sky, flier);
  return { ...flier, pace: flying ? (air.sky.tracks[flier.id]?.pace ?? (flier.flySpeed ?? 0) / 2) : 0 };
}

/**
 * Two NPCs that each guess at the other's course can orbit for ever. So one of the two works out the flight that the
 * other would choose, and makes for its end.
 */
function foresee(air: Airspace, flier: Flier, foe: Flier): Sighting {
  const isNpcAloft = hasWings(foe) && isAirborne(air.sky, foe) && !isPlayed(air, foe);
  if (!isNpcAloft || foe.id > flier.id || nearestFoe(air, foe) !== flier) return sight(air, foe);
  return { ...foe, ...endOf(trace(foe, pilot(air, foe, null).legs, groundOf(air.sky, foe))), pace: 0 };
}

/** A legal plan. With no manoeuvre given, it flees if a wound makes it withdraw, intercepts a foe, or else circles. */
export function pilot(air: Airspace, flier: Flier, manoeuvre: Manoeuvre | null, target: Flier | null = null): Plan {
  const foe = target ? carrierOf(air, target) : nearestFoe(air, flier);
  if (manoeuvre && needsFoe(manoeuvre) && (!foe || foe === flier)) throw new Refusal("noQuarry", { name: flier.name });
  const usual = !foe ? "circle" : limitsOf(flier.injuries, flier).withdraws ? "flee" : "intercept";
  const chosen = manoeuvre ?? usual;
  const sighting = foe && (chosen === "intercept" ? foresee(air, flier, foe) : sight(air, foe));
  const legs = autoPlan(chosen, envelopeOf(air, flier), sight(air, flier), sighting);
  return { legs, bombingRun: false };
}
