import { getPath, members, type Readable, type ReadableActor } from "../../../data/documents";
import { feet, toNumber, tryRead } from "../../../data/fields";
import type { PowerData } from "../../../data/powers";
import { breathIn, isBreath } from "../../breaths";
import type { HostPower, UseCounter } from "../../host";
import { again } from "../../prose";
import { itemsOf, systemOf, text } from "../../reading";
import { activityDamage, addsDamage } from "./damage";
import { activitiesOf, givenName, identifierOf, itemText, namedAfter } from "./items";

type Save = NonNullable<PowerData["save"]>;

const SAVES: Record<string, Save["kind"]> = {
  str: "strength",
  dex: "reflex",
  con: "fortitude",
  int: "intelligence",
  cha: "charisma",
};
const AFFLICTIONS: Record<string, PowerData["disables"]> = { paralyzed: "paralysis", unconscious: "sleep" };
const TOUCH = 5;
const MAGIC_MISSILES = 3;

const at =
  (root: unknown) =>
  (path: string): unknown =>
    getPath(root, path);

const inFeet = (value: unknown, units: unknown): number | undefined =>
  (text(value) && tryRead(feet(0), `${text(value)} ${text(units)}`)) || undefined;

/** Undefined for what cannot be aimed here: a wall, an aura, or something with neither an area nor a range. */
function reachOf(activity: unknown): Pick<HostPower, "area" | "range"> | undefined {
  const get = at(activity);
  const range = get("range.units") === "touch" ? TOUCH : inFeet(get("range.value"), get("range.units"));
  const shape = text(get("target.template.type"));
  if (!shape) return range ? { range } : undefined;
  const [size, width] = ["size", "width"].map((key) =>
    inFeet(get(`target.template.${key}`), get("target.template.units")),
  );
  if (!size) return undefined;
  const isCube = shape === "cube" || shape === "square";
  if (shape === "cone") return { area: { shape, length: size, width: size } };
  if (shape === "line") return { area: { shape, length: size, width: width ?? TOUCH } };
  if (isCube && (range ?? 0) <= size) return { area: { shape: "line", length: size, width: size } };
  const isRound = ["sphere", "circle", "cylinder", "radius"].includes(shape);
  if (!range || range <= size || !(isCube || isRound)) return undefined;
  return { area: { shape: "sphere", length: 1, width: isCube ? size : size * 2 }, range };
}

function saveOf(activity: unknown): Save | null {
  const get = at(activity);
  if (get("type") !== "save") return null;
  const kind = SAVES[text(members(get("save.ability"))[0])] ?? "will";
  return { kind, dc: toNumber(get("save.dc.value")), halves: get("damage.onSave") === "half" };
}

/** By the statuses of the first effect that the activity applies. Any later one follows a second failed save. */
function afflictionOf(item: Readable, activity: unknown): PowerData["disables"] {
  const id = getPath(members(getPath(activity, "effects"))[0], "_id");
  const effect = members(getPath(item, "effects")).find((one) => getPath(one, "_id") === id);
  return (
    members(getPath(effect, "statuses"))
      .map((status) => AFFLICTIONS[text(status)])
      .find(Boolean) ?? null
  );
}

/** Many spells list dice that they do not deal as they are cast: a wall's, a mishap's, or the hit points that Sleep covers. */
function harmsAtOnce(item: Readable, activity: unknown): boolean {
  const get = systemOf(item);
  if (item.type !== "spell") return true;
  const isBrief = !["minute", "hour", "day"].includes(text(get("duration.units")));
  return isBrief && (getPath(activity, "type") === "save" || get("school") === "evo");
}

type Cost = Pick<HostPower, "counters" | "recharge">;

function limitedBy(item: Readable, path: string, uses: unknown): Cost | undefined {
  const get = at(uses);
  const max = toNumber(get("max"));
  if (!(max > 0)) return undefined;
  const left = Math.max(0, max - (toNumber(get("spent")) || 0));
  const recovery = members(get("recovery")).find((one) => getPath(one, "period") === "recharge");
  return {
    counters: [{ item: item.id ?? "", path: `${path}.spent`, left, max }],
    recharge: recovery ? { roll: toNumber(getPath(recovery, "formula")) || 6 } : null,
  };
}

/** The uses that an activity spends. Undefined where it spends none, and null where it spends what is not counted here. */
function usesOf(actor: ReadableActor, item: Readable, activity: unknown): Cost | null | undefined {
  const targets = members(getPath(activity, "consumption.targets"));
  // A sheet may give an item uses, and forget to make its activity spend them.
  if (targets.length === 0) return limitedBy(item, "system.uses", getPath(item.system, "uses"));
  const costs = targets.map(at).map((get) => {
    if (toNumber(get("value") ?? 1) !== 1) return null;
    if (get("type") === "activityUses") {
      return limitedBy(item, `system.activities.${text(getPath(activity, "id"))}.uses`, getPath(activity, "uses"));
    }
    const holder = get("target") ? [...actor.items].find(({ id }) => id === get("target")) : item;
    return get("type") === "itemUses" && holder
      ? limitedBy(holder, "system.uses", getPath(holder.system, "uses"))
      : null;
  });
  return costs.includes(null) ? null : costs.find(Boolean);
}

/** Version 5.1 renamed `preparation.mode`. */
const methodOf = ({ system }: Readable): string =>
  text(getPath(system, "method") ?? getPath(system, "preparation.mode"));
const levelOf = ({ system }: Readable): number => toNumber(getPath(system, "level")) || 0;
const takesSlot = (item: Readable): boolean =>
  item.type === "spell" && levelOf(item) > 0 && ["spell", "pact", "prepared", "always"].includes(methodOf(item));
const isPrepared = (spell: Readable): boolean =>
  methodOf(spell) === "always" || Boolean(systemOf(spell)("prepared") ?? systemOf(spell)("preparation.prepared"));

/** The slots of the spell's own level, and pact slots that are high enough. A higher slot is the player's to choose. */
function slotsFor(actor: ReadableActor, spell: Readable): UseCounter[] {
  const get = (path: string): number => toNumber(systemOf(actor)(`spells.${path}`)) || 0;
  const level = levelOf(spell);
  const pact = get("pact.level") >= level ? ["pact"] : [];
  const keys = methodOf(spell) === "pact" ? ["pact", `spell${level}`] : [`spell${level}`, ...pact];
  return keys.map((key) => {
    const left = get(`${key}.value`);
    return { path: `system.spells.${key}.value`, left, max: Math.max(left, get(`${key}.max`)), countsDown: true };
  });
}

/** Null for what cannot be used now, or only follows from an earlier casting. */
function costOf(actor: ReadableActor, item: Readable, activity: unknown): Cost | null | undefined {
  if (item.type === "spell" && levelOf(item) > 0 && getPath(activity, "consumption.spellSlot") === false) return null;
  // A spell that a feature casts, as a monster's are, costs what that feature does.
  const [, holderId, , castId] = text(getPath(item.flags, "dnd5e.cachedFor")).split(".").slice(-4);
  const holder = holderId && [...actor.items].find(({ id }) => id === holderId);
  if (holder) {
    const cast = activitiesOf(holder, "cast").find((one) => getPath(one, "id") === castId);
    if (!cast) return null;
    const isFree = members(getPath(cast, "consumption.targets")).length === 0;
    return isFree ? undefined : usesOf(actor, holder, cast);
  }
  if (!takesSlot(item)) return usesOf(actor, item, activity);
  // A sheet on which nothing is marked as prepared offers all that it has.
  const prepares = actor.type === "character" && itemsOf(actor, "spell").filter(takesSlot).some(isPrepared);
  return prepares && !isPrepared(item) ? null : { counters: slotsFor(actor, item) };
}

function powerOf(actor: ReadableActor, item: Readable, activity: unknown): HostPower[] {
  const kind = item.type !== "spell" && isBreath(`${item.name} ${givenName(activity)}`) ? "breath" : "spell";
  const found = reachOf(activity);
  const isFirst = activity === activitiesOf(item, "save", "damage")[0];
  const written = isFirst && kind === "breath" ? { area: breathIn(itemText(item)).area } : undefined;
  const reach = kind === "breath" && !found?.area ? written : found;
  if (!reach || !["action", "bonus"].includes(text(getPath(activity, "activation.type")))) return [];
  // These add to a hit, and are offered with it.
  if (!reach.area && (addsDamage(item) || activitiesOf(item, "attack").length > 0)) return [];

  const { parts } = activityDamage(activity);
  const formula = parts.map((part) => text(part.formula)).join("+");
  const damage = identifierOf(item) === "magic-missile" ? again(formula, MAGIC_MISSILES) : formula;
  const save = saveOf(activity);
  // With damage, such a status usually needs more than one failed save.
  const disables = save && !formula ? afflictionOf(item, activity) : null;
  const cost = costOf(actor, item, activity);
  const harms = /^\d+d\d/.test(formula) && harmsAtOnce(item, activity);
  if (cost === null || (!harms && !disables)) return [];
  return [
    {
      id: `${item.id}-${text(getPath(activity, "id"))}`,
      name: givenName(activity),
      kind,
      ...reach,
      damage: formula ? damage : null,
      damageType: parts.length === 1 ? parts[0]?.type : null,
      save,
      disables,
      ...cost,
    },
  ];
}

/** The save and damage activities of spells, features and weapons that take an action and have an area or a range. */
export function readPowers(actor: ReadableActor): HostPower[] {
  return [...actor.items]
    .filter(({ type }) => ["spell", "feat", "weapon"].includes(type))
    .flatMap((item) => {
      const powers = activitiesOf(item, "save", "damage").flatMap((activity) => powerOf(actor, item, activity));
      return powers.map((power) => ({ ...power, name: namedAfter(item, powers.length > 1 ? power.name : "") }));
    });
}
