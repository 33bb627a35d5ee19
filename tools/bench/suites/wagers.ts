import type * as Rules from "../../../module/rules";
import { at } from "../../../module/rules/lists";
import { planTransfers } from "../../../module/rules/wagers/balances";
import { fixtureOf } from "../../../module/rules/wagers/fixture";
import { emptyLedger, openAccount, placeBet } from "../../../module/rules/wagers/ledger";
import { updateBets } from "../../../module/rules/wagers/settlement";
import { importBuilt } from "../built";
import { scorpionFile, vinesFile } from "../matches";
import { cpuMs, perSecond, type Suite } from "../measure";

const { priceMatch, readMatch } = await importBuilt<typeof Rules>("module/rules/index.ts");

/** Settles a ledger and undoes that, which is the most that one write can ask of it. */
function settling(file: object, count: number): () => void {
  const { offers, resultOf } = fixtureOf(readMatch(file));
  const ledger = emptyLedger();
  for (let index = 0; index < count; index++) {
    const backer = `bettor ${index % 12}`;
    const market = at(offers, index % offers.length).id;
    openAccount(ledger, backer, backer);
    placeBet(ledger, { market, pick: "true", backer, layer: null, stake: 100, odds: [7, 2], real: true, steps: 0 });
  }
  return () => {
    for (const status of ["over", "playing"] as const) {
      updateBets(ledger, { steps: 1, status, resultOf });
      planTransfers(ledger, (_, wanted) => wanted);
    }
  };
}

export default {
  title: "The bookmaker, by CPU time",
  async *run(seed) {
    const pricing = (file: object): (() => unknown) => {
      const match = readMatch(file);
      return () => priceMatch(match, { seed });
    };
    const scorpion = await cpuMs(pricing(scorpionFile(seed)));
    yield { what: "every scorpion market to ±0.5%", value: scorpion, unit: "ms", budget: { atMost: 1000 } };
    yield { what: "the same for 50 innings", value: await cpuMs(pricing(scorpionFile(seed, 50))), unit: "ms" };

    const quick = await perSecond(100, pricing(vinesFile(seed, "vines-quick")));
    yield { what: "every quick-play market, exactly", value: 1000 / quick, unit: "ms" };

    for (const count of [50, 500]) {
      const rate = await perSecond(100, settling(scorpionFile(seed), count));
      yield { what: `${count} bets settled, and taken back`, value: 1000 / rate, unit: "ms" };
    }
  },
} satisfies Suite;
