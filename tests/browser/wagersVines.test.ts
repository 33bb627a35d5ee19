import { expect, it } from "vitest";
import { openTable } from "../support/table";
import { board, placeBet, wagers } from "../support/betting";

it("V28: shows prices as they firm up while the table goes on answering, and the GM can stop or outrun them", async () => {
  const table = await openTable({ scene: "vines", reducedMotion: "reduce" });
  const gm = await table.join();
  const player = await table.join("player1", { canvas: false });
  await gm.tool("swv-vines");
  // Long enough that the simulation is still running, on any machine, for the whole of this test.
  await gm.page.locator(".swv-window details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
  await gm.page.getByLabel("Rounds a half").fill("1000");
  await gm.click("Start the full match");

  await player.click("Place a bet", player.cards.last());
  const winner = board(player)
    .getByRole("button", { name: /^Winner/ })
    .first();
  await winner.waitFor({ timeout: 60_000 });
  expect([gm.page.workers().length, player.page.workers().length]).toEqual([1, 0]);
  expect(gm.page.workers()[0].url()).toMatch(/^blob:/);

  await gm.click("Place a bet", gm.cards.last());
  await gm.click("Write a bet");
  await gm.page.getByLabel("Bet that").fill("A goalie faints");
  await gm.click("Put it on the board");
  await placeBet(player, /^A goalie faints/, "5");
  expect(await wagers(gm)).toMatchObject({ bets: [{ status: "open", stake: 500 }], quote: null });
  expect(await board(player).getByRole("progressbar").count()).toBe(1);

  // Chromium gives a busy worker a few seconds before it ends it.
  const workers = () => expect.poll(() => gm.page.workers().length, { timeout: 20_000 });
  await gm.click("Stop here");
  const { runs } = (await wagers(gm)).quote.forecast;
  expect(runs).toBeLessThan(1100);
  expect(await board(gm).innerText()).toContain(`From ${runs} simulated matches`);
  await workers().toBe(0);

  await gm.click("Price in full");
  await workers().toBe(1);
  await gm.click("Tip-off", gm.cards.last());
  await workers().toBe(0);
  expect(await board(player).count()).toBe(0);
});
