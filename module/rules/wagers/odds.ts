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

/** The prices that bookmakers quote, from evens upwards. */
const ODDS_AGAINST =
  `1/1 11/10 6/5 5/4 11/8 6/4 13/8 7/4 15/8 2/1 9/4 5/2 11/4 3/1 10/3 7/2 4/1 9/2 5/1 11/2 6/1 13/2 7/1
  8/1 9/1 10/1 11/1 12/1 14/1 16/1 18/1 20/1 22/1 25/1 28/1 33/1 40/1 50/1 66/1 80/1 100/1 125/1 150/1 200/1 250/1
  300/1 400/1 500/1 750/1 1000/1`
    .split(/\s+/)
    .map(parseOdds);

/** Every price, the longest first. */
const LADDER = [...ODDS_AGAINST.toReversed(), ...ODDS_AGAINST.slice(1).map(([win, per]): Odds => [per, win])];

/** A chance of 2 in 9 is exactly 7 to 2, although floating point makes it a little less. */
const FLOAT_SLACK = 1 + 1e-12;

/**
 * The longest round odds at which a bet loses at least `margin` per cent of its stake on average, or null if they would
 * be too long or too short.
 */
export function oddsFor(chance: number, margin: number): Odds | null {
  const ratio = (1 - margin / 100) / chance - 1;
  if (ratio > LONGEST_ODDS) return null;
  return LADDER.find(([win, per]) => win / per <= ratio * FLOAT_SLACK) ?? null;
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
