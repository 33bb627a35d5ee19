import { it } from "vitest";
import { seededRoller } from "../../module/rules/dice/seeded";
import { marketOf } from "../../module/rules/wagers/ledger";
import { printFigure } from "../../tools/bench/measure";
import { board, setPurse, setTerms } from "../browser/betting";
import { storedMatch } from "../support/circle";
import { benchTable, callApi, finishStep, heading, named, pressOn, SEED, Stopwatch, storedSize } from "./stopwatch";

const BETTORS = ["Brannoc", "Sable"];
const BY_CLICK = 10;

/** Bets on things that the GM has written up, whose odds need no looking up. */
async function fillLedger(gm, id, count: number) {
  const roll = seededRoller(SEED);
  const bettors = await Promise.all(BETTORS.map(async (name) => (await gm.token(name)).uuid));
  await callApi(gm, "send", id, "wagers.write", { text: "Somebody faints", odds: "3 to 1" });
  const { propositions } = (await storedMatch(gm)).sidelines.wagers;
  const on = { market: marketOf(propositions[0]), pick: "true" };
  const slips = Array.from({ length: count }, () => ({
    bettor: bettors[roll(2) - 1],
    stake: roll(9),
    on,
    odds: [3, 1],
  }));
  await gm.evaluate(
    async ([match, all]) => {
      for (const slip of all) await game.modules.get("sting-wing-vine").api.send(match, "wagers.bet", slip);
    },
    [id, slips],
  );
  await gm.table.idle();
  return slips[0];
}

it.each([50, 500])("takes %i bets", async (bets) => {
  heading(`Wagers, ${bets} bets in real coins: the module's own time in the referee's tab`);
  const gm = await benchTable({ scene: "desert" });
  await setTerms(gm, { realCoins: true });
  for (const name of BETTORS) await setPurse(gm, name, { gp: 10_000 });
  const { id } = await callApi(gm, "startScorpion", { tokens: BETTORS, innings: 5 });
  const slip = await fillLedger(gm, id, bets - BY_CLICK - 3);

  const watch = await Stopwatch.start(gm);
  for (let placed = 0; placed < 3; placed++) await watch.call("API: place a bet", "send", id, "wagers.bet", slip);
  const pricing = performance.now();
  await watch.click("card: open the board", named(gm.cards.last(), "Place a bet"));
  await board(gm)
    .getByText(/simulated matches/)
    .waitFor();
  const priced = performance.now() - pricing;
  for (let placed = 0; placed < BY_CLICK; placed++) {
    await watch.click("window: pick a market", named(board(gm), /^Somebody scores a Triple: No/));
    await watch.time("window: type a stake", () => board(gm).getByLabel("Stake").fill("2"));
    await watch.click("window: place a bet", named(board(gm), "Place the bet"));
  }
  await watch.click("window: show the ledger", named(board(gm), /^Bets/));
  await pressOn(watch, "card: a charge, with the ledger open", () => gm.cards.last(), 8);
  await finishStep(gm);
  await watch.call("API: play the match, and pay out", "send", id, "match");
  await watch.report();
  printFigure({ what: "from the click to firm prices, by the clock", value: priced, unit: "ms" });
  printFigure({ what: "stored size at the end", value: await storedSize(gm, id), unit: "kB" });
});
