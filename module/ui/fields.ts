import { Refusal } from "../rules/refusal";
import { bareNumber, type Unit } from "../rules/typed";

/** One labelled input, drawn by the partial "swv/ui/field": a list if it has options, a tick box if its value is a boolean. */
export interface FormField {
  name: string;
  label: string;
  value: string | number | boolean;
  options?: { value: string | number; label: string }[];
  placeholder?: string;
  /** Narrow, for a number. */
  short?: boolean;
  /** Takes a row of its own. */
  wide?: boolean;
}

export function registerFieldHelpers(): void {
  Handlebars.registerHelper({
    swvIsBoolean: (value: unknown) => typeof value === "boolean",
    swvSame: (first: unknown, second: unknown) => String(first) === String(second),
  });
}

/**
 * Reads a whole number as people type it: "2", " +2 ", "−1", "1,000" and, with its unit, "90%".
 * An empty input is `blank`, or is refused without one.
 */
export function wholeNumber(typed: string | undefined, label: string, blank?: number, unit?: Unit): number {
  const text = bareNumber(typed ?? "", unit)
    .replace(/[−–]/, "-")
    .replace(/^([+-])\s+/, "$1");
  if (text === "" && blank !== undefined) return blank;
  if (!/^[+-]?\d{1,9}$/.test(text)) throw new Refusal("notAWholeNumber", { label, typed: typed ?? "" });
  return Number(text);
}
