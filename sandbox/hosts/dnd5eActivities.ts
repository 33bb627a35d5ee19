import type { Data, HostDocument } from "../standInHost";
import { signed } from "./common";

// An activity's stored data says little. Its bonus and its damage come from methods, as parts such as "@mod" with the
// data to fill them in, and differ by how the weapon is held.

interface Part {
  number?: number | null;
  denomination?: number | null;
  bonus?: string;
  types?: string[];
  custom?: { enabled: boolean; formula: string };
}

interface Activity {
  type: string;
  attack?: { ability?: string; bonus?: string; flat?: boolean; type: { value: string } };
  damage?: { includeBase?: boolean; parts?: Part[] };
}

interface Gear {
  type?: { value: string };
  properties?: string[];
  magicalBonus?: string;
  damage?: { base?: Part; versatile?: Part };
  activities?: Record<string, Activity>;
}

interface Wielder {
  abilities?: Record<string, { mod: number }>;
  attributes?: { prof?: number };
  bonuses?: Record<string, { attack?: string; damage?: string }>;
}

interface Usage {
  attackMode?: string;
  ammunition?: { system: Gear } | string;
}

function formulaOf({ number, denomination, bonus, custom }: Part = {}): string {
  if (custom?.enabled) return custom.formula;
  return [number && denomination && `${number}d${denomination}`, bonus].filter(Boolean).join(" + ");
}

const given = (...parts: unknown[]): unknown[] => parts.filter(Boolean);

function prepareActivity(activity: Activity, gear: Gear, actor: HostDocument): void {
  const wielder = actor.system as Wielder;
  const { attack, damage = {} } = activity;
  const properties = gear.properties ?? [];
  const ranged = (attack?.type.value || (gear.type?.value.endsWith("R") ? "ranged" : "melee")) === "ranged";
  const either = properties.includes("fin") || gear.type?.value === "natural";
  const abilities = attack?.ability ? [attack.ability] : either ? ["str", "dex"] : [ranged ? "dex" : "str"];
  const mod = Math.max(...abilities.map((ability) => wielder.abilities?.[ability]?.mod ?? 0));
  const magic = Number(gear.magicalBonus) || 0;
  const data = { ...wielder, mod, magic, prof: wielder.attributes?.prof ?? 0 };
  const bonuses = ({ attackMode }: Usage): { attack?: string; damage?: string } =>
    (attack && wielder.bonuses?.[ranged || attackMode === "thrown" ? "rwak" : "mwak"]) || {};

  function getAttackData(usage: Usage = {}): Data {
    const shot = [...(actor.items ?? [])].find((item) => Reflect.get(item, "id") === usage.ammunition);
    const usual = given("@mod", "@prof", attack?.bonus, "@magic", shot?.system.magicalBonus, bonuses(usage).attack);
    return { data, parts: attack?.flat ? [attack.bonus] : usual };
  }

  function getDamageConfig(usage: Usage = {}): { rolls: { parts: unknown[]; options: Data }[] } {
    const shot = typeof usage.ammunition === "object" ? usage.ammunition.system : {};
    const roll = (part: Part, ...added: unknown[]): { data: Data; parts: unknown[]; options: Data } => ({
      data,
      parts: given(formulaOf(part), ...added),
      options: { type: part.types?.[0], types: part.types, properties: [...properties, ...(shot.properties ?? [])] },
    });
    const rolls = (damage.parts ?? []).map((part) => roll(part));
    const { base, versatile } = gear.damage ?? {};
    if (attack && base && damage.includeBase !== false && formulaOf(base)) {
      const held = usage.attackMode === "twoHanded" && properties.includes("ver");
      const part = held ? { ...base, denomination: versatile?.denomination || Number(base.denomination) + 2 } : base;
      // Flat damage gains no modifier.
      const addsMod = /\dd\d/.test(formulaOf(part)) && !formulaOf(part).includes("@mod");
      rolls.unshift(roll(part, addsMod && "@mod", magic && "@magic", shot.magicalBonus));
    }
    rolls[0]?.parts.push(...given(bonuses(usage).damage));
    return { rolls };
  }

  const damages = getDamageConfig().rolls.map(({ parts, options }) => ({
    formula: parts.join(" + ").replace("@mod", `${mod}`).replace("@magic", `${magic}`),
    damageType: options.type,
  }));
  Object.assign(activity, { labels: { toHit: signed(mod + data.prof + magic), damages } });
  if (attack) attack.type.value = ranged ? "ranged" : "melee";
  for (const [name, value] of Object.entries({ getAttackData, getDamageConfig })) {
    Object.defineProperty(activity, name, { value, configurable: true });
  }
}

function attackModesOf({ properties = [], type }: Gear): Data[] {
  const has = (property: string): boolean => properties.includes(property);
  const held = !(has("thr") && type?.value.endsWith("R"));
  return given(
    held && !has("two") && { value: "oneHanded", label: "One-Handed" },
    held && (has("two") || has("ver")) && { value: "twoHanded", label: "Two-Handed" },
    held && has("thr") && { rule: true },
    has("thr") && { value: "thrown", label: "Thrown" },
  ) as Data[];
}

export function prepareActivities(actor: HostDocument): void {
  for (const item of actor.items ?? []) {
    const gear = item.system as Gear;
    if (item.type === "weapon") item.system.attackModes = attackModesOf(gear);
    for (const [id, activity] of Object.entries(gear.activities ?? {})) {
      prepareActivity(Object.assign(activity, { id }), gear, actor);
    }
  }
}
