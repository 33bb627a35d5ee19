import * as v from "valibot";
import type { Weapon } from "../../creature";
import { FormulaSchema } from "../../dice/formula";
import { LIMITS } from "../../limits";
import { required } from "../../refusal";
import { D20_MODES, type Rule } from "../../steps/ask";
import { isAirborne, isOut, type Flier } from "../sky/flier";
import { obstacleUnderfoot } from "../sky/obstacles";
import { DIRECTIONS, LOCATIONS, type Direction } from "../tables/schema";
import { aimCatapult, caughtInArc } from "./catapult";
import { carrierOf, checkAble, checkFoes, flierOf, playerOf, ridersOf, type Dogfight } from "./dogfight";
import { fighterStateOf } from "./fighterState";
import { settleFooting } from "./footing";
import type { HostRoll } from "./hostRoll";
import { limitsOf } from "./injuries";
import { directionOf } from "./location";
import { checkFreeToShoot, meleeBetween, shotBetween, type Engagement } from "./reach";
import { routineOf, singleSwing } from "./routine";
import { suggest, suggestRuling } from "./saves";
import { scoped } from "./scoped";
import { swingAt, type DeclaredAttack } from "./swing";

export const ModifierSchema = v.pipe(
  v.number(),
  v.integer(),
  v.minValue(-LIMITS.modifier),
  v.maxValue(LIMITS.modifier),
);
const DieSchema = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(LIMITS.dieSides));

/** A formula that arrives in a command, held to the same limits as one that is typed. */
export const DamageSchema = v.object({
  dice: v.pipe(
    FormulaSchema.entries.dice,
    v.maxLength(LIMITS.diceInFormula),
    v.everyItem((sides) => v.is(DieSchema, Math.abs(sides))),
  ),
  bonus: ModifierSchema,
});

const HostRollSchema: v.GenericSchema<HostRoll> = v.object({
  die: DieSchema,
  face: DieSchema,
  total: ModifierSchema,
  crit: v.boolean(),
  deed: v.nullable(ModifierSchema),
  damage: v.nullable(DamageSchema),
  thrown: v.optional(v.boolean()),
});

const MOST_RIDERS = 200;

export const AttackSchema = v.object({
  type: v.literal("attack"),
  attacker: v.string(),
  target: v.string(),
  /** The id of one of the attacker's weapons. */
  weapon: v.string(),
  /** One attack with that weapon, in place of its whole routine. */
  single: v.optional(v.boolean()),
  modifier: v.optional(ModifierSchema),
  mode: v.optional(v.picklist(D20_MODES)),
  /** Where to aim, if a Deed or the Luck check allows a choice. */
  aim: v.optional(v.picklist(LOCATIONS)),
  /** This attack strikes back at another (A10), so it cannot be struck back at itself. */
  strikesBack: v.optional(v.boolean()),
  /** Of the same mount and its riders, those who have already struck back at that attack. */
  after: v.optional(v.pipe(v.array(v.string()), v.maxLength(MOST_RIDERS))),
  hostRoll: v.optional(HostRollSchema),
});
export type AttackAction = v.InferOutput<typeof AttackSchema>;

const EXPOSED: readonly Direction[] = ["front", "side", "above"];

/** Where an attack would be made from, or a Refusal that says why it cannot be. It changes nothing. */
export function engage(fight: Dogfight, attacker: Flier, target: Flier, weapon: Weapon): Engagement {
  checkAble(attacker);
  checkFoes(fight, attacker, target);
  if (weapon.kind === "melee") return meleeBetween(attacker, target);
  if (weapon.kind === "missile") return shotBetween(fight.sky, attacker, target, weapon);
  checkFreeToShoot(fight.sky, attacker);
  return aimCatapult(fight.sky, attacker, target, weapon).engagement;
}

export function weaponOf({ weapons, name }: Flier, action: Pick<AttackAction, "weapon" | "hostRoll">): Weapon {
  const weapon = required(
    weapons.find(({ id }) => id === action.weapon),
    "noSuchWeapon",
    { name },
  );
  // The host has judged the range of a throw already.
  return action.hostRoll?.thrown && !weapon.range
    ? { ...weapon, kind: "missile", range: [Infinity, Infinity, Infinity] }
    : weapon;
}

/** One action with a weapon, from the target to the last consequence. */
export function* weaponAttack(fight: Dogfight, action: AttackAction): Rule {
  const attacker = flierOf(fight, action.attacker);
  const target = flierOf(fight, action.target);
  const weapon = weaponOf(attacker, action);
  const engagement = engage(fight, attacker, target, weapon);
  const { modifier = 0, mode, hostRoll = null, aim: intendedAim } = action;
  const single = singleSwing(attacker, weapon);

  if (weapon.kind === "catapult") {
    const { arc, radius, peak } = aimCatapult(fight.sky, attacker, target, weapon);
    for (const bomb of attacker.bombs) if (bomb.id === weapon.bomb) bomb.quantity -= 1;
    fight.events.push({ type: "shot", who: attacker.id, weapon: weapon.name, arc, radius, peak });
    for (const caught of caughtInArc(fight, { attacker, target, weapon, arc, radius })) {
      const shot = yield* scoped(
        caught.target.id,
        approach(fight, { ...caught, attacker, modifier, mode, hostRoll, intendedAim }),
      );
      yield* scoped(caught.target.id, swingAt(fight, shot, single));
    }
    return;
  }

  const declared = yield* approach(fight, { attacker, target, engagement, modifier, mode, hostRoll, intendedAim });
  const mount = carrierOf(fight, target);
  const { z } = mount.position;
  const swings = action.single || hostRoll ? [single] : routineOf(attacker, weapon);
  for (const [index, swing] of swings.entries()) {
    // If the targeted rider has fallen, the remaining attacks go to the mount, unless it has dived out of reach.
    const named = declared.direction && target.mount === null ? mount : target;
    if (index > 0 && (mount.position.z !== z || (declared.direction ? mount : target).hp <= 0)) {
      fight.events.push({ type: "brokenOff", who: attacker.id });
      return;
    }
    yield* scoped(`swing${index}`, swingAt(fight, { ...declared, target: named }, swing));
  }
  if (weapon.kind !== "melee" || mount.position.z !== z || mount.hp <= 0) return;
  if (action.strikesBack) {
    const own = carrierOf(fight, attacker);
    const done = [attacker.id, ...(action.after ?? [])];
    const others = [...own.riders, own.id].filter((id) => !done.includes(id));
    if (others.length > 0 && !isOut(target))
      fight.events.push({ type: "struckBack", who: own.id, target: target.id, others });
    return;
  }
  const exposed = EXPOSED.includes(declared.direction ?? directionOf(engagement.from, engagement.target));
  yield* offerStrikeBack(fight, attacker, mount, exposed);
}

/** A10. Striking back is an NPC's attack for the round, so one that the coach has already attacked with has none left. */
function* offerStrikeBack(fight: Dogfight, attacker: Flier, mount: Flier, exposed: boolean): Rule {
  const { sky } = fight;
  const isCoached = playerOf(fight, attacker) !== undefined && playerOf(fight, mount) === undefined;
  const able = [mount, ...ridersOf(fight, mount)].filter((one) => {
    const isSpent = isCoached && sky.npcsResume && sky.fight[one.id]?.acted;
    return !isSpent && !isOut(one) && !limitsOf(one.injuries, one).withdraws;
  });
  const may = yield* suggestRuling(fight, "strikeBack", mount, attacker, exposed && able.length > 0);
  if (may && isCoached) for (const { id } of able) fighterStateOf(sky.fight, id).provokedBy = attacker.id;
}

/** Works out the direction, which the GM may change, and opens the attack on the card. */
function* approach(fight: Dogfight, attack: Omit<DeclaredAttack, "direction">): Rule<DeclaredAttack> {
  const { from, target: pose, distance, band, passing } = attack.engagement;
  yield* settleFooting(fight, attack.target);
  const direction = isAirborne(fight.sky, attack.target)
    ? yield* suggest("direction", DIRECTIONS, directionOf(from, pose))
    : null;
  const [who, target] = [attack.attacker.id, attack.target.id];
  const on = !direction && obstacleUnderfoot(fight.sky.obstacles, attack.target.position)?.name;
  fight.events.push({
    type: "engaged",
    who,
    target,
    from,
    to: pose.position,
    distance,
    band,
    passing,
    direction,
    ...(on && { on }),
  });
  return { ...attack, direction: direction?.value ?? null };
}
