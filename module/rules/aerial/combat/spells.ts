import * as v from "valibot";
import { SPELL_SAVES } from "../../creature";
import { LIMITS } from "../../limits";
import { Refusal, required } from "../../refusal";
import type { Rolled, Rule } from "../../steps/ask";
import { isAirborne, type Flier } from "../sky/flier";
import { bearing, bodyCentre, distance3d as feetBetween, type Point3 } from "../sky/space";
import { DIRECTIONS, type Location } from "../tables/schema";
import { SHAPES, areaOf, bodiesIn, type SpellArea } from "./areas";
import { DamageSchema, ModifierSchema } from "./attack";
import { breathArea, isInFront } from "./breath";
import { checkInSight, exposedTo } from "./cover";
import { carrierOf, checkAble, flierOf, isApartFrom, type Dogfight } from "./dogfight";
import { disable } from "./falling";
import { settleFooting } from "./footing";
import { directionOf, rollLocation, victimAt } from "./location";
import { save, suggest } from "./saves";
import { scoped } from "./scoped";
import { blowTo, hurt, rollDamage, settleFalls, type LandedBlow } from "./wounds";

export const SPELL_LIMITS = { feet: 10_000, targets: 200 } as const;

export const SPELL_AFFLICTIONS = ["sleep", "paralysis"] as const;

const Feet = v.pipe(v.number(), v.gtValue(0), v.maxValue(SPELL_LIMITS.feet));

const Coordinate = v.pipe(v.number(), v.minValue(-1e6), v.maxValue(1e6));

export const SpellSchema = v.object({
  type: v.literal("spell"),
  attacker: v.string(),
  name: v.pipe(v.string(), v.maxLength(LIMITS.nameLength)),
  /** Those picked; with an area, it is aimed at the middle of them. */
  targets: v.pipe(v.array(v.string()), v.maxLength(SPELL_LIMITS.targets)),
  area: v.nullable(v.object({ shape: v.picklist(SHAPES), length: Feet, width: Feet })),
  /** It starts at the head, within the front arc (A31). */
  breath: v.optional(v.boolean()),
  /** Where an area is aimed, in place of the targets. */
  point: v.optional(v.object({ x: Coordinate, y: Coordinate, z: Coordinate })),
  /** A bare number for a total that the host has rolled. */
  damage: v.nullable(DamageSchema),
  damageType: v.optional(v.pipe(v.string(), v.maxLength(LIMITS.nameLength))),
  save: v.nullable(v.object({ kind: v.picklist(SPELL_SAVES), dc: ModifierSchema, halves: v.boolean() })),
  /** Sleep or paralysis, for those who fail the save. `true` does not say which, so only immunity to both protects. */
  disables: v.union([v.boolean(), v.picklist(SPELL_AFFLICTIONS)]),
});
export type SpellAction = v.InferOutput<typeof SpellSchema>;

function middleOf(points: Point3[]): Point3 {
  const middle = (axis: keyof Point3): number => {
    const along = points.map((point) => point[axis]);
    return (Math.min(...along) + Math.max(...along)) / 2;
  };
  return { x: middle("x"), y: middle("y"), z: middle("z") };
}

/** Whom a spell would catch. A cone or line spares the caster and those who share the caster's mount; a sphere does not. */
export function caughtBySpell(
  fight: Pick<Dogfight, "fliers" | "sky">,
  action: Pick<SpellAction, "attacker" | "targets" | "area" | "point" | "breath">,
): { area: SpellArea | null; caught: Flier[] } {
  const caster = carrierOf(fight, flierOf(fight, action.attacker));
  const picked = [...new Set(action.targets)].map((id) => flierOf(fight, id));
  if (!action.area || !action.point) required(picked[0], "noTarget");
  if (!action.area) {
    for (const target of picked) checkInSight(fight.sky, caster, target);
    return { area: null, caught: picked };
  }

  const aim = action.point ?? middleOf(picked.map(bodyCentre));
  // A rider, and a creature that is standing, can turn to face any way.
  const isFixed = action.breath === true && caster.id === action.attacker && isAirborne(fight.sky, caster);
  const area = isFixed ? breathArea(caster, aim, action.area) : areaOf(caster, aim, action.area);
  const inside = bodiesIn(area, Object.values(fight.fliers)).filter(
    (flier) => area.shape === "sphere" || carrierOf(fight, flier) !== caster,
  );
  const caught = exposedTo(fight.sky, caster, area, inside);
  if (isFixed && !isInFront(caster, aim) && !picked.some((one) => caught.includes(one))) {
    throw new Refusal("notInFront", { name: caster.name });
  }
  return { area, caught };
}

/** A28. The damage is rolled once; everyone saves before anyone falls. */
export function* castSpell(fight: Dogfight, action: SpellAction): Rule {
  const caster = flierOf(fight, action.attacker);
  checkAble(caster);
  if (!action.damage && !action.disables) throw new Refusal("spellDoesNothing");
  const { area, caught } = caughtBySpell(fight, action);
  if (caught.length === 0) throw new Refusal("nobodyInArea");

  if (action.breath && area && caster.mount === null && !isAirborne(fight.sky, caster)) {
    caster.heading = bearing(caster.position, area.to);
  }

  const damage = action.damage && (yield* rollDamage(caster.id, action.damage));
  fight.events.push({
    type: "spell",
    who: caster.id,
    name: action.name,
    area,
    damage,
    caught: caught.map(({ id }) => id),
    ...(action.breath && { breath: true }),
    ...(action.damageType && { damageType: action.damageType }),
  });
  const outcome: Outcome = { blows: [], disabled: new Set() };
  for (const flier of caught) yield* scoped(flier.id, affect(fight, action, damage, flier, outcome));
  yield* settleFalls(fight, outcome.blows);
  const mountsFirst = [...outcome.disabled].sort((one, other) => Number(!!one.mount) - Number(!!other.mount));
  for (const flier of mountsFirst) yield* disable(fight, flier);
}

interface Outcome {
  blows: LandedBlow[];
  disabled: Set<Flier>;
}

function* affect(fight: Dogfight, action: SpellAction, damage: Rolled | null, named: Flier, outcome: Outcome): Rule {
  yield* settleFooting(fight, named);
  let location: Location = named.mount === null ? "body" : "rider";
  // When several who share a mount are picked, the dice must not pass one's share to another.
  const carrier = carrierOf(fight, named);
  const alone = action.targets.some((id) => id !== named.id && !isApartFrom(carrier, flierOf(fight, id)));
  const isLocated = damage && !action.area && isAirborne(fight.sky, named) && (!alone || named === carrier);
  if (isLocated) location = yield* locate(fight, action, named, alone);
  const victim = victimAt(fight, named, location);

  const afflictions = SPELL_AFFLICTIONS.filter((one) => action.disables === true || action.disables === one);
  const immunities = victim.immunities?.map((one) => (one === "unconsciousness" ? "sleep" : one)) ?? [];
  const disables = afflictions.some((one) => !immunities.includes(one));
  if (action.disables && !disables) fight.events.push({ type: "immune", who: victim.id, to: afflictions });
  if (!damage && !disables) return;
  if (!damage && victim.unreadDefences)
    fight.events.push({ type: "uncounted", who: victim.id, found: victim.unreadDefences });

  const saved = action.save && (yield* save(fight, victim, { ...action.save, purpose: "spellSave", waits: true }));
  if (disables && !saved) outcome.disabled.add(victim);
  if (!damage || (saved && !action.save?.halves)) return;
  const factor = saved ? 1 / 2 : 1;
  const blow = blowTo(fight, victim, [location]);
  outcome.blows.push(blow);
  const amounts = [{ amount: Math.floor(damage.total * factor), type: action.damageType ?? null }];
  yield* hurt(fight, blow, { amounts, qualities: action.breath ? [] : ["magical"] }, { roll: null, factor });
}

function* locate(fight: Dogfight, action: SpellAction, named: Flier, alone: boolean): Rule<Location> {
  const caster = flierOf(fight, action.attacker);
  const [from, to] = [caster.position, named.position];
  const direction = yield* suggest("direction", DIRECTIONS, directionOf(from, named));
  const distance = feetBetween(from, to);
  const target = named.id;
  fight.events.push({
    type: "engaged",
    who: caster.id,
    target,
    from,
    to,
    distance,
    band: null,
    passing: false,
    direction,
  });
  return yield* rollLocation(fight, caster, { named, alone, direction: direction.value });
}
