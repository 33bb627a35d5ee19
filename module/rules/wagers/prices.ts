import { sum } from "../lists";
import type { Fixture, OfferedMarket } from "./fixture";
import type { Forecast } from "./forecast";
import type { Market } from "./market";
import { LONGEST_ODDS, oddsFor, type Odds } from "./odds";

/** A pick is priced only if it has won and lost this often in the sample, which gives its odds to about a fifth. */
export const FEWEST_CASES = 25;

/** Standard errors either side that hold the true chance 19 times in 20. */
const CONFIDENCE = 1.96;

/** "decided": it has happened already. "rare" and "short": too unlikely, or too likely, to price. */
export type Closed = "decided" | "rare" | "short";

export type Price = {
  pick: string;
  chance: number;
  /** The sampling error, either way; 0 for an exact chance. */
  error: number;
} & ({ odds: Odds; closed: null } | { odds: null; closed: Closed });

export interface PricedMarket extends Market {
  prices: Price[];
}

/** Half of Wilson's interval, which unlike the usual formula does not shrink to nothing for what was never seen. */
export function samplingError(chance: number, runs: number): number {
  const square = CONFIDENCE ** 2;
  return (CONFIDENCE * Math.sqrt(runs * chance * (1 - chance) + square / 4)) / (runs + square);
}

const inNumericOrder = (first: string, second: string): number => first.localeCompare(second, "en", { numeric: true });

function pricesOf({ id, picks, decided }: OfferedMarket, { runs, wins }: Forecast, margin: number): Price[] {
  const won = wins[id] ?? {};
  const total = sum(Object.values(won));
  return (picks ?? Object.keys(won).sort(inNumericOrder)).map((pick) => {
    const cases = won[pick] ?? 0;
    const chance = total > 0 ? cases / total : 0;
    const known = runs === null || Math.min(cases, total - cases) >= FEWEST_CASES;
    const estimate = { pick, chance, error: runs === null ? 0 : samplingError(chance, total) };
    const odds = known ? oddsFor(chance, margin) : null;
    if (odds) return { ...estimate, odds, closed: null };
    const rare = chance < (known ? 1 / LONGEST_ODDS : 1 / 2);
    return { ...estimate, odds, closed: decided ? "decided" : rare ? "rare" : "short" };
  });
}

/** `margin` is the house's, in per cent. */
export const priceMarkets = ({ offers }: Fixture, forecast: Forecast, margin: number): PricedMarket[] =>
  offers.map((offer) => ({
    id: offer.id,
    kind: offer.kind,
    subject: offer.subject,
    prices: pricesOf(offer, forecast, margin),
  }));

export const findPrice = (markets: PricedMarket[], market: string, pick: string): Price | undefined =>
  markets.find(({ id }) => id === market)?.prices.find((price) => price.pick === pick);
