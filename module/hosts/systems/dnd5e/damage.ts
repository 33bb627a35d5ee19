import { getPath, members, resultOf, type Readable, type ReadableActor } from "../../../data/documents";
import { DAMAGE_TYPES } from "../../../rules/damage";
import type { RawDamage } from "../../host";
import { text } from "../../reading";
import { formulaOf, resolve, type Term } from "./formulas";
import { activitiesOf, itemText, givenName, identifierOf, namedAfter, qualitiesIn } from "./items";

export interface ActivityDamage {
  /** One for each type. */
  parts: RawDamage[];
  qualities: string[];
  unread: string[];
}

/** Damage that applies only sometimes. With no type, it has the weapon's. */
export type Offer = RawDamage & { name: string };

/** How an attack is made, as the system's roll dialog would have it. */
export interface Usage {
  attackMode?: string;
  ammunition?: Readable;
}

const isDamageType = (word: unknown): boolean => DAMAGE_TYPES.some((type) => type === word);

/** The system's own rolls for an activity, or failing that the labels that it shows for them. */
function rollsOf(activity: unknown, usage: Usage): unknown[] {
  const rolls = getPath(resultOf(activity, "getDamageConfig", usage), "rolls");
  if (rolls) return members(rolls);
  return members(getPath(activity, "labels.damages")).map((label) => ({
    parts: [getPath(label, "formula")],
    options: { type: getPath(label, "damageType") },
  }));
}

/** All that an activity deals: its parts, the ability modifier, magic, ammunition and the actor's global bonuses. */
export function activityDamage(activity: unknown, usage: Usage = {}): ActivityDamage {
  const byType = new Map<string | null, Term[]>();
  const rolls = rollsOf(activity, usage);
  const unread = rolls.flatMap((roll) => {
    const resolved = resolve(members(getPath(roll, "parts")), getPath(roll, "data"));
    // A feature that offers every type, as Sneak Attack does, means the weapon's.
    const own =
      members(getPath(roll, "options.types")).length < DAMAGE_TYPES.length && text(getPath(roll, "options.type"));
    for (const term of resolved.terms) {
      const type = (isDamageType(term.flavor) ? term.flavor : own) || null;
      byType.set(type, [...(byType.get(type) ?? []), term]);
    }
    return resolved.unread;
  });
  return {
    parts: [...byType].map(([type, terms]) => ({ formula: formulaOf(terms), type })),
    qualities: rolls.flatMap((roll) => qualitiesIn(getPath(roll, "options.properties"))),
    unread,
  };
}

/** What one attack deals beyond another, or null if it does not deal all of the other's too. */
export function beyond(more: RawDamage[], less: RawDamage[]): RawDamage[] | null {
  const termsOf = (parts: RawDamage[]): (Term & Pick<RawDamage, "type">)[] =>
    parts.flatMap(({ formula, type }) => resolve([formula]).terms.map((term) => ({ ...term, type })));
  const left = termsOf(more);
  for (const { count, sides, type } of termsOf(less)) {
    const index = left.findIndex((term) => term.count === count && term.sides === sides && term.type === type);
    if (index < 0) return null;
    left.splice(index, 1);
  }
  return left.map((term) => ({ formula: formulaOf([term]), type: term.type }));
}

const EXTRA_DAMAGE_FEATURES =
  /^(sneak-attack|surprise-attack|martial-advantage|divine-(smite|eminence)|(blessed-strikes-)?divine-strike|hunters-(mark|prey)|colossus-slayer|hex|frenzy|brutal-strike)$/;
const EXTRA_DAMAGE = /\b(deals?|takes?) an extra (.{0,80}?damage)/i;
const DICE = /\b\d+d\d+(?:\s*[+-]\s*\d+\b)?/;

/** The system has no field that says so, and most such features are known by their English text. */
export function addsDamage(item: Readable): boolean {
  const description = itemText(item);
  if (EXTRA_DAMAGE_FEATURES.test(identifierOf(item))) return true;
  return (
    EXTRA_DAMAGE.test(description) && /\b(hits?|attacks?)\b/i.test(description) && !/included in/i.test(description)
  );
}

export const offersOf = (name: string, { parts }: Pick<ActivityDamage, "parts">): Offer[] =>
  parts.map((part) => ({ ...part, name }));

/** A feature whose effect raises the actor's damage bonus is counted by the system whenever that effect is on. */
const isAutomated = (item: Readable): boolean =>
  members(getPath(item, "effects")).some((effect) =>
    members(getPath(effect, "changes")).some((change) =>
      /^system\.(bonuses|rolls).*damage/.test(text(getPath(change, "key"))),
    ),
  );

/** The extra damage that an actor's features and spells can add to a hit, and the names of those with no readable dice. */
export function featureDamage(actor: ReadableActor): { offers: Offer[]; unread: string[] } {
  const offers: Offer[] = [];
  const unread: string[] = [];
  for (const item of actor.items) {
    if (!["feat", "spell"].includes(item.type) || activitiesOf(item, "attack").length > 0) continue;
    if (!addsDamage(item) || isAutomated(item)) continue;
    const activities = activitiesOf(item, "damage");
    const found = activities.flatMap((activity) =>
      offersOf(namedAfter(item, activities.length > 1 ? givenName(activity) : ""), activityDamage(activity)),
    );
    const written = EXTRA_DAMAGE.exec(itemText(item))?.[2] ?? "";
    const formula = DICE.exec(written)?.[0];
    const type = DAMAGE_TYPES.find((candidate) => written.toLowerCase().includes(candidate));
    if (found.length > 0) offers.push(...found);
    else if (formula && item.type === "feat") offers.push({ name: item.name, formula, type });
    else unread.push(item.name);
  }
  return { offers, unread };
}

/** Dice of damage that an item's text gives, and that are not among those that were read from it. */
export function writtenOnly(item: Readable, read: RawDamage[]): string[] {
  const known = read.flatMap(({ formula }) => text(formula).match(/\d+d\d+/g) ?? []);
  const written = itemText(item).match(/(?<=\[\[\/damage )\d+d\d+|\d+d\d+(?=[^.,]{0,30}damage)/gi) ?? [];
  return written.filter((dice) => !known.includes(dice));
}
