import * as v from "valibot";
import type { RefusalData } from "./refusal";

/** Valibot's checks that have a limit, and the problem that each finds. */
const PAST_LIMIT: Record<string, string | undefined> = {
  min_value: "tooSmall",
  gt_value: "notAbove",
  max_value: "tooLarge",
  min_length: "tooShort",
  max_length: "tooLong",
};

const WRONG_KIND: Record<string, string | undefined> = {
  number: "notNumber",
  finite: "notNumber",
  integer: "notWhole",
  safe_integer: "notWhole",
  string: "notText",
  boolean: "notBoolean",
  array: "notList",
  hex_color: "notColour",
};

/**
 * Says why a value failed its schema, as the data of a Refusal. `explain` puts it into words, since valibot's own
 * messages are written for programmers. `field` is a path such as "save.dc", and is empty for the value as a whole.
 */
export function describeIssue(issue: v.BaseIssue<unknown>): RefusalData & { field: string } {
  const { type, input, expected, requirement } = issue;
  const field = v.getDotPath(issue) ?? "";
  const past = PAST_LIMIT[type];
  if (past) return { field, invalid: past, limit: Number(requirement) };
  if (expected === "never") return { field, invalid: "unknown" };
  if (input === undefined) return { field, invalid: "missing" };
  const choices = ["picklist", "variant", "literal"].includes(type) && expected?.match(/[^"()| ]+/g);
  if (choices) return { field, invalid: "notChoice", choices: choices.join(", ") };
  return { field, invalid: WRONG_KIND[type] ?? "other" };
}
