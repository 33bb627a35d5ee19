import { dice } from "../../dice/formula";
import { at } from "../../lists";
import { choose, roll, type Rule } from "../../steps/ask";
import type { Flier } from "../sky/flier";
import { EPSILON, bearing, flatDistance, turnBetween, type Point3, type Pose } from "../sky/space";
import { lookUpName } from "../tables/lookUp";
import { LOCATION_DIE, LOCATIONS, type Direction, type Location, type Tables } from "../tables/schema";
import { rowFor } from "./bodyPlan";
import { carrierOf, playerOf, ridersOf, type Dogfight } from "./dogfight";
import type { AimSource } from "./events";
import { fighterStateOf } from "./fighterState";

export const FRONT_ARC = 45;
const REAR_ARC = 135;
const UNSTATED_LUCK = 10;
const RIDER_AC = 1;

/** The row of table 2-2. */
export function directionOf(attacker: Point3, target: Pose): Direction {
  const across = flatDistance(target.position, attacker);
  const rise = attacker.z - target.position.z;
  if (Math.abs(rise) > across + EPSILON) return rise > 0 ? "above" : "below";
  if (across < EPSILON) return "side";
  const off = Math.abs(turnBetween(target.heading, bearing(target.position, attacker)));
  if (off <= FRONT_ARC + EPSILON) return "front";
  return off >= REAR_ARC - EPSILON ? "rear" : "side";
}

/** A creature's AC, with the bonus for being in a saddle (A11). */
export const acOf = (flier: Flier): number => flier.ac + (flier.mount === null ? 0 : RIDER_AC);

/** A flier and whoever rides it, seen from one direction. */
export interface AimTarget {
  /** The token that was targeted: the mount or a rider. */
  named: Flier;
  direction: Direction;
  /** Where the attacker said in advance that they would aim, given the chance. */
  intendedAim?: Location;
  /** The riders are struck separately, so the mount counts as having none. */
  alone?: boolean;
}

/** The locations that can be chosen from a direction (A12). */
export function openLocations(tables: Tables, direction: Direction, ridden: boolean): Location[] {
  const row = tables.hitLocation[direction];
  const open = LOCATIONS.filter((location) => row[location] && (ridden || location !== "rider"));
  return open.length > 0 ? open : ["body"];
}

/** Whose AC and HP a location uses (A11). */
export function victimAt(fight: Dogfight, named: Flier, location: Location): Flier {
  const mount = carrierOf(fight, named);
  if (location !== "rider") return mount;
  return named === mount ? (ridersOf(fight, mount)[0] ?? mount) : named;
}

export function* rollLocation(
  fight: Dogfight,
  attacker: Flier,
  aimTarget: AimTarget,
  aim: AimSource = "rolled",
): Rule<Location> {
  const result = yield roll(attacker.id, "location", dice(1, LOCATION_DIE));
  const listed = lookUpName(LOCATIONS, fight.tables.hitLocation[aimTarget.direction], result.total, LOCATION_DIE);
  const isRidden = !aimTarget.alone && carrierOf(fight, aimTarget.named).riders.length > 0;
  const location = listed === "rider" && !isRidden ? "body" : listed;
  const who = victimAt(fight, aimTarget.named, location).id;
  fight.events.push({ type: "located", who, location, aim, roll: result, pick: null });
  return location;
}

/** Asks where the attacker aims. Null if they leave it to the dice. */
export function* pickLocation(
  fight: Dogfight,
  attacker: Flier,
  aimTarget: AimTarget,
  aim: AimSource,
): Rule<Location | null> {
  const { named, direction, intendedAim } = aimTarget;
  const mount = carrierOf(fight, named);
  const ridden = mount.riders.length > 0;
  const options = openLocations(fight.tables, direction, ridden);
  // The coach aims at a rider who was targeted, and otherwise at the part that brings a flier down soonest.
  const weakest = rowFor("wing", mount.bodyPlan) === "wing" ? "wing" : "head";
  const favourite = intendedAim ?? (named.mount !== null && options.includes("rider") ? "rider" : weakest);
  const grounds = { aim, direction, target: mount.id, ridden };
  const player = playerOf(fight, attacker);
  const chooser = player ?? attacker;
  const { key, value } = yield* choose<Location | "roll">({
    who: chooser.id,
    purpose: "aim",
    waits: player !== undefined && !(intendedAim && options.includes(intendedAim)),
    detail: {
      ...grounds,
      ...(ridden && { rider: victimAt(fight, named, "rider").id }),
      ...(chooser !== attacker && { mount: attacker.id }),
    },
    grounds,
    options: [...options, "roll"],
    coach: () => (options.includes(favourite) ? favourite : at(options, 0)),
  });
  if (value === "roll") return null;
  const who = victimAt(fight, named, value).id;
  fight.events.push({ type: "located", who, location: value, aim, roll: null, pick: { key, options } });
  return value;
}

/** A13. One check serves for the whole round. */
export function* isLucky(fight: Dogfight, attacker: Flier): Rule<boolean> {
  const state = fighterStateOf(fight.sky.fight, attacker.id);
  if (state.lucky !== null) return state.lucky;
  const score = attacker.luck ?? UNSTATED_LUCK;
  const result = yield roll(attacker.id, "luckCheck", dice(1, 20));
  const success = fight.options.equalLuckSucceeds ? result.total <= score : result.total < score;
  fight.events.push({ type: "luckCheck", who: attacker.id, roll: result, score, success });
  return (state.lucky = success);
}
