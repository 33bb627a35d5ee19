import { getPath, members, type Readable, type ReadableActor } from "../../../data/documents";
import { isBlank, quote, toNumber } from "../../../data/fields";
import type { RawWeapon, Reading } from "../../host";
import { mentions, plainText } from "../../prose";
import { abilityModifiers, joinDamage, greatest, inRoutine, systemOf, text } from "../../reading";
import { rollOf } from "./rolls";

/** The game gives near as 30 feet; far is our figure. */
export const FEET: Record<string, number> = {
  close: 5,
  near: 30,
  nearLine: 30,
  doubleNear: 60,
  tripleNear: 90,
  far: 120,
};

/** There are no range penalties, so all of a weapon's reach is short range. */
function rangeOf(bands: unknown[]): unknown[] {
  const reach = greatest(bands.map((band) => FEET[text(band)]));
  return [reach, reach, reach];
}

const silver = ({ name }: Readable): string[] => (/\bsilver/i.test(name) ? ["silver"] : []);

/** An attack at "close/near" can be made in the hand or thrown. */
export function npcAttack(item: Readable): RawWeapon[] {
  const get = systemOf(item);
  const dice = get("damage.value");
  const melee = {
    item,
    attack: get("bonuses.attackBonus"),
    damage: isBlank(dice) || toNumber(dice) === 0 ? null : joinDamage(dice, get("bonuses.damageBonus") || ""),
    count: get("attack.num"),
    critRange: get("bonuses.critical.successThreshold"),
    qualities: [...(/\s\+\d|\bmagic/i.test(item.name) ? ["magical"] : []), ...silver(item)],
    unread: get("damage.special") ? [quote(get("damage.special"))] : [],
  };
  const bands = members(get("ranges"));
  if (bands.every((band) => band === "close")) return [melee];
  const missile = { ...melee, range: rangeOf(bands) };
  return bands.includes("close") ? [melee, missile] : [missile];
}

/** The system's getters for a weapon's properties throw when one of them has been deleted. */
function hasProperty(item: Readable, getter: string): boolean | undefined {
  try {
    return Boolean(getPath(item.system, getter));
  } catch {
    return undefined;
  }
}

export function carriedWeapon(item: Readable, actor: ReadableActor): RawWeapon[] {
  const get = systemOf(item);
  const { strength, dexterity } = abilityModifiers(actor);
  const [one, two] = [get("damage.oneHanded"), get("damage.twoHanded")];
  const die = get("handedness") === "2h" ? two || one : one || two;
  const thrown = hasProperty(item, "isThrown");
  const way = (type: "melee" | "ranged", bareAttack: unknown): RawWeapon => ({
    item,
    ...rollOf(actor, { item, type, die }, bareAttack),
    ...(thrown === undefined && { unread: [item.name] }),
    ...(type === "ranged" && { range: rangeOf([get("range")]) }),
    qualities: [...(get("magicItem") ? ["magical"] : []), ...silver(item)],
    stowed: Boolean(get("stashed") || get("broken")) || get("equipped") === false,
  });
  if (get("type") === "ranged") return [way("ranged", dexterity)];
  const melee = way("melee", greatest([strength, hasProperty(item, "isFinesse") && dexterity]));
  return thrown ? [melee, way("ranged", dexterity)] : [melee];
}

/** Only the stat line in an NPC's notes says what goes together: "ATK 2 claw +5 (1d8) and 1 bite +5 (1d12) or …, MV". */
export function npcRoutines(actor: Readable, attacks: RawWeapon[]): Reading["routines"] {
  const line = /\bATK (.*?)\bMV\b/.exec(plainText(getPath(actor.system, "notes")))?.[1];
  return line
    ?.replace(/\([^()]*\)/g, "")
    .split(/\bor\b/)
    .map((routine) =>
      routine.split(/\band\b/).flatMap((part) => {
        const named = attacks.filter(({ item }) => mentions(part, item.name));
        // "Tail spike" also mentions a tail.
        const [weapon] = named.toSorted((a, b) => b.item.name.length - a.item.name.length);
        return weapon ? inRoutine(weapon) : [];
      }),
    )
    .filter((routine) => routine.length > 1);
}
