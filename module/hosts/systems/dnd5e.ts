import { dig, members, type Readable } from "../../data/documents";
import { toNumber } from "../../data/fields";
import type { Host, RawWeapon } from "../host";
import {
  abilityModifiers,
  coinsWith,
  damageOf,
  greatest,
  itemsOf,
  SIZE_CODES,
  stacksAt,
  stored,
  systemOf,
  text,
  total,
} from "../reading";

const COINS = coinsWith({ pp: 1000, ep: 50 });

function readWeapon(item: Readable, actor: Readable): RawWeapon[] {
  const get = systemOf(item);
  const activity = members(get("activities")).find((candidate) => dig(candidate, "type") === "attack");
  if (!activity) return [];

  const modifier = (ability: unknown): unknown => systemOf(actor)(`abilities.${text(ability)}.mod`);
  const ranged = (dig(activity, "attack.type.value") || get("attackType")) === "ranged";
  const usual = members(get("properties")).includes("fin") ? ["str", "dex"] : [ranged ? "dex" : "str"];
  const added = modifier(dig(activity, "attack.ability")) ?? greatest(usual.map(modifier));
  const sides = get("damage.base.denomination");
  const custom = get("damage.base.custom.enabled") ? text(get("damage.base.custom.formula")) : "";
  const dice = custom
    ? custom.replaceAll("@mod", "0")
    : sides
      ? `${text(get("damage.base.number"))}d${text(sides)}`
      : "";
  const length = (band: string): string => `${text(get(band) || get("range.value"))} ${text(get("range.units"))}`;

  return [
    {
      item,
      attack: dig(activity, "labels.modifier"),
      damage: damageOf(dice, get("damage.base.bonus"), get("magicalBonus"), added),
      critRange: dig(activity, "criticalThreshold"),
      natural: get("type.value") === "natural",
      ...(ranged && { range: ["range.value", "range.value", "range.long"].map(length) }),
    },
  ];
}

export const dnd5e: Host = {
  systems: ["dnd5e"],
  initiativeDie: 20,
  advantage: true,
  coins: COINS,
  stacks: stacksAt("system.currency", COINS),

  paths: () => ({
    hp: "system.attributes.hp.value",
    tempHp: "system.attributes.hp.temp",
    strength: ["system.abilities.str.value"],
    agility: ["system.abilities.dex.value"],
  }),

  read(actor) {
    const get = systemOf(actor);
    // The prepared speed is 0 while a creature is prone or unconscious.
    const fly = get("attributes.movement.fly") || toNumber(stored(actor, "system.attributes.movement.fly"));
    // These may be dice for a while, as under Bless, which must not cost the bonus beneath.
    const flat = (path: string): number => toNumber(get(path)) || 0;
    return {
      hp: get("attributes.hp.value"),
      maxHp: get("attributes.hp.effectiveMax") ?? get("attributes.hp.max"),
      ac: get("attributes.ac.value"),
      size: SIZE_CODES[text(get("traits.size"))],
      initiative: get("attributes.init.total"),
      meleeAttack: total(get("abilities.str.attack"), flat("bonuses.mwak.attack")),
      missileAttack: total(get("abilities.dex.attack"), flat("bonuses.rwak.attack")),
      meleeDamage: get("abilities.str.mod"),
      poisonSave: get("abilities.con.save.value"),
      reflexSave: get("abilities.dex.save.value"),
      willSave: get("abilities.wis.save.value"),
      flySpeed: fly ? `${text(fly)} ${text(get("attributes.movement.units"))}` : undefined,
      hovers: get("attributes.movement.hover"),
      weapons: itemsOf(actor, "weapon").flatMap((item) => readWeapon(item, actor)),
      modifiers: { ...abilityModifiers(actor), athletics: get("skills.ath.total") },
    };
  },
};
