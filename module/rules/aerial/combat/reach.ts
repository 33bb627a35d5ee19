import type { Weapon } from "../../creature";
import { Refusal, required } from "../../refusal";
import type { Flier } from "../sky/flier";
import type { Sky } from "../sky/sky";
import { EPSILON, closestApproach, distance3d, edgeDistance, flatDistance, type Point3, type Pose } from "../sky/space";
import { windAt, windPenalty } from "../sky/weather";
import { checkInSight } from "./cover";
import type { RangeBand } from "./events";
import { isInMelee } from "./fighterState";

export const MELEE_REACH = 10;

/** Where an attack is made from and to. */
export interface Engagement {
  from: Point3;
  target: Pose;
  distance: number;
  /** Null in melee. */
  band: RangeBand | null;
  passing: boolean;
}

/** The furthest that this round's flight has been from where it ended. */
const roamed = ({ path, position }: Flier): number =>
  path.reduce((most, corner) => Math.max(most, distance3d(corner, position)), 0);

/** Rules out melee quickly for those whose whole flights were far apart. */
export const mightHaveMet = (first: Flier, second: Flier): boolean =>
  edgeDistance(first, second) <= MELEE_REACH + roamed(first) + roamed(second) + EPSILON;

/** The same for a bomb. */
export const mightHaveFlownOver = (bomber: Flier, target: Flier): boolean =>
  flatDistance(bomber.position, target.position) <= roamed(bomber) + (bomber.width + target.width) / 2;

/** The same for a missile. A catapult's reach depends on its height, so it is never ruled out. */
export const mightCarry = ({ kind, range }: Weapon, from: Flier, to: Flier): boolean =>
  kind !== "missile" || !range || distance3d(from.position, to.position) <= range[2] + EPSILON;

/** A10. Two fliers who passed within reach fight where they were closest. */
export function meleeBetween(attacker: Flier, target: Flier): Engagement {
  const now = edgeDistance(attacker, target);
  const flown = attacker.path.length + target.path.length > 0;
  const pass = flown ? closestApproach(attacker, target) : { distance: now, first: attacker, second: target };
  const nearest = Math.min(now, pass.distance);
  if (nearest > MELEE_REACH + EPSILON) {
    throw new Refusal("outOfReach", {
      name: target.name,
      feet: Math.ceil(nearest - EPSILON),
      reach: MELEE_REACH,
      lengths: "feet reach",
    });
  }
  if (pass.distance > MELEE_REACH + EPSILON) {
    return { from: attacker.position, target, distance: now, band: null, passing: false };
  }
  const from = pass.first.position;
  const passing = distance3d(from, attacker.position) + distance3d(pass.second.position, target.position) > EPSILON;
  return { from, target: pass.second, distance: pass.distance, band: null, passing };
}

export const rangeOf = (weapon: Weapon): [number, number, number] =>
  required(weapon.range, "weaponHasNoRange", { weapon: weapon.name });

export function bandAt(weapon: Weapon, feet: number): RangeBand {
  const [short, medium] = rangeOf(weapon);
  return feet <= short + EPSILON ? "short" : feet <= medium + EPSILON ? "medium" : "long";
}

export function checkFreeToShoot(sky: Sky, { id, name }: Flier): void {
  if (isInMelee(sky.fight, id)) throw new Refusal("inMelee", { name });
}

/** A14. Missiles fly from where the move ended. */
export function shotBetween(sky: Sky, attacker: Flier, target: Flier, weapon: Weapon): Engagement {
  checkFreeToShoot(sky, attacker);
  const feet = distance3d(attacker.position, target.position);
  const [, , range] = rangeOf(weapon);
  if (feet > range + EPSILON) {
    throw new Refusal("outOfRange", {
      name: target.name,
      weapon: weapon.name,
      feet: Math.ceil(feet - EPSILON),
      range,
      lengths: "feet range",
    });
  }
  checkInSight(sky, attacker, target);
  return { from: attacker.position, target, distance: feet, band: bandAt(weapon, feet), passing: false };
}

/** A27. A shot that crosses bands suffers the stronger of the winds at its two ends. */
export const windBetween = (sky: Sky, from: Point3, to: Point3): number =>
  Math.min(windPenalty(windAt(sky, from.z)), windPenalty(windAt(sky, to.z)));
