import { it } from "vitest";
import { seededRoller } from "../../module/rules/dice/seeded";
import { marketOf } from "../../module/rules/wagers/ledger";
import { printFigure } from "../../tools/bench/measure";
import { board, setPurse, setTerms } from "../support/betting";
import { storedMatch } from "../support/circle";
import {
  benchTable,
  callApi,
  finishStep,
  heading,
  named,
  percentile,
  pressOn,
  SEED,
  Stopwatch,
  storedSize,
} from "./stopwatch";

const BETTORS = ["Brannoc", "Sable"];
const BY_CLICK = 20;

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

/** From the press to the board's saying how many matches its prices come from. */
async function timePricing(gm) {
  const button = await named(gm.cards.last(), "Place a bet").elementHandle();
  return gm.evaluate(async (pressed) => {
    const start = performance.now();
    const isFirm = () => /From [\d,]+ simulated/.test(document.querySelector(".swv-board")?.textContent);
    pressed.click();
    while (!isFirm()) await new Promise((resolve) => setTimeout(resolve, 10));
    return performance.now() - start;
  }, button);
}

it("prices in the worker", async () => {
  heading("From opening the board to firm prices, by the clock, with the start of the worker");
  const gm = await benchTable({ scene: "desert" });
  const times = [];
  for (let priced = 0; priced < 5; priced++) {
    const { id } = await callApi(gm, "startScorpion", { tokens: [] });
    await gm.table.idle();
    times.push(await timePricing(gm));
    await gm.click(board(gm).locator('[data-action="close"]'));
    await callApi(gm, "send", id, "abandon");
  }
  printFigure({
    what: "a scorpion match, to ±0.5%",
    value: percentile(times, 0.5),
    unit: "ms",
    budget: { atMost: 1000 },
  });
  await callApi(gm, "startVines", { teams: [null, null] });
  await gm.table.idle();
  printFigure({
    what: "an extended Vines match, to ±3%",
    value: await timePricing(gm),
    unit: "ms",
    budget: { atMost: 10_000 },
  });
});

it.each([50, 500])("takes %i bets", async (bets) => {
  heading(`Wagers, ${bets} bets in real coins: the module's own time in the referee's tab`);
  const gm = await benchTable({ scene: "desert" });
  await setTerms(gm, { realCoins: true });
  for (const name of BETTORS) await setPurse(gm, name, { gp: 10_000 });
  const { id } = await callApi(gm, "startScorpion", { tokens: BETTORS, innings: 9 });
  const slip = await fillLedger(gm, id, bets - BY_CLICK - 3);

  const watch = await Stopwatch.start(gm);
  for (let placed = 0; placed < 3; placed++) await watch.call("API: place a bet", "send", id, "wagers.bet", slip);
  await watch.click("card: open the board", named(gm.cards.last(), "Place a bet"));
  await board(gm)
    .getByText(/simulated matches/)
    .waitFor();
  await watch.click("window: show all markets", named(board(gm), "All markets"));
  for (let placed = 0; placed < BY_CLICK; placed++) {
    await watch.click("window: pick a market", named(board(gm), /^Somebody scores a Triple: No/));
    await watch.time("window: type a stake", () => board(gm).getByLabel("Stake").fill("2"));
    await watch.click("window: place a bet", named(board(gm), "Place the bet"));
  }
  await watch.click("window: show the ledger", named(board(gm), /^Bets/));
  await pressOn(watch, "card: a charge, with the ledger open", () => gm.cards.last(), 20);
  await finishStep(gm);
  // A whole team may have been put to sleep by now.
  while ((await storedMatch(gm)).state.circle.phase !== "playing") await callApi(gm, "send", id, "undo");
  await watch.call("API: play the match, and pay out", "send", id, "match");
  await watch.report();
  printFigure({ what: "stored size at the end", value: await storedSize(gm, id), unit: "kB" });
});
