import { readFileSync } from "node:fs";
import { readMatch } from "../../../module/rules/matches/read";
import { fixtureOf } from "../../../module/rules/wagers/fixture";
import { lastForecast } from "../../../module/rules/wagers/forecast";
import { priceMarkets } from "../../../module/rules/wagers/prices";

export const examplePath = (game: string) => new URL(`../../../docs/matches/${game}.json`, import.meta.url).pathname;

export const exampleFile = (game: string) => JSON.parse(readFileSync(examplePath(game), "utf8"));

export const example = (game: string) => readMatch(exampleFile(game));

export function pricesOf(contest, { runs = undefined, margin = 0, seed = 1 } = {}) {
  const fixture = fixtureOf(contest);
  return priceMarkets(fixture, lastForecast(fixture.forecasts(seed, runs)), margin);
}

export const COINS = [
  { id: "pp", value: 1000, rare: true },
  { id: "gp", value: 100 },
  { id: "sp", value: 10 },
  { id: "cp", value: 1 },
];

export const refusal = (reason: string) => new RegExp(`^${reason} `);
