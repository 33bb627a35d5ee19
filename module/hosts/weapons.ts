import type { ReadableActor } from "../data/documents";
import { die, isBlank, parsed, quote, tryRead, type Field } from "../data/fields";
import type { Stats } from "../data/stats";
import { carried } from "../data/typeData";
import { ITEM_TYPES } from "../data/types";
import type { Routine, Weapon } from "../rules/creature";
import type { DamagePart } from "../rules/damage";
import { joinFormulas, parseFormula, plus, type Formula } from "../rules/dice/formula";
import type { RawDamage, RawWeapon, Reading } from "./host";

const FIELDS = ITEM_TYPES.aerialWeapon;

export const NATURAL =
  /\b(bite|claw|beak|talon|tail|sting(er)?|horn|gore|hoof|hoove|rend|jaw|fang|wing|tusk|pincer|slam)s?\b/i;

/** Something on a host's weapon that was missing or made no sense, so that a default stands in. */
export interface WeaponDoubt {
  name: string;
  field: keyof typeof FIELDS | "actionDice";
  found: string;
  used: string;
}

/** Reads a field of one weapon. What cannot be read is noted as a doubt, and `used` stands in for it. */
type Read = <T>(key: WeaponDoubt["field"], field: Field<T>, found: unknown, used?: T) => T;

/** A plain formula, or one with its dice multiplied: "1d6*10", "1d6×10+2" or "(1d6+1)*10". */
function parseDamage(text: string): { formula: Formula; multiplier: number } {
  const [, bracketed, bare, times, added = "0"] =
    /^(?:\(([^()]*)\)|(\d*d\d+))[*x×]([1-9]\d{0,2})([+-]\d+)?$/i.exec(text.replace(/\s/g, "")) ?? [];
  const { dice, bonus } = parseFormula(FIELDS.damage.read(bracketed ?? bare ?? text));
  const multiplier = Number(times ?? 1);
  return { formula: { dice, bonus: bonus * multiplier + Number(added) }, multiplier };
}

const DAMAGE = parsed(FIELDS.damage.initial, parseDamage);
const ATTACK = parsed("0", parseFormula);

/** Parts after the first, and conditional damage, are left out and flagged where they cannot be read. */
function extraPart({ formula, type = null }: RawDamage): DamagePart | null {
  const text = tryRead(FIELDS.damage, formula);
  return text === undefined ? null : { formula: parseFormula(text), type };
}

function damageOf(
  raw: RawWeapon,
  read: Read,
): Pick<Weapon, "damage" | "parts" | "multiplier" | "conditional" | "unread"> {
  const listed = Array.isArray(raw.damage) ? (raw.damage as RawDamage[]) : [{ formula: raw.damage }];
  const [first, ...others] = raw.damage === null ? [] : listed;
  const main = first && parseDamage(read("damage", DAMAGE, first.formula));
  const parts = main ? [{ formula: main.formula, type: first.type ?? null }] : [];
  parts.push(...others.flatMap((part) => extraPart(part) ?? []));
  const conditional = (raw.conditional ?? []).flatMap((offer) => {
    const part = extraPart(offer);
    return part ? { ...part, name: offer.name } : [];
  });
  const lost = [...others, ...(raw.conditional ?? [])].filter((part) => !extraPart(part));
  const unread = [...(raw.unread ?? []), ...lost.map(({ formula }) => quote(formula))];
  return {
    damage: joinFormulas(parts.map(({ formula }) => formula)),
    ...((parts.length !== 1 || parts[0]?.type) && { parts }),
    ...(main && main.multiplier > 1 && { multiplier: main.multiplier }),
    ...(conditional.length > 0 && { conditional }),
    ...(unread.length > 0 && { unread }),
  };
}

function weaponOf(raw: RawWeapon, stats: Stats, read: Read): Omit<Weapon, "id"> {
  const { range, doubleIfMounted, qualities, stowed, situational } = raw;
  const name = raw.name ?? raw.item.name;
  const usual = FIELDS.attack.show(range ? stats.missileAttack : stats.meleeAttack);
  const attack = parseFormula(read("attack", ATTACK, raw.attack, usual));
  const band = (key: "shortRange" | "mediumRange" | "longRange", found: unknown): number =>
    read(key, FIELDS[key], found || undefined);
  return {
    name,
    kind: range ? "missile" : "melee",
    attack: attack.bonus,
    ...(attack.dice.length > 0 && { attackDice: attack.dice }),
    ...(!isBlank(raw.actionDie) && { actionDie: read("actionDice", die(20), raw.actionDie) }),
    ...damageOf(raw, read),
    ...(doubleIfMounted && { doubleIfMounted }),
    ...(qualities?.length && { qualities }),
    ...(stowed && { stowed }),
    ...(situational && { situational }),
    count: read("count", FIELDS.count, raw.count ?? 1),
    natural: !range && (raw.natural ?? NATURAL.test(name)),
    critRange: read("critRange", FIELDS.critRange, raw.critRange ?? FIELDS.critRange.initial),
    range: range
      ? [band("shortRange", range[0]), band("mediumRange", range[1] ?? range[0]), band("longRange", range.at(-1))]
      : null,
    shot: null,
  };
}

/** The host's own weapons, and which of them strike together. */
export function hostWeapons(sheet: Pick<Reading, "weapons" | "routines"> & { stats: Stats }): {
  weapons: Weapon[];
  routines: Routine[] | undefined;
  doubts: WeaponDoubt[];
} {
  const raws = sheet.weapons ?? [];
  const doubts: WeaponDoubt[] = [];
  const weapons = raws.map((raw, index): Weapon => {
    const flagged: string[] = [];
    const missing: string[] = [];
    const read: Read = (key, field, given, used = field.initial) => {
      const value = tryRead(field, given);
      if (value !== undefined) return value;
      const found = isBlank(given) || /^[-−–—]$/.test(quote(given)) ? "" : quote(given);
      doubts.push({ name: raw.name ?? raw.item.name, field: key, found, used: field.show(used) });
      if (found) flagged.push(found);
      else missing.push(key);
      return used;
    };
    const weapon = weaponOf(raw, sheet.stats, read);
    // A spear is listed twice: in the hand, and thrown.
    const repeated = raws.findIndex(({ item }) => item === raw.item) < index;
    return {
      id: repeated ? `${raw.item.id}-${index}` : (raw.item.id ?? `${index}`),
      ...weapon,
      ...(missing.length > 0 && { missing }),
      ...(flagged.length > 0 && { unread: [...(weapon.unread ?? []), ...flagged] }),
    };
  });
  const routines = sheet.routines?.map((routine) =>
    routine.flatMap(({ weapon, count }) => {
      const id = weapons[raws.indexOf(weapon)]?.id;
      return id === undefined ? [] : { weapon: id, count };
    }),
  );
  return { weapons, routines, doubts };
}

export const qualitiesOf = ({ magical }: { magical: boolean }): Pick<Weapon, "qualities"> =>
  magical ? { qualities: ["magical"] } : {};

/** Our own weapons, whose bonuses come on top of the wielder's. */
export function ourWeapons(actor: ReadableActor, stats: Stats): Weapon[] {
  return carried(actor, "aerialWeapon").map((data) => {
    const { id, name, kind, count, natural, critRange, radius, peak, straightUp, damageType } = data;
    const melee = kind === "melee";
    const damage = plus(parseFormula(data.damage), melee ? stats.meleeDamage : 0);
    return {
      id,
      name,
      kind,
      attack: data.attack + (melee ? stats.meleeAttack : stats.missileAttack),
      damage,
      ...(damageType && { parts: [{ formula: damage, type: damageType }] }),
      ...qualitiesOf(data),
      count,
      natural,
      critRange,
      range: melee ? null : [data.shortRange, data.mediumRange, data.longRange],
      shot: kind === "catapult" ? { radius, peak, straightUp } : null,
    };
  });
}
