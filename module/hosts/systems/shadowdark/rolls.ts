import { getPath, members, type Readable, type ReadableActor } from "../../../data/documents";
import { formula, tryRead } from "../../../data/fields";
import { formatFormula, parseFormula } from "../../../rules/dice/formula";
import type { RawWeapon } from "../../host";
import { again } from "../../prose";
import { text } from "../../reading";

// Talents, spells and magic weapons are active effects that the system adds up only when it makes a roll. Its public
// way of doing so is asynchronous, so the two steps behind it are called here.

/** Calls a method of the actor's data model. Undefined if this version lacks it, or if it fails on this sheet. */
function call({ system }: Readable, method: string, ...parts: unknown[]): { result: unknown } | undefined {
  const run = getPath(system, method);
  try {
    return typeof run === "function" ? { result: Reflect.apply(run, system, parts) } : undefined;
  } catch {
    return undefined;
  }
}

/** A bonus with the effects on these keys, such as "roll.stat.bonus.con". */
export const withEffects = (actor: Readable, base: unknown, ...keys: string[]): unknown =>
  keys.reduce((sum, key) => getPath(call(actor, "_getActiveEffectKeys", key, sum), "result.value") ?? sum, base);

export interface Way {
  item: Readable;
  type: "melee" | "ranged";
  die: unknown;
}

/** The system's description of an attack roll, with those situational effects that are `selected`. */
function configOf(actor: Readable, { item, type, die }: Way, selected: unknown[]): object | undefined {
  const config = { itemUuid: getPath(item, "uuid"), attack: { type }, selected };
  const made = call(actor, "_calcAttackMainConfig", item, config);
  return made && call(actor, "_calcDamageConfig", item, config, type, die) && config;
}

const damageIn = (config: unknown): string => text(getPath(config, "damageRoll.formula")).replace(/\s/g, "");

/** All that an effect can change besides damage. */
const restOf = (config: unknown): string =>
  ["mainRoll.bonus", "mainRoll.advantage", "mainRoll.criticalSuccessAt", "damageRoll.criticalMultiplier"]
    .map((path) => text(getPath(config, path)))
    .join();

/** What one formula adds to another. */
function difference(more: string, usual: string): string | undefined {
  const times = /^\((.*)\)\*([2-9])$/.exec(more);
  if (times?.[1] === usual) return again(usual, Number(times[2]) - 1);
  if (![more, usual].every((one) => tryRead(formula(""), one))) return undefined;
  const [{ dice, bonus }, base] = [parseFormula(more), parseFormula(usual)];
  for (const sides of base.dice) {
    if (!dice.includes(sides)) return undefined;
    dice.splice(dice.indexOf(sides), 1);
  }
  return formatFormula({ dice, bonus: bonus - base.bonus });
}

const effectsOf = (actor: Readable): unknown[] => members(getPath(actor, "appliedEffects"));

/** The names of the effects that have a change with such a key. */
const effectsOn = (actor: Readable, key: RegExp, effects = effectsOf(actor)): string[] =>
  effects
    .filter((effect) => members(getPath(effect, "changes")).some((change) => key.test(text(getPath(change, "key")))))
    .map((effect) => text(getPath(effect, "name")));

type Rolled = Pick<RawWeapon, "attack" | "damage" | "critRange" | "conditional" | "unread">;

/** An attack as the system would roll it. Where it will not say, the bare weapon, with its effects named as unread. */
export function rollOf(actor: ReadableActor, way: Way, bareAttack: unknown): Rolled {
  const usual = configOf(actor, way, []);
  if (!usual) {
    const unread = effectsOn(actor, /^system\.(bonuses|roll\.(attack|melee|ranged))\./);
    return { attack: bareAttack, damage: way.die, unread };
  }
  const conditional: NonNullable<RawWeapon["conditional"]> = [];
  const unread: string[] = [];
  for (const uuid of members(getPath(usual, "situational"))) {
    const effect = effectsOf(actor).find((candidate) => getPath(candidate, "uuid") === uuid);
    const name = text(getPath(effect, "name"));
    const config = configOf(actor, way, [uuid]);
    const extra = difference(damageIn(config), damageIn(usual));
    if (extra && extra !== "0") conditional.push({ name, formula: extra });
    if (!extra || restOf(config) !== restOf(usual)) unread.push(name);
  }
  // A weapon has no place for these.
  const lasting = effectsOf(actor).filter((effect) => !getPath(effect, "isSituational"));
  if (getPath(usual, "mainRoll.advantage"))
    unread.push(...effectsOn(actor, /(attack|melee|ranged)\.advantage/, lasting));
  if (getPath(usual, "damageRoll.criticalMultiplier")) unread.push(...effectsOn(actor, /critical-multiplier/, lasting));
  return {
    attack: getPath(usual, "mainRoll.bonus") || 0,
    damage: way.die ? damageIn(usual) : way.die,
    critRange: getPath(usual, "mainRoll.criticalSuccessAt"),
    conditional,
    unread,
  };
}
