import { expect, it } from "vitest";
import { press } from "../support/attacking";
import { board, circleWithPurses, openBoard, placeBet } from "../support/betting";
import { firstCharge, storedMatch } from "../support/circle";
import { put } from "../support/dogfight";
import { looksRight } from "../support/looks";
import { call } from "../support/scripts";
import { AS_SHIPPED, openTable, type Tab } from "../support/table";

const TALLEST = 240;
const LONG = "of the Nine Far Wells and the Salt Road";

/** Measures every card in a 300-pixel column: with Foundry's own header, unless it is the latest and has buttons. */
async function expectShortCards(tab: Tab, fewest: number) {
  const cards = await tab.evaluate(() =>
    [...document.querySelectorAll<HTMLElement>("#chat .chat-message:has(.swv-story)")].flatMap((message) => {
      const card = message.querySelector<HTMLElement>(".swv-card");
      message.style.width = "300px";
      const height = (card.querySelector(".swv-controls") ? card : message).offsetHeight;
      const commentary = card.querySelector(".swv-commentary");
      const isCut = commentary !== null && commentary.scrollHeight > commentary.clientHeight + 2;
      return height > 0 ? { text: card.innerText, height, isCut } : [];
    }),
  );
  expect(cards.length).toBeGreaterThanOrEqual(fewest);
  expect(cards.filter(({ height, isCut }) => height > TALLEST || isCut)).toEqual([]);
}

/** Answers every question as the coach would. */
async function send(gm: Tab, id: string, command: string, data?: object) {
  const sent = await call(gm, "send", id, command, data);
  expect(sent.reason).toBeUndefined();
  if ((await storedMatch(gm)).question) await call(gm, "send", id, "finish");
}

it("folds the circle's cards, from one charge to a whole match, and opens one from the keyboard", async () => {
  const gm = await (await openTable({ ...AS_SHIPPED, reducedMotion: "reduce" })).join();
  const { id } = await call(gm, "startScorpion", { innings: 9 });
  await gm.scriptDice(firstCharge(1, [1, 20, 19, 2]));
  for (let charge = 0; charge < 5; charge++) await send(gm, id, "charge");
  await send(gm, id, "inning");
  await send(gm, id, "match");
  await expectShortCards(gm, 8);

  const card = gm.cards.nth(1).locator(".swv-card");
  await looksRight(gm, "card-folded", card);
  expect(await card.locator(".swv-die").first().isVisible()).toBe(false);
  await card.locator("summary").focus();
  await gm.press("Space");
  expect(await card.locator(".swv-die").first().isVisible()).toBe(true);
  expect(await gm.evaluate(() => game.paused)).toBe(false);
});

it("folds the sky's cards, with long names and with all the NPCs on one", async () => {
  const gm = await (await openTable({ ...AS_SHIPPED, scene: "aerial" })).join();
  await put(gm, "Wyvern", "Goldwing", [15, 0, 60]);
  await gm.scriptDice({ d5: [1], d20: [20], d12: [12] });
  await press(gm, "Aldith", "Aldith: Lance → Wyvern");
  const { id, question } = await storedMatch(gm);
  if (question) await call(gm, "send", id, "finish");
  for (const [place, name] of ["Harpy 1", "Harpy 2", "Harpy 3"].entries())
    await put(gm, name, "Goldwing", [-10, 5 * place - 5, 60], { name: `${name} ${LONG}` });
  await gm.tool("swv-aerial");
  await gm.click("Begin rounds");
  await gm.scriptDice({ d20: Array(60).fill([18, 3, 20]).flat() });
  for (let round = 0; round < 2; round++)
    for (const command of ["fly", "npcsAttack", "round"]) await send(gm, id, command);
  expect(await gm.cards.locator(".swv-banner", { hasText: "NPCs" }).count()).toBeGreaterThan(0);
  await expectShortCards(gm, 5);
});

it("folds the cards of Vines, from one turn to a whole match and quick play", async () => {
  const gm = await (await openTable({ ...AS_SHIPPED, scene: "vines", reducedMotion: "reduce" })).join();
  const quick = await call(gm, "startQuickVines", { teams: [{ name: `Herons ${LONG}` }, null] });
  if (quick.status !== "over") await send(gm, quick.id, "match");
  await gm.tool("swv-vines");
  await gm.click("Start the full match");
  const { id } = await storedMatch(gm);
  await gm.click("Tip-off");
  for (let move = 0; move < 4; move++) {
    await send(gm, id, "coach");
    if (!(await call(gm, "match", id)).waitingFor) await send(gm, id, "playOn", { until: "person" });
  }
  for (const until of ["half", "end"]) await send(gm, id, "playOn", { until });
  await expectShortCards(gm, 6);
});

it("gives the wagers one line of a match's last card, and keeps the rest in its fold", async () => {
  const { table, gm } = await circleWithPurses(AS_SHIPPED);
  const brannoc = await table.join("player1", { canvas: false });
  const sable = await table.join("player2", { canvas: false });
  for (const [tab, pick] of [
    [brannoc, /Triple: No/],
    [sable, /Triple: Yes/],
  ] as const) {
    await openBoard(tab);
    await placeBet(tab, pick, "2 gp");
  }
  await send(gm, (await storedMatch(gm)).id, "match");
  for (const tab of [gm, sable]) await expectShortCards(tab, 1);

  const card = (tab: Tab) => tab.cards.last().locator(".swv-card");
  expect(await card(brannoc).innerText()).toMatch(/Wagers\s+Brannoc [+−].* · Sable [+−]/);
  expect(await card(sable).innerText()).toMatch(/Wagers\s+Sable [+−].* · Brannoc [+−]/);
  await looksRight(gm, "card-wagers", card(gm));
  await gm.click(card(gm).locator("summary"));
  await looksRight(gm, "card-wagers-open", card(gm));
  await gm.click("See the bets", card(gm));
  expect(await board(gm).innerText()).toContain("Brannoc");
});
