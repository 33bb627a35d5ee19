import { parseFormula } from "../rules/dice/formula";
import { LIMITS } from "../rules/limits";
import { sum } from "../rules/lists";
import { Refusal } from "../rules/refusal";
import { bareNumber, type Unit } from "../rules/typed";

/**
 * One value that a person can type. It is described here and not as a Foundry DataField because the same value may
 * come from a data model, a flag or a host's sheet, and only the first is cleaned by Foundry.
 */
export interface Field<T = unknown> {
  kind: "number" | "text" | "prose" | "toggle" | "choice";
  initial: T;
  /** May be null, which is typed as a dash. */
  optional?: boolean;
  choices?: readonly string[];
  /** Parses a value that is not blank, or throws a Refusal. */
  read(raw: unknown): T;
  /** Rewrites or refuses what a person has typed, before it is read. What is already stored does not pass through it. */
  tidy?(typed: string): string;
  show(value: T): string;
}

export interface Fields {
  [key: string]: Field | Fields;
}

export type Values<F> = { [K in keyof F]: F[K] extends Field<infer T> ? T : Values<F[K]> };

export const isField = (entry: Field | Fields): entry is Field => typeof entry.read === "function";

export const isBlank = (raw: unknown): boolean =>
  raw === undefined || raw === null || (typeof raw === "string" && raw.trim() === "");

/** A raw value as text, cut short enough to quote in a message. */
export const quote = (raw: unknown): string => (typeof raw === "object" ? "{…}" : String(raw).trim().slice(0, 40));

function textOf(raw: unknown): string {
  if (typeof raw !== "string" && typeof raw !== "number") throw new Refusal("notANumber", { value: quote(raw) });
  const text = String(raw).trim();
  if (text.length > LIMITS.formulaLength) throw new Refusal("formulaTooLong", { limit: LIMITS.formulaLength });
  return text;
}

/** Reads 2, "2", "+2", "− 1" and "+2+1". NaN for anything else. */
export function toNumber(raw: unknown): number {
  if (typeof raw === "number") return raw;
  if (typeof raw !== "string" || raw.length > LIMITS.formulaLength) return NaN;
  const plain = raw.replace(/[−–—]/g, "-").replace(/\s*([+-])\s*/g, "$1");
  const terms = plain
    .trim()
    .replaceAll("+-", "-")
    .split(/(?=[+-])/);
  return terms.reduce((total, term) => total + (/^[+-]?(\d+|\d*\.\d+)$/.test(term) ? Number(term) : NaN), 0);
}

export function decimal(initial: number, min: number, max: number): Field<number> {
  return {
    kind: "number",
    initial,
    show: String,
    tidy: bareNumber,
    read(raw) {
      const value = toNumber(raw);
      if (!Number.isFinite(value)) throw new Refusal("notANumber", { value: quote(raw) });
      if (value < min || value > max) throw new Refusal("numberOutOfRange", { value, min, max });
      return value;
    },
  };
}

export function whole(initial: number, min: number, max: number): Field<number> {
  const number = decimal(initial, min, max);
  return {
    ...number,
    read(raw) {
      const value = number.read(raw);
      if (!Number.isInteger(value)) throw new Refusal("notWhole", { value });
      return value;
    },
  };
}

/** A number that may be typed with its unit, as in "DC 14". */
export const withUnit = (field: Field<number>, unit: Unit): Field<number> => ({
  ...field,
  tidy: (typed) => bareNumber(typed, unit),
});

export const bonus = (initial = 0): Field<number> => ({
  ...whole(initial, -LIMITS.modifier, LIMITS.modifier),
  show: (value) => (value < 0 ? `${value}` : `+${value}`),
});

const LENGTH = String.raw`(\d+(?:\.\d+)?)\s*(['’′]|[a-z]+\.?)?`;
const DISTANCE = new RegExp(String.raw`^(?:fl[a-z]+[\s:]*)?${LENGTH}\s*(?:\(\s*${LENGTH}\s*\))?([^\d]*)$`);
const FEET_IN: [RegExp, number][] = [
  [/^(['’′]|ft\.?|feet|foot|fl(y|ying|ight)|)$/, 1],
  // Metric rulebooks round 5 feet to 1.5 metres, so the true ratio would give odd speeds.
  [/^(m\.?|met(er|re)s?)$/, 10 / 3],
  [/^(yds?\.?|yards?)$/, 3],
];

/** Reads "60", "fly 60'", "18 m" and "360’ (120’) flying", where the figure in brackets is for one round. */
export function feet(initial: number): Field<number> {
  const number = decimal(initial, 0, 100_000);
  return {
    ...number,
    read(raw) {
      if (typeof raw === "number") return number.read(raw);
      const [, outer, outerUnit = "", inner, innerUnit] = DISTANCE.exec(textOf(raw).toLowerCase()) ?? [];
      const scale = FEET_IN.find(([names]) => names.test(innerUnit ?? outerUnit))?.[1];
      if (!outer || !scale) throw new Refusal("notADistance", { value: quote(raw) });
      return number.read(Math.round(Number(inner ?? outer) * scale * 100) / 100);
    },
  };
}

/** The sides of one die, from "d7", "1d7" or 7. */
export const die = (initial: number): Field<number> => ({
  kind: "number",
  initial,
  show: (sides) => `d${sides}`,
  read(raw) {
    const sides = /^\+?(?:1?d)?\s*(\d+)$/i.exec(textOf(raw))?.[1];
    if (!sides) throw new Refusal("notADie", { value: quote(raw) });
    return whole(initial, 2, LIMITS.dieSides).read(sides);
  },
});

/** Text that is kept as typed, once `parse` has accepted it. */
export const parsed = (initial: string, parse: (text: string) => unknown): Field<string> => ({
  kind: "text",
  initial,
  show: String,
  read(raw) {
    const text = textOf(raw);
    parse(text);
    return text;
  },
});

/** An old-school range such as "2-12" would pass for a subtraction. */
function checkFormula(text: string): void {
  const [, least, most] = /^(\d+)\s*[-−–—]\s*(\d+)$/.exec(text) ?? [];
  if (Number(least) < Number(most)) throw new Refusal("badFormula", { formula: text });
  parseFormula(text);
}

/** Dice that can come to `least` or more. */
export const formula = (initial: string, least = 0): Field<string> => ({
  ...parsed(initial, checkFormula),
  tidy(typed) {
    checkFormula(typed.trim());
    const { dice, bonus } = parseFormula(typed);
    // A die that is taken away has negative sides, and takes at least 1.
    const highest = sum(dice.map((sides) => Math.max(-1, sides))) + bonus;
    if (highest < least) throw new Refusal("formulaTooLow", { formula: quote(typed), least });
    return typed;
  },
});

export const prose = (): Field<string> => ({ kind: "prose", initial: "", show: String, read: String });

export const toggle = (initial: boolean): Field<boolean> => ({
  kind: "toggle",
  initial,
  show: String,
  read(raw) {
    if (raw === true || raw === "true") return true;
    if (raw === false || raw === "false") return false;
    throw new Refusal("notAChoice", { value: quote(raw) });
  },
});

export const choice = <const T extends string>(choices: readonly T[], initial: NoInfer<T>): Field<T> => ({
  kind: "choice",
  initial,
  choices,
  show: String,
  read(raw) {
    const chosen = choices.find((option) => option === raw);
    if (!chosen) throw new Refusal("notAChoice", { value: quote(raw) });
    return chosen;
  },
});

export const NONE = "–";

export const optional = <T>(field: Field<T>): Field<T | null> => ({
  ...field,
  initial: null,
  optional: true,
  show: (value) => (value === null ? NONE : field.show(value)),
  read: (raw) => (typeof raw === "string" && /^\s*([-−–—]|none)\s*$/i.test(raw) ? null : field.read(raw)),
});

/** Reads what a person has typed, or throws a Refusal. */
export const readTyped = <T>(field: Field<T>, typed: unknown): T =>
  field.read(typeof typed === "string" ? (field.tidy?.(typed) ?? typed) : typed);

/** The value of a field, or undefined where it is blank or makes no sense. */
export function tryRead<T>(field: Field<T>, raw: unknown): T | undefined {
  if (isBlank(raw)) return undefined;
  try {
    return field.read(raw);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
