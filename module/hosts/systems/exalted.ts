import { dig, members, type Readable } from "../../data/documents";
import { toNumber } from "../../data/fields";
import { systemOf, text, total } from "../reading";

// What the three Exalted systems have in common.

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
      .filter((row) => dig(row, "penalty") !== "inc")
      .map((row) => [dig(row, "value"), dig(row, "penalty")]),
  );

export function markedLevels(actor: Readable): unknown {
  const get = systemOf(actor);
  return total(get("health.lethal"), get("health.bashing"), get("health.aggravated"));
}
