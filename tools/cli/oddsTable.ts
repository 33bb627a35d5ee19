import language from "../../lang/en.json" with { type: "json" };
import type { MatchOdds } from "../../module/rules/matches/odds";
import type { Fixture } from "../../module/rules/wagers/fixture";
import { percent, plusOrMinus, Wording, type Translate } from "../../module/rules/wagers/wording";
import { bar, grouped } from "./terminal";

const say: Translate = (key, values = {}) => {
  const text = key.split(".").reduce<unknown>((part, name) => Reflect.get(Object(part), name), language);
  return String(text).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
};

function summary({ teams, runs, seed, margin, meanRounds }: MatchOdds): string[] {
  const source =
    runs === null
      ? "These chances are exact."
      : `From ${grouped(runs)} simulated matches (seed ${seed}). ± is the sampling error, 19 times in 20.`;
  return [
    teams.join(" against "),
    source,
    `The odds ${margin === 0 ? "have no margin" : `give the house ${margin}%`}, and are rounded down to a bookmaker's prices.`,
    ...(meanRounds === undefined ? [] : [`A match takes ${meanRounds.toFixed(1)} rounds on average.`]),
  ];
}

/** Names come last in a row, so that no name, however wide its letters, can put the columns out of line. */
export function oddsTable(fixture: Fixture, odds: MatchOdds): string[] {
  const wording = new Wording(fixture, say);
  const rows = odds.markets.flatMap(({ id, kind, prices }, index) => [
    ...(odds.markets[index - 1]?.kind === kind ? [] : ["", wording.heading(kind)]),
    ...prices.map((price) =>
      [
        percent(price.chance).padStart(8) + (odds.runs === null ? "" : ` ${plusOrMinus(price.error)}`.padEnd(7)),
        bar(price.chance, 20),
        wording.price(price).padEnd(10),
        [wording.subject(id), wording.pick(id, price.pick)].filter(Boolean).join(": "),
      ].join("  "),
    ),
  ]);
  return [...summary(odds), ...rows];
}
