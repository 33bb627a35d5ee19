import { getPath, members, type Readable, type ReadableActor } from "../../../data/documents";
import { toNumber } from "../../../data/fields";
import { poolAsAttack, weightAsDamage } from "../../conversions";
import type { RawWeapon } from "../../host";
import { plainText } from "../../prose";
import { itemsOf, systemOf, text } from "../../reading";

/** A knife adds 1 or 2 to damage, and each heavier class about 2 more. */
const stepsOf = (damage: number): number => (damage - 1) / 2;

/** A weapon reaches three times its listed range, which is in yards. */
const rangeOf = (yards: number): Pick<RawWeapon, "range"> =>
  yards > 0 ? { range: [1, 2, 3].map((times) => `${times * yards} yd`) } : {};

/** One way for each of a weapon's modes. Early versions of the system have a single one, on the weapon itself. */
function readWeapon(item: Readable, actor: Readable): RawWeapon[] {
  const number = (path: string): number => toNumber(getPath(actor.system, path) ?? 0);
  const dots = (name: string): number => number(`abilities.${name}.value`);
  const modes = members(getPath(item.system, "modes") ?? [item.system]);
  return modes.map((mode) => {
    const stat = (name: string): number =>
      toNumber(getPath(mode, `effective${name}`) ?? getPath(mode, name.toLowerCase()));
    const has = (tag: string): boolean => members(getPath(mode, "tags")).some((one) => text(one).toLowerCase() === tag);
    const ranged = stat("Range") > 0;
    const close = Math.max(
      has("natural") ? 0 : dots("melee"),
      has("natural") || has("martial arts") ? dots("martialArts") : 0,
    );
    const ability = ranged ? dots(has("thrown") ? "thrown" : "archery") : close;
    const pool = number("attributes.dexterity.value") + ability + stat("Accuracy") + number("bonuses.accuracyBonus");
    const label = modes.length > 1 && text(getPath(mode, "name"));
    return {
      item,
      name: label ? `${item.name} (${label})` : item.name,
      attack: poolAsAttack(pool),
      damage: weightAsDamage(
        stepsOf(stat("Damage") + number("bonuses.damageBonus")),
        number("attributes.strength.value"),
      ),
      ...rangeOf(stat("Range")),
      natural: false,
      qualities: getPath(item.system, "artifact") ? ["magical"] : [],
      stowed: getPath(item.system, "equipped") === false,
    };
  });
}

const STAT_LINE =
  /(?:^|\s)(\p{L}[\p{L} ()'’-]{0,40}?) ?: Speed \d+, Accuracy (\d+), Damage (\d+)[^:]*?Rate \d+(?:,? Range (\d+))?/gu;

/** An NPC's attacks are a list of whole pools, or else lines in its notes. Their damage has Strength in it. */
function npcAttacks(actor: Readable): RawWeapon[] {
  const get = systemOf(actor);
  const listed = members(get("attacks"));
  const noted = [...plainText(get("notes")).matchAll(STAT_LINE)].map(([, name, pool, damage, range]) => ({
    name,
    pool,
    damage,
    range,
  }));
  return (listed.length > 0 ? listed : noted).map((attack, index) => {
    const name = text(getPath(attack, "name"));
    return {
      item: { id: `attack${index}`, name, type: "weapon", system: attack },
      attack: poolAsAttack(toNumber(getPath(attack, "pool"))),
      damage: weightAsDamage(stepsOf(parseInt(text(getPath(attack, "damage"))) - 2)),
      // A missile with no range gets flagged.
      ...(/\b(\w*bow|sling|javelin|thrown|throwing|firewand)\b/i.test(name) && { range: [] }),
      ...rangeOf(toNumber(getPath(attack, "range"))),
      natural: false,
    };
  });
}

export const exalted2eWeapons = (actor: ReadableActor): RawWeapon[] => [
  ...npcAttacks(actor),
  ...itemsOf(actor, "weapon").flatMap((item) => readWeapon(item, actor)),
];
