import { getPath, resultOf } from "../../../data/documents";
import { LIMITS } from "../../../rules/limits";
import { text } from "../../reading";

/** Some dice, or with no sides a plain number. A negative count is subtracted. */
export interface Term {
  count: number;
  sides: number;
  /** The word in square brackets after it, which may be a damage type. */
  flavor?: string;
}

export interface Resolved {
  terms: Term[];
  /** What the terms leave out: a die's modifier, as in "2d6min3", or a whole formula that makes no sense. */
  unread: string[];
}

const FUNCTIONS: Record<string, (...values: number[]) => number> = {
  floor: Math.floor,
  ceil: Math.ceil,
  round: Math.round,
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
};

const constant = (count: number): Term[] => [{ count, sides: 0 }];
export const hasDice = (terms: Term[]): boolean => terms.some(({ sides }) => sides > 0);
const times = (terms: Term[], factor: number): Term[] => terms.map((term) => ({ ...term, count: term.count * factor }));

/** The sum of the plain numbers. */
export const flatPart = (terms: Term[]): number =>
  terms.reduce((sum, { count, sides }) => (sides ? sum : sum + count), 0);

/** NaN if there are dice, and it carries through the sums. */
const valueOf = (terms: Term[]): number => (hasDice(terms) ? NaN : flatPart(terms));

/** A missing value counts as 0, as in the system. Proficiency and a class's scale values are objects that print as one. */
const withData = (formula: string, data: unknown): string =>
  formula.replace(/@([\w.-]*\w)/g, (_, path: string) => {
    const value = getPath(data, path) ?? 0;
    return `(${(text(value) || text(resultOf(value, "toString")) || "0").trim()})`;
  });

function parse(formula: string): Resolved | null {
  const unread: string[] = [];
  let rest = formula.trim().toLowerCase();

  function take(pattern: RegExp): string | undefined {
    const found = pattern.exec(rest)?.[0];
    if (found) rest = rest.slice(found.length).trimStart();
    return found;
  }

  function operand(): Term[] {
    const number = take(/^\d*\.?\d+/);
    if (number) return constant(Number(number));
    const opening = take(/^(floor|ceil|round|abs|min|max)?\(/);
    if (!opening) return constant(NaN);
    const first = sum();
    const values = [valueOf(first)];
    while (take(/^,/)) values.push(valueOf(sum()));
    if (!take(/^\)/)) return constant(NaN);
    const apply = FUNCTIONS[opening.slice(0, -1)];
    return apply ? constant(apply(...values)) : first;
  }

  function factor(): Term[] {
    const sign = take(/^[+-]/);
    if (sign) return times(factor(), sign === "-" ? -1 : 1);
    let terms = /^d[\d(]/.test(rest) ? constant(1) : operand();
    if (take(/^d(?=[\d(])/)) {
      const [count, sides] = [valueOf(terms), valueOf(operand())];
      const modifier = take(/^[a-z]([a-z\d<>=]|\([^()]*\))*/);
      if (modifier) unread.push(`${count}d${sides}${modifier}`);
      terms = [{ count: sides > 0 ? count : NaN, sides }];
    }
    const flavor = take(/^\[[^\]]*\]/)?.slice(1, -1);
    return flavor ? terms.map((term) => ({ flavor: flavor.trim(), ...term })) : terms;
  }

  function product(): Term[] {
    let terms = factor();
    for (let operator = take(/^[*/]/); operator; operator = take(/^[*/]/)) {
      const [left, right] = [valueOf(terms), valueOf(factor())];
      terms = constant(operator === "*" ? left * right : left / right);
    }
    return terms;
  }

  function sum(): Term[] {
    const terms = product();
    while (/^[+-]/.test(rest)) terms.push(...product());
    return terms;
  }

  const terms = sum();
  return !rest && terms.every(({ count }) => Number.isFinite(count)) ? { terms, unread } : null;
}

/** Works out the parts of one of the system's rolls, such as `["(@level - 3)d6", "@mod", "1d8[radiant]"]`. */
export function resolve(parts: unknown[], data?: unknown): Resolved {
  const formulas = parts.map(text).filter((part) => part.trim());
  const resolved = formulas.map((formula) => {
    // The system fills in a bonus that is itself a formula once before it rolls, and once more as it rolls.
    const whole = withData(withData(formula, data), data);
    return (whole.length <= LIMITS.formulaLength && parse(whole)) || { terms: [], unread: [formula] };
  });
  return { terms: resolved.flatMap(({ terms }) => terms), unread: resolved.flatMap(({ unread }) => unread) };
}

/** As a plain sum, such as "2d6+1d4+3". */
export function formulaOf(terms: Term[]): string {
  const dice = terms.filter(({ count, sides }) => count && sides).map(({ count, sides }) => `${count}d${sides}`);
  const flat = Math.floor(flatPart(terms));
  return [...dice, ...(flat || dice.length === 0 ? [flat] : [])].join("+").replaceAll("+-", "-");
}
