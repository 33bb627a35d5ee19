import { Refusal } from "../../refusal";
import type { RollSpan } from "./schema";

// How the entries of the tables are written and typed.

const NOTHING = "–";
const NUMBER = String.raw`([+-]?\d{1,3})`;
const BETWEEN = new RegExp(`^${NUMBER}(?:(?:-|to)${NUMBER})?$`);
const AT_LEAST = new RegExp(String.raw`^(?:${NUMBER}(?:\+|ormore)|(?:≥|>=)${NUMBER})$`);
const AT_MOST = new RegExp(`^(?:${NUMBER}orless|(?:≤|<=)${NUMBER})$`);

const minus = (number: number): string => String(number).replace("-", "−");

/** "3", "3–6", "10+", "≤3", or a dash for none. */
export function formatSpan(span: RollSpan | null): string {
  if (!span) return NOTHING;
  const { from, to } = span;
  if (from === null) return to === null ? "…" : `≤${minus(to)}`;
  if (to === null) return `${minus(from)}+`;
  return from === to ? minus(from) : `${minus(from)}–${minus(to)}`;
}

/** Also reads "3 to 6", "10 or more", "3 or less" and "<=3". */
export function parseSpan(typed: string): RollSpan | null {
  const text = typed
    .toLowerCase()
    .replace(/[−–—]/g, "-")
    .replace(/(?<!\d)\s+|\s+(?![\d\s])/g, "");
  if (text === "" || text === "-") return null;
  const numberIn = (match: RegExpExecArray): number => Number(match[1] ?? match[2]);
  const [between, atLeast, atMost] = [BETWEEN, AT_LEAST, AT_MOST].map((pattern) => pattern.exec(text));
  if (between) return { from: Number(between[1]), to: Number(between[2] ?? between[1]) };
  if (atLeast) return { from: numberIn(atLeast), to: null };
  if (atMost) return { from: null, to: numberIn(atMost) };
  throw new Refusal("badSpan", { typed });
}

const DENOMINATORS = [1, 2, 3, 4, 5, 6, 8, 10];

/** "3/4" */
export function formatShare(share: number): string {
  const under = DENOMINATORS.find((whole) => Math.abs(share * whole - Math.round(share * whole)) < 1e-9);
  if (!under) return `${Math.round(share * 1000) / 10}%`;
  return under === 1 ? String(share) : `${Math.round(share * under)}/${under}`;
}
