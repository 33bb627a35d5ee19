import { getPath, type Readable, type ReadableActor } from "../../../data/documents";
import { isBlank, quote, toNumber } from "../../../data/fields";
import type { RawWeapon, Reading } from "../../host";
import { again, descriptionOf, mentions, offerExtraDamage, stemOf } from "../../prose";
import { joinDamage, hostSetting, inRoutine, itemsOf, systemOf, text, total } from "../../reading";
import { itemTags } from "./coins";

/** What the wielder adds to every weapon. */
export interface OseBonuses {
  meleeAttack: unknown;
  missileAttack: unknown;
  meleeDamage: unknown;
}

/** The packs give these the colour of the claws and bite, though each takes the whole round. */
const ALONE = /\b(breath|gaze|trample|whirlwind|jump|ram)\b/i;

/** Short, medium and long. A monster's is often found only in the ability that describes the attack. */
function rangeOf(item: Readable, abilities: Readable[]): unknown[] | undefined {
  const bands = ["short", "medium", "long"].map((band) => getPath(item.system, `range.${band}`));
  // A band left at 0 reaches as far as the next.
  if (bands.some(Boolean)) return bands.map((_, index) => bands.slice(index).find(Boolean) ?? bands.findLast(Boolean));
  const prose = abilities.filter(({ name }) => mentions(name, item.name)).map(descriptionOf);
  const found = /(\d+)['’′] range|range:? (\d+)['’′]|^up to (\d+)['’′]\.?$/im.exec(prose.join("\n"));
  const feet = found?.slice(1).find(Boolean);
  return feet ? [feet, feet, feet] : undefined;
}

function qualitiesOf(item: Readable, character: boolean): string[] {
  const words = [item.name, ...itemTags(item)].join(" ");
  // A monster's bonus may be mere skill, as in trampling.
  const magical = /\s[+-]\d|\bmagic(al)?\b/i.test(words) || (character && toNumber(getPath(item.system, "bonus")) > 0);
  return [...(magical ? ["magical"] : []), ...(/\bsilver/i.test(words) ? ["silver"] : [])];
}

/** The rest of the bonus of a "Sword +1, +3 vs dragons". */
function baneOf(item: Readable): NonNullable<RawWeapon["conditional"]> {
  const [name, bonus] = /\+(\d) (?:vs|versus|against)\b[^.,(]*/i.exec(`${item.name}. ${descriptionOf(item)}`) ?? [];
  const more = Number(bonus) - (toNumber(getPath(item.system, "bonus")) || 0);
  return name && more > 0 ? [{ name: name.trim(), formula: `${more}` }] : [];
}

function waysOf(item: Readable, actor: ReadableActor, bonuses: OseBonuses): RawWeapon[] {
  const get = systemOf(item);
  const character = actor.type === "character";
  const plainDamage = hostSetting("ignoreAttackBonusOnDamageRoll") || getPath(actor.system, "config.ignoreBonusDamage");
  // A monster's gaze or breath is listed as a weapon with no damage, and what it does is in prose.
  const harmless = !character && (isBlank(get("damage")) || toNumber(get("damage")) === 0);
  const damage = (...extras: unknown[]): string | null =>
    harmless ? null : joinDamage(get("damage"), ...[plainDamage ? 0 : get("bonus"), ...extras].filter(Boolean));
  // The system lets any weapon attack, so many players never equip one.
  const anyEquipped = itemsOf(actor, "weapon").some(({ system }) => getPath(system, "equipped"));
  const shared = {
    item,
    count: get("counter.max") || 1,
    qualities: qualitiesOf(item, character),
    conditional: baneOf(item),
    stowed: Boolean(get("containerId")) || (character && !get("equipped") && anyEquipped),
    unread: harmless || get("save") || /\bbreath\b/i.test(item.name) ? [quote(descriptionOf(item) || item.name)] : [],
  };
  const melee = { ...shared, attack: total(bonuses.meleeAttack, get("bonus")), damage: damage(bonuses.meleeDamage) };
  if (itemTags(item).includes("charge") && melee.damage) {
    melee.conditional = [...melee.conditional, { name: "Charge", formula: again(melee.damage, 1) }];
  }
  const range = rangeOf(item, character ? [] : itemsOf(actor, "ability"));
  const missile = {
    ...shared,
    attack: total(bonuses.missileAttack, get("bonus")),
    damage: damage(),
    range: range ?? [],
  };

  // The system ignores both boxes on a monster, so they are often wrong: a bear's claws are ticked as missiles.
  if (!get("missile")) return [!character && (range || /\bthrown\b/i.test(item.name)) ? missile : melee];
  if (!get("melee")) return [missile];
  return range || character ? [melee, missile] : [melee];
}

/** A monster's attacks of one colour go together. */
function routinesOf(weapons: RawWeapon[]): Reading["routines"] {
  const colourOf = ({ item }: RawWeapon): string => text(getPath(item.system, "pattern")).replace("transparent", "");
  if (!weapons.some(colourOf)) return undefined;
  // "Bite (wolf)" and "Bite (bat)" belong to different shapes.
  const isVariant = ({ item }: RawWeapon): boolean =>
    item.name.includes("(") &&
    weapons.some((other) => other.item !== item && stemOf(other.item.name) === stemOf(item.name));
  const together = weapons.filter(
    (weapon) =>
      colourOf(weapon) && weapon.damage && !weapon.range && !ALONE.test(weapon.item.name) && !isVariant(weapon),
  );
  return [...new Set(together.map(colourOf))].map((colour) =>
    together.filter((weapon) => colourOf(weapon) === colour).map(inRoutine),
  );
}

export function oseWeapons(actor: ReadableActor, bonuses: OseBonuses): Pick<Reading, "weapons" | "routines"> {
  const weapons = itemsOf(actor, "weapon").flatMap((item) => waysOf(item, actor, bonuses));
  offerExtraDamage(weapons, itemsOf(actor, "ability"));
  return { weapons, routines: actor.type === "character" ? undefined : routinesOf(weapons) };
}
