import { expect, it } from "vitest";
import { seededRoller } from "../../../module/rules/dice/seeded";
import { copyCircle } from "../../../module/rules/scorpion/circle";
import { playOut } from "../../../module/rules/scorpion/play";
import { simulate } from "../../../module/rules/steps/simulate";
import { copyMatch, playFullMatch } from "../../../module/rules/vines/play";
import { playQuickMatch } from "../../../module/rules/vines/quick";
import { balancesOf } from "../../../module/rules/wagers/balances";
import { fixtureOf } from "../../../module/rules/wagers/fixture";
import { emptyLedger, placeBet } from "../../../module/rules/wagers/ledger";
import { updateBets } from "../../../module/rules/wagers/settlement";
import { example, pricesOf } from "./contests";

/** FULL=1 plays the large samples. */
const full = Boolean(process.env.FULL);
const STAKE = 100_000;

const GAMES = [
  { game: "scorpion", copy: copyCircle, rule: playOut, matches: full ? 100_000 : 4000, runs: full ? 40_000 : 10_000 },
  { game: "vines-quick", copy: structuredClone, rule: playQuickMatch, matches: full ? 100_000 : 8000 },
  { game: "vines", copy: copyMatch, rule: playFullMatch, matches: full ? 2000 : 100, runs: full ? 1100 : 120 },
];

it.each(
  GAMES.flatMap((game) => (full || game.game !== "vines" ? [0, 10] : [10]).map((margin) => ({ ...game, margin }))),
)(
  "S24, V28: a flat bet on each market of $game returns what its odds say, and no more than a margin of $margin% allows",
  { timeout: 600_000 },
  ({ game, copy, rule, matches, runs, margin }) => {
    const contest = example(game);
    if (game === "vines" && !full) contest.state.options.halfRounds = 15;
    const picks = pricesOf(contest, { runs, margin, seed: 11 + margin })
      .flatMap(({ id, prices }) => prices.map((price) => ({ ...price, market: id, net: 0, staked: 0 })))
      .filter(({ odds }) => odds);
    const ledger = emptyLedger();
    picks.forEach(({ market, pick, odds }, index) => {
      placeBet(ledger, { market, pick, odds, backer: String(index), layer: null, stake: STAKE, real: false, steps: 0 });
    });

    const roller = seededRoller(2024 + margin);
    for (let played = 0; played < matches; played++) {
      const state = copy(contest.state);
      simulate(rule(state, []), roller);
      updateBets(ledger, { steps: 1, status: "over", resultOf: fixtureOf({ game, state }).resultOf });
      for (const [index, { net }] of balancesOf(ledger.bets).bettors) {
        picks[index].net += net;
        picks[index].staked += STAKE;
      }
    }

    expect(picks.length).toBeGreaterThan(9);
    for (const { market, pick, chance, odds, net, staked } of picks) {
      // Both the matches played and those that the price came from are samples.
      const error = Math.sqrt(((1 - chance) / chance) * (1 / matches + (runs ? 1 / runs : 0)));
      const expected = chance * (1 + odds[0] / odds[1]) - 1;
      expect(expected).toBeLessThan(1e-9 - margin / 100);
      expect(Math.abs(net / staked - expected), `${market} ${pick}`).toBeLessThan(4 * error);
    }
  },
);
