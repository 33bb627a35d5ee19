import * as v from "valibot";
import { SIZES, type Bomb } from "../../creature";
import { checkTotal, judgeAttack, type Check } from "../../dice/d20";
import { dice, type Formula } from "../../dice/formula";
import { LIMITS } from "../../limits";
import { at } from "../../lists";
import { Refusal, required } from "../../refusal";
import { roll, D20_MODES, type D20Mode, type Rule } from "../../steps/ask";
import { isAirborne, type Flier } from "../sky/flier";
import { ahead, flatDistance, interpolate, EPSILON, type Point3 } from "../sky/space";
import { lookUp, lookUpName } from "../tables/lookUp";
import {
  BEARINGS,
  BOMBING_DIE,
  LOCATIONS,
  PARTS,
  SCATTER_DIE,
  type BombResult,
  type Location,
  type Tables,
} from "../tables/schema";
import { shareAlong, withinSegment } from "./areas";
import { ModifierSchema } from "./attack";
import { checkCloud, checkUnobstructed, obstacleInFall } from "./cover";
import { carrierOf, checkAble, checkFoes, flierOf, ridersOf, type Dogfight } from "./dogfight";
import { isInMelee } from "./fighterState";
import { settleFooting } from "./footing";
import { acOf, openLocations, victimAt } from "./location";
import { windBetween } from "./reach";
import { burnLuck, save, suggestRuling } from "./saves";
import { scoped } from "./scoped";
import { covers, type Shadow } from "./shadow";
import { bonusOf, modifiersOf, rollDeed } from "./swing";
import { blowTo, hurt, rollDamage, settleFalls } from "./wounds";

const DANGER_RADIUS = 20;
const LUCK_DC = 5;
const DODGE_DC = 10;
const DODGE_IN_MELEE = -5;
const INTERCEPT_DC = 20;
/** What a bomb gains by its drop if its damage has no dice. */
const PLAIN_DIE = 6;

export const BombingSchema = v.object({
  type: v.literal("bomb"),
  attacker: v.string(),
  target: v.string(),
  /** The id of one of the attacker's bombs. */
  bomb: v.string(),
  part: v.picklist(LOCATIONS),
  modifier: v.optional(ModifierSchema),
  mode: v.optional(v.picklist(D20_MODES)),
});
export type BombAction = v.InferOutput<typeof BombingSchema>;

/** Where the bomber lets go, or a Refusal: the run must be straight (A9) and cross above the target (A22). */
export function releasePoint(fight: Dogfight, bomber: Flier, target: Flier): Point3 {
  checkAble(bomber);
  checkFoes(fight, bomber, target);
  const flier = carrierOf(fight, bomber);
  if (fight.sky.tracks[flier.id]?.legs.some(({ turn }) => Math.abs(turn) > EPSILON)) {
    throw new Refusal("runNotStraight", { name: flier.name });
  }
  const flat = ({ x, y }: Point3): Point3 => ({ x, y, z: 0 });
  const crossings = flier.path.slice(1).map((end, leg) => {
    const start = at(flier.path, leg);
    return interpolate(start, end, withinSegment(shareAlong(flat(start), flat(end), flat(target.position))));
  });
  const off = (point: Point3): number => flatDistance(point, target.position);
  const [nearest] = [...crossings, flier.position]
    .filter((point) => point.z > target.position.z + EPSILON && off(point) < (flier.width + target.width) / 2 - EPSILON)
    .sort((nearer, farther) => off(nearer) - off(farther));
  const from = required(nearest, "notAboveTarget", { name: flier.name, target: target.name });
  checkUnobstructed(obstacleInFall(fight.sky, target.position, from.z, target.position.z));
  checkCloud(fight.sky, from, target);
  return from;
}

interface Drop {
  bomber: Flier;
  bomb: Bomb;
  from: Point3;
  /** The deed die, rolled once for the bomb. */
  deed: number;
  modifier: number;
  mode?: D20Mode;
  /** Those below who have yet to be tested, highest first. */
  below: Flier[];
}

/** Drops a bomb, and follows it down past everyone below (A21 to A26). */
export function* dropBomb(fight: Dogfight, action: BombAction): Rule {
  const bomber = flierOf(fight, action.attacker);
  const target = flierOf(fight, action.target);
  const bomb = required(
    bomber.bombs.find(({ id, quantity }) => id === action.bomb && quantity > 0),
    "noBombs",
    { name: bomber.name },
  );
  const from = releasePoint(fight, bomber, target);
  const mount = carrierOf(fight, target);
  if (!openLocations(fight.tables, "above", mount.riders.length > 0).includes(action.part)) {
    throw new Refusal("noSuchPart", { name: mount.name });
  }
  bomb.quantity -= 1;
  yield* settleFooting(fight, mount);
  const part = isAirborne(fight.sky, mount) ? action.part : null;
  const aimedAt = part && part !== "rider" ? mount : target;
  fight.events.push({
    type: "bombDropped",
    who: bomber.id,
    target: aimedAt.id,
    bomb: bomb.name,
    part,
    from,
    ...(bomb.damageType && { damageType: bomb.damageType }),
  });

  const { position } = mount;
  const deed = yield* rollDeed(fight, bomber);
  const below = thoseBelow(fight, mount, carrierOf(fight, bomber));
  const drop: Drop = { bomber, bomb, from, deed, modifier: action.modifier ?? 0, mode: action.mode, below };
  if (yield* scoped(target.id, bombard(fight, drop, target, action.part, true))) return;

  const [first] = drop.below;
  if (first) fight.events.push({ type: "bombFalls", who: mount.id, at: position, first: first.id });
  for (let next = drop.below.shift(); next; next = drop.below.shift()) {
    if (yield* scoped(next.id, endanger(fight, drop, next))) return;
  }
  fight.events.push({ type: "bombLands", who: bomber.id });
}

/** The circle under a target in which a wild miss may strike (A23). */
export const dangerUnder = (target: Point3): Shadow => ({ corners: [target], radius: DANGER_RADIUS });

/** Those whom a falling bomb may strike, with each rider before their mount. Their centres are in the circle. */
export function thoseBelow(fight: Dogfight, { position }: Flier, bomber: Flier): Flier[] {
  return Object.values(fight.fliers)
    .filter((flier) => flier.mount === null && flier !== bomber && flier.position.z < position.z - EPSILON)
    .filter((flier) => covers(dangerUnder(position), { ...flier, width: 0 }))
    .filter((flier) => !obstacleInFall(fight.sky, flier.position, position.z, flier.position.z))
    .sort((higher, lower) => lower.position.z - higher.position.z)
    .flatMap((flier) => [...ridersOf(fight, flier), flier]);
}

/** Resolves a falling bomb against one creature below. Returns whether the bomb stops there. */
function* endanger(fight: Dogfight, drop: Drop, flier: Flier): Rule<boolean> {
  if (yield* save(fight, flier, { purpose: "bombLuck", kind: "luck", dc: LUCK_DC })) return false;
  const modifier = isInMelee(fight.sky.fight, flier.id) ? DODGE_IN_MELEE : 0;
  if (yield* save(fight, flier, { purpose: "dodgeBomb", kind: "reflex", dc: DODGE_DC, modifier, waits: true }))
    return false;
  return yield* bombard(fight, drop, flier, flier.mount === null ? "body" : "rider", false);
}

function rowOf(tables: Tables, check: Check): Tables["bombing"][number] {
  if (check.natural)
    return { from: null, to: null, result: check.natural === "top" ? "directHit" : "wildMiss", die: null };
  return lookUp(tables.bombing, checkTotal(check) - check.target);
}

/** Table 2-5 against one creature. Returns whether the bomb stops here. */
function* bombard(fight: Dogfight, drop: Drop, named: Flier, part: Location, aimed: boolean): Rule<boolean> {
  const { bomber, bomb } = drop;
  const mount = carrierOf(fight, named);
  const victim = victimAt(fight, named, part);
  yield* settleFooting(fight, mount);
  const modifiers = modifiersOf(bomber, {
    weapon: bomber.missileAttack,
    deed: drop.deed,
    wind: windBetween(fight.sky, drop.from, mount.position),
    situation: drop.modifier,
    shift: fight.options.bombingShift,
  });
  const toHit = roll(bomber.id, "bombing", dice(1, BOMBING_DIE, bonusOf(modifiers)));
  const check = judgeAttack(yield { ...toHit, mode: aimed ? drop.mode : undefined }, acOf(victim));
  const verdict = (): { margin: number; result: BombResult } => ({
    margin: checkTotal(check) - check.target,
    result: rowOf(fight.tables, check).result,
  });
  const event = { type: "bombing" as const, who: bomber.id, target: victim.id, check, modifiers, ...verdict() };
  fight.events.push(event);
  if (aimed) yield* burnLuck(bomber, check);
  Object.assign(event, verdict());

  const { result, die } = rowOf(fight.tables, check);
  if (result === "wildMiss") return false;
  const locations =
    result === "directHit" ? partsUnder(bomb, mount, part) : yield* scatter(fight, bomber, mount, die ?? 1);
  if (locations.length === 0) return false;

  const victims = new Set(locations.map((location) => victimAt(fight, named, location)));
  drop.below = drop.below.filter((flier) => !victims.has(flier));
  if (yield* suggestRuling(fight, "mayIntercept", victim, bomber, false)) {
    if (yield* save(fight, victim, { purpose: "interceptBomb", kind: "reflex", dc: INTERCEPT_DC, waits: true }))
      return true;
  }
  const factor = result === "directHit" ? bomb.multiplier : 1;
  const damage = yield* rollDamage(bomber.id, damageAfter(bomb, drop.from.z - mount.position.z));
  const blows = [...victims].map((struck) => {
    const own = locations.filter((location) => victimAt(fight, named, location) === struck);
    return blowTo(fight, struck, own);
  });
  const rolled = Math.max(1, Math.floor(damage.total * factor));
  const amounts = [{ amount: rolled, type: bomb.damageType ?? null }];
  for (const blow of blows)
    yield* hurt(fight, blow, { amounts, qualities: bomb.qualities }, { roll: damage, factor, rolled });
  yield* settleFalls(fight, blows);
  return drop.below.length === 0 || !(yield* suggestRuling(fight, "fallsOn", victim, bomber, false));
}

/** A34. A bomb may gain one more of its first die for each so many feet that it has dropped. */
function damageAfter({ damage, feetPerDie }: Bomb, feet: number): Formula {
  const gained = feetPerDie ? Math.floor((feet + EPSILON) / feetPerDie) : 0;
  const length = Math.min(gained, LIMITS.diceInFormula - damage.dice.length);
  return { ...damage, dice: [...damage.dice, ...Array.from({ length }, () => Math.abs(damage.dice[0] ?? PLAIN_DIE))] };
}

/** The locations that a direct hit strikes (A24). */
function partsUnder(bomb: Bomb, target: Flier, declared: Location): Location[] {
  const larger = SIZES.indexOf(bomb.size) - SIZES.indexOf(target.size);
  if (larger > 0) return target.riders.length > 0 ? [...LOCATIONS] : [...PARTS];
  return larger < 0 || declared === "body" ? [declared] : [declared, "body"];
}

/** Rolls where an off-centre bomb goes (A25), and returns the part that it strikes, if any. */
function* scatter(fight: Dogfight, bomber: Flier, target: Flier, die: number): Rule<Location[]> {
  const distance = yield roll(bomber.id, "scatter", dice(1, die));
  const direction = yield roll(bomber.id, "scatterDirection", dice(1, SCATTER_DIE));
  const bearing = lookUpName(BEARINGS, fight.tables.scatter, direction.total, SCATTER_DIE);
  const from = target.position;
  const to = ahead(from, target.heading + (360 / BEARINGS.length) * BEARINGS.indexOf(bearing), distance.total);
  const strikes = distance.total <= target.width / 2 + EPSILON;
  const struck = fight.tables.scatter[bearing].part;
  const part = strikes && isAirborne(fight.sky, target) ? struck : null;
  fight.events.push({ type: "scatter", who: target.id, distance, direction, bearing, from, to, strikes, part });
  return strikes ? [struck] : [];
}
