import { getPath, members, type Readable, type ReadableActor } from "../../../data/documents";
import { toNumber } from "../../../data/fields";
import { t } from "../../../foundry/i18n";
import type { RawDamage, RawWeapon } from "../../host";
import { itemsOf, systemOf, text } from "../../reading";
import { StrikeBonuses, traitsOf, type Extra } from "./bonuses";
import { strikeQualities, typeOf } from "./names";

// In Pathfinder an item of the type "melee" is any attack of an NPC, ranged ones included.

/** What property runes add to every hit, greater or not. The system keeps its own table out of reach. */
const RUNES: Record<string, [formula: string, type: string] | null> = {
  astral: ["1d6", "spirit"],
  corrosive: ["1d6", "acid"],
  decaying: ["1d4", "void"],
  flaming: ["1d6", "fire"],
  frost: ["1d6", "cold"],
  impactful: ["1d6", "force"],
  nightmare: ["1d6", "mental"],
  shock: ["1d6", "electricity"],
  thundering: ["1d6", "sonic"],
  ghosttouch: null,
  returning: null,
};

/** One, two and three range increments, or a limit with no increments. In older versions an NPC's is only a trait. */
function rangeOf(item: Readable): number[] | undefined {
  const range = getPath(item, "range") ?? getPath(item.system, "range");
  const trait = (pattern: RegExp): unknown =>
    item.type === "melee" ? traitsOf(item).flatMap((one) => pattern.exec(text(one))?.[1] ?? [])[0] : undefined;
  const increment = toNumber(getPath(range, "increment") ?? trait(/^(?:range-increment|thrown)-(\d+)$/) ?? range);
  const limit = toNumber(getPath(range, "max") ?? trait(/^range-(\d+)$/));
  return increment > 0 ? [increment, increment * 2, increment * 3] : limit > 0 ? [limit, limit, limit] : undefined;
}

/** An NPC's attack lists all its damage. A character's weapon has only its dice, striking runes included. */
function ownDamage(item: Readable, bonuses: StrikeBonuses): Extra[] {
  const get = systemOf(item);
  if (item.type === "melee") {
    const rolls = members(get("damageRolls")).map((roll) => ({
      label: item.name,
      formula: text(getPath(roll, "damage")),
      type: getPath(roll, "damageType"),
      category: getPath(roll, "damageType") === "bleed" ? "persistent" : getPath(roll, "category"),
    }));
    return [...rolls.filter(({ category }) => !category), ...rolls.filter(({ category }) => category)];
  }
  const base = getPath(item, "baseDamage") ?? get("damage");
  const [label, type] = [item.name, getPath(base, "damageType")];
  const die = text(getPath(base, "die"));
  const dice = bonuses.striking(toNumber(getPath(base, "dice")));
  const scatters = traitsOf(item).some((trait) => text(trait).startsWith("scatter-"));
  const splash = toNumber(get("splashDamage.value")) || (scatters ? dice : 0);
  const [number, faces] = ["number", "faces"].map((key) => text(getPath(base, `persistent.${key}`)));
  return [
    { label, type, formula: die && `${dice}${die}` },
    { label, type, formula: text(getPath(base, "modifier") || "") },
    { label, type, formula: splash ? text(bonuses.adjusted("splash", splash)) : "", category: "splash" },
    {
      label,
      type: getPath(base, "persistent.type"),
      formula: faces ? `${number}d${faces}` : (number ?? ""),
      category: "persistent",
    },
    { label, type, formula: traitsOf(item).includes("kickback") ? "1" : "" },
  ].filter(({ formula }) => formula);
}

/** What Strength adds to a strike's damage, or null if it does not apply. */
function strengthFor(item: Readable, actor: ReadableActor, ranged: boolean): number | null {
  const modifier = toNumber(systemOf(actor)("abilities.str.mod"));
  const traits = traitsOf(item);
  if (Number.isNaN(modifier)) return null;
  if (traits.includes("propulsive")) return modifier < 0 ? modifier : Math.floor(modifier / 2);
  const thrown = traits.some((trait) => text(trait).startsWith("thrown"));
  return !ranged || (thrown && !traits.includes("splash")) ? modifier : null;
}

function readStrike(item: Readable, strike: unknown, actor: ReadableActor): RawWeapon {
  const get = systemOf(item);
  const range = rangeOf(item);
  const ranged = Boolean(range);
  const bonuses = new StrikeBonuses(actor, item, strike, ranged, strengthFor(item, actor, ranged));
  const own = ownDamage(item, bonuses);
  const runes = members(get("runes.property")).map(text).filter(Boolean);
  const runeOf = (rune: string): (typeof RUNES)[string] | undefined =>
    RUNES[rune.toLowerCase().replace(/^greater/, "")];
  const fromRunes = runes.flatMap((label): Extra[] => {
    const [formula, type] = runeOf(label) ?? [];
    return formula ? [{ label, formula, type }] : [];
  });
  // Bonuses add nothing to a strike that deals no damage of its own.
  const added = own.some(({ category }) => !category)
    ? bonuses.addedTo([...own, ...fromRunes])
    : { extras: [], unread: [] };

  const byType = new Map<string | null, string[]>();
  const conditional: NonNullable<RawWeapon["conditional"]> = [];
  const unread = [...runes.filter((rune) => runeOf(rune) === undefined), ...added.unread];
  for (const { label, formula, category, ...extra } of [...own, ...fromRunes, ...added.extras]) {
    // Precision damage is kept apart, since many creatures are immune to it.
    const type = category === "precision" ? category : typeOf(extra.type ?? own[0]?.type);
    if (category === "persistent") unread.push(t("SWV.pf2e.persistent", { formula, type: type ?? "" }));
    else if (extra.conditional) conditional.push({ name: label, formula, type });
    else byType.set(type, [...(byType.get(type) ?? []), formula]);
  }
  const parts = [...byType].map(([type, formulas]): RawDamage => ({ formula: formulas.join("+"), type }));
  const effects = members(getPath(strike, "additionalEffects")).map((effect) => getPath(effect, "label"));

  return {
    item,
    attack: getPath(strike, "totalModifier") ?? get("bonus.value"),
    damage: parts.length > 0 ? parts : null,
    conditional,
    range,
    natural: traitsOf(item).includes("unarmed") || undefined,
    qualities: strikeQualities([...traitsOf(item), get("material.type"), ...runes]),
    stowed: getPath(strike, "ready") === false,
    unread: [...unread, ...members(get("attackEffects.value")).map((slug, index) => effectName(effects[index], slug))],
  };
}

/** The system's label for what a hit also does, such as a grab or a venom. It may be a key of the language file. */
const effectName = (label: unknown, slug: unknown): string => (label ? t(text(label)) : text(slug));

const isItem = (item: unknown): item is Readable => typeof getPath(item, "name") === "string";

/** Every strike, in each of its usages. Attacks over an area, which make no attack roll, are left out and named. */
export function readStrikes(actor: ReadableActor): { weapons: RawWeapon[]; unread: string[] } {
  const actions = members(systemOf(actor)("actions")).flatMap((action) => [
    action,
    ...members(getPath(action, "altUsages")),
  ]);
  const prepared = actions.map((strike) => ({ strike, item: getPath(strike, "item") }));
  const bare = itemsOf(actor, "melee").filter(({ id }) => !prepared.some(({ item }) => getPath(item, "id") === id));
  const weapons: RawWeapon[] = [];
  const unread: string[] = [];
  for (const { item, strike } of [...prepared, ...bare.map((item) => ({ item, strike: undefined }))]) {
    if (!isItem(item)) continue;
    if ((getPath(strike, "type") ?? getPath(item.system, "action") ?? "strike") !== "strike") unread.push(item.name);
    else {
      // A weapon's thrown usage is a copy of it with the same id, and weapons are told apart by their item.
      const first = weapons.find((weapon) => weapon.item.id === item.id)?.item ?? item;
      weapons.push({ ...readStrike(item, strike, actor), item: first, name: item.name });
    }
  }
  return { weapons, unread };
}
