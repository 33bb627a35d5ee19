import { getPath, members, type Readable, type ReadableActor } from "../../../data/documents";
import { toNumber } from "../../../data/fields";
import type { Coin, RawWeapon, Unread } from "../../host";
import { systemOf, text, total } from "../../reading";

// What the three Exalted systems have in common.

/** One jade is an obol. The chip is ours: a hundredth, so that amounts stored as gold and copper keep their figures. */
export const JADE: Coin[] = [
  { id: "jade", value: 100 },
  { id: "chip", plural: "chips", value: 1 },
];

export const ATTRIBUTES = ["strength", "dexterity", "stamina", "wits"];
export const ABILITIES = ["athletics", "thrown", "melee", "brawl", "dodge", "resistance"];

const MOST_BOXES = 100;

/** From `[count, penalty]` for each row of boxes to the dice lost at each level. */
export const healthLevels = (rows: [unknown, unknown][]): string =>
  rows
    .flatMap(([count, penalty]) => Array.from({ length: Math.min(toNumber(count), MOST_BOXES) }, () => text(penalty)))
    .join(" ");

/** From rows kept as `{ value, penalty }`, leaving out Incapacitated. */
export const boxesOf = (levels: unknown): string =>
  healthLevels(
    members(levels)
      .filter((row) => getPath(row, "penalty") !== "inc")
      .map((row) => [getPath(row, "value"), getPath(row, "penalty")]),
  );

/** The tags of a weapon in Third Edition and Essence. */
export const tagsOf = ({ system }: Readable): unknown[] => members(getPath(system, "traits.weapontags.value"));

/** Range bands have no length in the rules, so these are our figures, in feet. */
const BANDS: Record<string, number[]> = {
  close: [5, 5, 5],
  short: [30, 30, 30],
  medium: [30, 100, 100],
  long: [30, 100, 300],
  extreme: [30, 100, 900],
};

/** A weapon of Third Edition or Essence in the hand, at range, or both if it can be thrown. */
export function waysOf(
  item: Readable,
  band: unknown,
  numbers: (way: "own" | "thrown") => Pick<RawWeapon, "attack" | "damage" | "unread">,
): RawWeapon[] {
  const get = systemOf(item);
  const tags = tagsOf(item);
  const shared = {
    item,
    qualities: tags.includes("artifact") || tags.includes("magicdamage") ? ["magical"] : [],
    stowed: get("equipped") === false,
    // An NPC's bite and claw are two choices, and never one action.
    natural: false,
  };
  const own = { ...shared, ...numbers("own") };
  const range = BANDS[text(tags.find((tag) => Object.hasOwn(BANDS, text(tag))) ?? band)] ?? [band];
  if (get("weapontype") !== "melee") return [{ ...own, range }];
  return tags.includes("thrown") ? [own, { ...shared, ...numbers("thrown"), range }] : [own];
}

/** No edition keeps a flying speed, so a merit, mutation or quality that suggests one is pointed out. */
export const signsOfFlight = (actor: ReadableActor): Unread[] =>
  [...actor.items]
    .filter(({ type, name }) => TRAIT_TYPES.includes(type) && /\b(wings|winged|flight|flying|flier)\b/i.test(name))
    .map(({ name }) => ({ about: "flight", found: name }));

const TRAIT_TYPES = ["merit", "meritflaw", "mutation", "quality", "specialability"];

export function markedLevels(actor: Readable): unknown {
  const get = systemOf(actor);
  return total(get("health.lethal"), get("health.bashing"), get("health.aggravated"));
}
