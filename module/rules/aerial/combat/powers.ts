import * as v from "valibot";
import type { Power } from "../../creature";
import { dice } from "../../dice/formula";
import { orRefusal } from "../../orRefusal";
import { Refusal, required } from "../../refusal";
import { roll, type Rule } from "../../steps/ask";
import { isOut, type Flier } from "../sky/flier";
import { bodyCentre, edgeDistance, EPSILON } from "../sky/space";
import { gapTo } from "./areas";
import { carrierOf, checkAble, dispositionOf, flierOf, type Dogfight } from "./dogfight";
import { MELEE_REACH } from "./reach";
import { scoped } from "./scoped";
import { castSpell, caughtBySpell, SpellSchema, type SpellAction } from "./spells";

export const RECHARGE_DIE = 6;

export const PowerActionSchema = v.object({
  ...v.pick(SpellSchema, ["attacker", "targets", "point"]).entries,
  type: v.literal("power"),
  /** The id of one of the attacker's powers. */
  power: v.string(),
});
export type PowerAction = v.InferOutput<typeof PowerActionSchema>;

export const powerOf = ({ powers, name }: Flier, id: string): Power =>
  required(
    powers?.find((power) => power.id === id),
    "noSuchPower",
    { name },
  );

export const hasUses = ({ uses }: Power): boolean => uses === null || uses.left > 0;

/** What it does is settled at each casting, as by a spell check, so it is typed in then. */
export const needsFigures = ({ damage, disables }: Power): boolean => !damage && !disables;

/** Whether it can be used in one click: it has a use left, and needs no figure from the table. */
export const isReady = (power: Power): boolean => hasUses(power) && !needsFigures(power);

export const isRecharging = ({ uses, recharge }: Power): boolean =>
  recharge !== null && uses !== null && uses.left < uses.max;

/** A touch reaches as far as a blow does in the air (A10). */
const rangeOfPower = ({ range }: Power): number => Math.max(range ?? Infinity, MELEE_REACH);

/** No creature that is further from the caster than this is worth aiming at. */
const reachOf = (power: Power): number =>
  power.area && power.area.shape !== "sphere" ? power.area.length + power.area.width : rangeOfPower(power);

/** The spell that a use of a power comes to, and whom it catches, or a Refusal that says why it cannot be. It changes nothing. */
export function aimPower(
  fight: Dogfight,
  action: PowerAction,
): { spell: SpellAction } & ReturnType<typeof caughtBySpell> {
  const caster = flierOf(fight, action.attacker);
  const power = powerOf(caster, action.power);
  const names = { name: caster.name, power: power.name };
  checkAble(caster);
  if (!hasUses(power)) throw new Refusal(power.recharge ? "powerRecharging" : "powerSpent", names);
  if (power.kind === "breath" && !power.area) throw new Refusal("powerHasNoArea", names);
  if (needsFigures(power)) throw new Refusal("spellDoesNothing");

  const spell: SpellAction = {
    type: "spell",
    attacker: caster.id,
    targets: action.targets,
    point: action.point,
    name: power.name,
    breath: power.kind === "breath",
    area: power.area,
    damage: power.damage,
    damageType: power.damageType ?? undefined,
    save: power.save,
    disables: power.disables ?? false,
  };
  const { area, caught } = caughtBySpell(fight, spell);
  if (caught.length === 0) throw new Refusal("nobodyInArea");

  const own = carrierOf(fight, caster);
  const aims = area ? (area.shape === "sphere" ? [area.to] : []) : caught.map(bodyCentre);
  const gaps = aims.map((aim, index) => gapTo(aim, own) - (area ? 0 : (caught[index]?.width ?? 0) / 2));
  const feet = Math.max(0, ...gaps);
  const range = rangeOfPower(power);
  if (feet > range + EPSILON) {
    throw new Refusal("powerOutOfRange", { ...names, feet: Math.ceil(feet - EPSILON), range, lengths: "feet range" });
  }
  return { spell, area, caught };
}

/** A power as each token of the same linked actor has it, since they share one sheet. */
const copiesOf = ({ fliers }: Dogfight, owner: Flier, id: string): Power[] =>
  Object.values(fliers)
    .filter((flier) => flier === owner || (owner.actor !== undefined && flier.actor === owner.actor))
    .flatMap(({ powers = [] }) => powers.filter((power) => power.id === id));

/** A31 */
export function* usePower(fight: Dogfight, action: PowerAction): Rule {
  const { spell } = aimPower(fight, action);
  for (const { uses } of copiesOf(fight, flierOf(fight, action.attacker), action.power)) if (uses) uses.left -= 1;
  yield* castSpell(fight, spell);
}

/** A31. At each new round, every spent power that recharges rolls for it, or counts the round. */
export function* rechargePowers(fight: Dogfight): Rule {
  const bySheet = new Map(Object.values(fight.fliers).map((flier) => [flier.actor ?? flier.id, flier]));
  for (const flier of bySheet.values()) {
    if (flier.hp <= 0 || flier.condition === "dead") continue;
    for (const power of flier.powers?.filter(isRecharging) ?? [])
      yield* scoped(power.id, recharge(fight, flier, power));
  }
}

function* recharge(fight: Dogfight, flier: Flier, { id, name, recharge: rule }: Power): Rule {
  if (!rule) return;
  const result = "roll" in rule ? yield roll(flier.id, "recharge", dice(1, RECHARGE_DIE)) : null;
  const success = "roll" in rule ? (result?.total ?? 0) >= rule.roll : rule.waited + 1 >= rule.rounds;
  if (result ?? success) fight.events.push({ type: "recharge", who: flier.id, name, roll: result, success });
  for (const { uses, recharge: copy } of copiesOf(fight, flier, id)) {
    if (success && uses) uses.left = uses.max;
    if (copy && "waited" in copy) copy.waited = success ? 0 : copy.waited + 1;
  }
}

/**
 * The use of a power, aimed at one of some targets, that catches most of the caster's foes. It never catches the
 * caster's own side. If there is none, it throws why the first target would not do.
 */
export function bestAim(fight: Dogfight, caster: Flier, power: Power, targets: Flier[]): PowerAction {
  const side = dispositionOf(fight, caster);
  let best: { action: PowerAction; count: number } | undefined;
  let refusal: Refusal | undefined;
  for (const target of targets) {
    if (target !== targets[0] && edgeDistance(carrierOf(fight, caster), target) > reachOf(power) + EPSILON) continue;
    const action: PowerAction = { type: "power", attacker: caster.id, power: power.id, targets: [target.id] };
    const aimed = orRefusal(() => aimPower(fight, action));
    if (aimed instanceof Refusal) {
      refusal ??= aimed;
      continue;
    }
    const friend = aimed.caught.find((one) => one !== target && dispositionOf(fight, one) === side);
    const count = aimed.caught.filter((one) => !isOut(one)).length;
    if (friend) refusal ??= new Refusal("powerCatchesFriend", { power: power.name, name: friend.name });
    else if (!best || count > best.count) best = { action, count };
    // Without an area, no later target can be better than the first that is in range.
    if (best && !power.area) break;
  }
  if (!best) throw refusal ?? new Refusal("noTarget");
  return best.action;
}
