import { Refusal } from "./refusal";

// Numbers as people type them.

/** What people write beside a number of each kind. */
const UNITS = {
  percent: /%$/,
  feet: /(ft\.?|feet|['’′])$/i,
  yards: /(yds?|yards?)\.?$/i,
  die: /^1?d/i,
  dc: /^dc/i,
  ac: /^a?ac:?|a?ac$/i,
  hp: /^hp:?|hp$/i,
  luck: /^luck:?|luck$/i,
  times: /^[x×*]|[x×*]$/i,
  d6: /d6$/i,
  minus: /^[-−–]/,
  upwards: /\+$|[-–]\s*20$/,
};
export type Unit = keyof typeof UNITS;

/** Takes away the unit and the commas between thousands, and makes a decimal comma a point. */
export const bareNumber = (typed: string, unit?: Unit): string =>
  typed
    .normalize("NFKC")
    .trim()
    .replace(unit ? UNITS[unit] : "", "")
    .replace(/(?<=[1-9]\d{0,2}),(?=\d{3}\b)/g, "")
    .replace(/(?<=\d),(?=\d)/, ".")
    .trim();

/** Reads "3/4", "0.75", "0,75", "¾" and "75%". */
export function parseShare(typed: string): number {
  const [, over, under = 1, percent] =
    /^(\d*[.,]?\d+)\s*(?:\/\s*(\d+)|(%))?$/.exec(bareNumber(typed, "times").replace("⁄", "/")) ?? [];
  const share = Number(over?.replace(",", ".")) / (percent ? 100 : Number(under));
  if (share >= 0 && share <= 1) return share;
  throw new Refusal("badShare", { typed });
}
