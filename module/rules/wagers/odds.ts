import * as v from "valibot";
import { Refusal } from "../refusal";

/** No odds are longer than this to 1, or shorter than 1 to this. */
export const LONGEST_ODDS = 1000;

const Term = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(LONGEST_ODDS));

/** 7 to 2 is [7, 2]: a stake of 2 wins 7, and comes back too. */
export const OddsSchema = v.tuple([Term, Term]);
export type Odds = v.InferOutput<typeof OddsSchema>;

const EVENS: Odds = [1, 1];

/** In per cent. */
export const MARGIN = { usual: 2, most: 50 } as const;

/** How far odds may be rounded. A bookmaker's usual ladder of prices is so coarse as to be a second, hidden margin. */
const TOLERANCE = 0.005;

/** Rounding by this share of the sampling error gives plainer odds, and adds next to nothing to that error. */
const SHARE_OF_ERROR = 1 / 4;

/** The simplest odds within a tolerance of a ratio of 1 or more. */
function simplest(ratio: number, tolerance: number): Odds {
  for (let stake = 1; ; stake++) {
    const win = Math.round(ratio * stake);
    if (Math.abs(win / stake - ratio) <= ratio * tolerance) return [win, stake];
  }
}

/** The odds at which a bet loses `margin` per cent of its stake on average, or null if they are too long or too short. */
export function oddsFor(chance: number, margin: number, error = 0): Odds | null {
  const ratio = (1 - margin / 100) / chance - 1;
  if (!(ratio >= 1 / LONGEST_ODDS && ratio <= LONGEST_ODDS)) return null;
  const tolerance = Math.max(TOLERANCE, (SHARE_OF_ERROR * error) / (chance * (1 - chance)));
  if (ratio >= 1) return simplest(ratio, tolerance);
  const [stake, win] = simplest(1 / ratio, tolerance);
  return [win, stake];
}

/** Whoever lays the bet keeps the fraction of a coin. */
export const winningsAt = ([win, per]: Odds, stake: number): number => Math.floor((stake * win) / per);

export const sameOdds = (first: Odds, second: Odds): boolean => first[0] * second[1] === first[1] * second[0];

/** Reads "7 to 2", "7/2", "7:2", "7-2" and "evens". A lone number could be odds to 1 or decimal odds, so it is refused. */
export function parseOdds(typed: string): Odds {
  const text = typed.normalize("NFKC").trim().toLowerCase();
  if (/^even(s| money)?$/.test(text)) return EVENS;
  const [, win, per] = /^(\d+)[\s-]*(?:to|[/:\-–])[\s-]*(\d+)$/.exec(text) ?? [];
  const odds = [Number(win), Number(per)];
  if (!v.is(OddsSchema, odds)) throw new Refusal("wagerBadOdds", { typed, limit: LONGEST_ODDS });
  return odds;
}
