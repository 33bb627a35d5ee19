import type { ReadableActor } from "../data/documents";
import { isBlank, quote, tryRead, type Field } from "../data/fields";
import { carried } from "../data/ours";
import type { Stats } from "../data/stats";
import { ITEM_TYPES } from "../data/types";
import type { Weapon } from "../rules/creature";
import { parseFormula, plus } from "../rules/dice/formula";
import type { RawWeapon } from "./host";

const FIELDS = ITEM_TYPES.aerialWeapon;

const NATURAL =
  /\b(bite|claw|beak|talon|tail|sting(er)?|horn|gore|hoof|hoove|rend|jaw|fang|wing|tusk|pincer|slam)s?\b/i;

/** Something on a host's weapon that was missing or made no sense, so that a default stands in. */
export interface WeaponDoubt {
  name: string;
  field: keyof typeof FIELDS;
  found: string;
  used: string;
}

/** The host's own weapons. */
export function hostWeapons(raws: RawWeapon[], stats: Stats): { weapons: Weapon[]; doubts: WeaponDoubt[] } {
  const doubts: WeaponDoubt[] = [];
  const weapons = raws.map((raw, index): Weapon => {
    const { id, name } = raw.item;

    function read<T>(key: keyof typeof FIELDS, field: Field<T>, found: unknown, used = field.initial): T {
      const value = tryRead(field, found);
      if (value !== undefined) return value;
      doubts.push({ name, field: key, found: isBlank(found) ? "" : quote(found), used: field.show(used) });
      return used;
    }

    const band = (key: "shortRange" | "mediumRange" | "longRange", found: unknown): number =>
      read(key, FIELDS[key], found || undefined);
    // A spear is listed twice: in the hand, and thrown.
    const repeated = raws.findIndex(({ item }) => item === raw.item) < index;
    return {
      id: repeated ? `${id}-${index}` : (id ?? `${index}`),
      name,
      kind: raw.range ? "missile" : "melee",
      attack: read("attack", FIELDS.attack, raw.attack, raw.range ? stats.missileAttack : stats.meleeAttack),
      damage: parseFormula(read("damage", FIELDS.damage, raw.damage)),
      count: read("count", FIELDS.count, raw.count ?? 1),
      natural: !raw.range && (raw.natural ?? NATURAL.test(name)),
      critRange: read("critRange", FIELDS.critRange, raw.critRange ?? FIELDS.critRange.initial),
      range: raw.range
        ? [
            band("shortRange", raw.range[0]),
            band("mediumRange", raw.range[1] ?? raw.range[0]),
            band("longRange", raw.range.at(-1)),
          ]
        : null,
      shot: null,
    };
  });
  return { weapons, doubts };
}

/** Our own weapons, whose bonuses come on top of the wielder's. */
export function ourWeapons(actor: ReadableActor, stats: Stats): Weapon[] {
  return carried(actor, "aerialWeapon").map((data) => {
    const { id, name, kind, count, natural, critRange, radius, peak, straightUp } = data;
    const melee = kind === "melee";
    return {
      id,
      name,
      kind,
      attack: data.attack + (melee ? stats.meleeAttack : stats.missileAttack),
      damage: plus(parseFormula(data.damage), melee ? stats.meleeDamage : 0),
      count,
      natural,
      critRange,
      range: melee ? null : [data.shortRange, data.mediumRange, data.longRange],
      shot: kind === "catapult" ? { radius, peak, straightUp } : null,
    };
  });
}
