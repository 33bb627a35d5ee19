import { expect, it } from "vitest";
import { storedMatch } from "../support/circle";
import { eventually, openTable } from "../support/table";
import { board, openBoard, placeBet, purse, request, setPurse, setTerms, wagers } from "../support/betting";

it("V28: takes exact odds on quick play, again at half-time, and one purse is not staked twice in two matches", async () => {
  const table = await openTable({ system: "dcc", scene: "vines", reducedMotion: "reduce" });
  const gm = await table.join();
  await setTerms(gm, { houseMargin: 0 });
  await setPurse(gm, "Brannoc", { gp: 10 });
  const open = async () => {
    await gm.tool("swv-vines");
    await gm.click("Take bets first");
    await openBoard(gm);
  };
  const bet = async (pick: RegExp, stake: string) => {
    await gm.click(pick, board(gm));
    await board(gm).getByLabel("Bettor").selectOption({ label: "Brannoc" });
    await placeBet(gm, pick, stake);
  };
  await open();
  await bet(/^Overtime: Yes/, "6 gp");
  await gm.click(board(gm).locator('[data-action="close"]'));

  await setTerms(gm, { realCoins: true });
  await open();
  await bet(/^Total goals: 2/, "5 gp");
  expect(await gm.notifications()).toEqual([expect.stringContaining("cannot cover 5 gp")]);
  await bet(/^Total goals: 2/, "2 gp");
  await gm.click("One half", gm.cards.last());
  expect(
    await board(gm)
      .getByRole("button", { name: /^First team to score.*Decided/ })
      .count(),
  ).toBe(2);
  await bet(/^Total goals: 3/, "2 gp");
  expect(await purse(gm, "Brannoc")).toBe(600);

  // A changed die makes it another first half than the one that the half-time bet was priced on.
  const half = await storedMatch(gm);
  const [key] = Object.keys(half.steps.at(-1).script.answers);
  expect(await request(await table.join("assistant", { canvas: false }), half, "edit", { key })).toBe("ok");
  expect((await wagers(gm)).bets.map(({ status }) => status)).toEqual(["open", "refunded"]);
  await bet(/^Total goals: 3/, "2 gp");
  expect(await purse(gm, "Brannoc")).toBe(600);
  expect(gm.page.workers()).toEqual([]);

  await gm.click("Play the match", gm.cards.last());
  const { goals } = (await storedMatch(gm)).state.match;
  const { odds } = (await wagers(gm)).bets.at(goals.length === 2 ? 0 : -1);
  expect(await purse(gm, "Brannoc")).toBe(800 + Math.floor((200 * odds[0]) / odds[1]));

  expect(await gm.cards.last().getByRole("button", { name: "Undo" }).getAttribute("title")).toBe(
    "Undo all the quick play on the latest card",
  );
  await gm.click("Undo", gm.cards.last());
  await gm.evaluate((id) => void game.journal.get(id).delete(), half.id);
  await eventually(() => purse(gm, "Brannoc")).toBe(1000);
});
