import { expect, it } from "vitest";
import {
  board,
  circleWithPurses,
  openOffers,
  placeBet,
  playToTheEnd,
  purse,
  request,
  setPurse,
  setTerms,
  START,
  wagers,
} from "../support/betting";
import { bytesWritten } from "../support/bytes";
import { storedMatch } from "../support/circle";
import { call } from "../support/scripts";
import { openTable, type Tab } from "../support/table";

const slot = (tab: Tab) => tab.cards.last().locator(".swv-wagers");
const face = (tab: Tab) => board(tab).locator(".swv-bookmaker");
const FOR_THE_GM = /\d%|±|simulated|--share|Too rare|Too sure|Decided/;

it("opens with a few offers, and keeps chances and closed markets from players", async () => {
  const { table, gm } = await circleWithPurses();
  const player = await table.join("player1", { canvas: false });
  for (const tab of [player, gm]) await openOffers(tab);
  const offers = await board(player).locator(".swv-pick").allInnerTexts();
  expect(offers).toHaveLength(7);
  expect(offers.join()).toMatch(/The Party[^]*Nomads[^]*A draw[^]*Brannoc[^]*A side bet/);
  expect(await board(player).innerHTML()).not.toMatch(FOR_THE_GM);

  for (const tab of [player, gm]) await tab.click("All markets");
  expect(await board(player).locator(".swv-pick").count()).toBeGreaterThan(30);
  expect((await board(player).innerHTML()) + (await slot(player).innerHTML())).not.toMatch(FOR_THE_GM);
  expect(await board(gm).innerText()).toMatch(/simulated matches[^]*% ±[^]*Too rare/);
  expect(JSON.stringify(await call(player, "matches"))).not.toMatch(/forecast|"wins"|"quote"/);
});

it("lets an actor keep the book and pay from its purse, and goes on when it is deleted", async () => {
  const { table, gm } = await circleWithPurses();
  const player = await table.join("player1", { canvas: false });
  const uuid = await gm.evaluate(async () => {
    const { system, type } = game.actors.getName("Brannoc").toObject();
    const prototypeToken = { name: "<b>Honest Jo</b>" };
    return (await Actor.create({ name: "Vampire", type, system, img: "icons/svg/cowled.svg", prototypeToken })).uuid;
  });
  await setPurse(gm, "Vampire", { gp: 3 });
  for (const tab of [player, gm]) await openOffers(tab);
  expect(await face(player).innerText()).toContain("Old Zahir");
  await gm.sidebar("actors");
  await gm.page.locator("#actors li", { hasText: "Vampire" }).last().dragTo(face(gm));
  await gm.sidebar("chat");
  await gm.click(/^Choose the bookmaker/);
  await gm.page.getByLabel("Bets are paid from").check();
  await gm.click("Save");
  expect(await face(gm).innerText()).toContain("Can cover 3 gp");
  expect(await face(player).innerText()).toContain("<b>Honest Jo</b>");
  expect(await face(player).locator("img").getAttribute("src")).toBe("icons/svg/cowled.svg");

  const match = await storedMatch(gm);
  await call(gm, "send", match.id, "wagers.write", { text: "It rains", odds: "2/1" });
  const slip = { bettor: uuid, stake: "1", on: { market: "free:1", pick: "true" }, odds: [2, 1] };
  expect(await call(gm, "send", match.id, "wagers.bet", slip)).toMatchObject({ reason: "wagerOwnBook" });
  await placeBet(player, /^It rains/, "2");
  expect(await player.notifications()).toEqual([expect.stringContaining("will not take so large a bet")]);
  await placeBet(player, /^It rains/, "1");
  expect([await purse(gm, "Brannoc"), await purse(gm, "Vampire")]).toEqual([START - 100, 100]);
  expect(await slot(player).innerText()).toContain("1 gp at stake");
  expect(await board(player).innerHTML()).not.toMatch(/Vampire|Can cover/);

  await gm.evaluate(() => game.actors.getName("Vampire").delete().then(Boolean));
  await table.idle();
  await placeBet(player, /^It rains/, "1");
  expect(await face(player).innerText()).toContain("Old Zahir");
  expect((await wagers(gm)).bets.map(({ layer }) => layer)).toEqual([uuid, null]);
  await playToTheEnd(gm);
  await gm.click("It happened", slot(gm));
  expect(await purse(gm, "Brannoc")).toBe(START + 400);
});

it("keeps a staked thing as text, and says who owes it until the GM marks it as handed over", async () => {
  const camel = `<img src=x> {rival} [[1d6]] @UUID[Actor.x] 🐪`;
  const { table, gm } = await circleWithPurses();
  const player = await table.join("player1", { canvas: false });
  await openOffers(player);
  await player.click("A side bet on something else…");
  await board(player).getByLabel("Bet that").fill("Pim faints");
  await board(player).getByLabel("Against").selectOption({ label: "Sable" });
  await board(player).getByLabel("Wager a thing").check();
  await board(player).getByLabel("Stake", { exact: true }).fill(camel);
  await board(player).getByLabel("To win").fill("3 gp");
  await player.click("Offer the side bet");
  expect(await slot(gm).innerText()).toContain(`Brannoc bets “${camel}” against Sable's 3 gp`);
  await gm.click("Accept", slot(gm));
  expect([await purse(gm, "Brannoc"), await purse(gm, "Sable")]).toEqual([START, START - 300]);

  const handOver = { id: (await wagers(gm)).bets[0].id, party: "backer", handedOver: true };
  expect(await call(gm, "send", (await storedMatch(gm)).id, "wagers.handOver", handOver)).toMatchObject({
    reason: "wagerNotOwed",
  });
  await playToTheEnd(gm);
  await gm.click("It did not", slot(gm));
  expect(await purse(gm, "Sable")).toBe(START);
  for (const place of [slot(player), board(player)])
    expect(await place.innerText()).toContain(`Brannoc owes Sable “${camel}”.`);
  expect(await request(player, await storedMatch(gm), "wagers.handOver", handOver)).toBe("gmOnly");
  await gm.click("Mark as handed over", slot(gm));
  expect(await slot(player).innerText()).toContain("All settled");
  expect(await board(player).innerText()).toMatch(/Lost\s+handed over/);

  await gm.click("It happened", slot(gm));
  expect(await purse(gm, "Brannoc")).toBe(START + 300);
  expect(await slot(player).innerText()).toContain(`Sable must give “${camel}” back to Brannoc`);
  await gm.click("Mark as given back", slot(gm));
  expect(await slot(player).innerText()).toContain("All settled");
});

it("takes stakes in jade under Exalted", async () => {
  const table = await openTable({ system: "exaltedthird", scene: "vines" });
  const gm = await table.join();
  await gm.tool("swv-vines");
  await gm.click("Take bets first");
  await openOffers(gm);
  await placeBet(gm, /^Winner/, "2 gp");
  expect(await gm.notifications()).toEqual([expect.stringContaining("The coins here are jade, chip.")]);
  await placeBet(gm, /^Winner/, "2.5");
  expect(await slot(gm).innerText()).toContain("2 jade 50 chips");
});

/** Pads the book with copies of its bets, and the match's list of requests to its limit, since 500 real bets take long. */
const padBook = (gm: Tab, id: string, count: number) =>
  gm.evaluate(
    async ([id, count]) => {
      const entry = game.journal.get(id);
      const [match] = practiceTable.storedMatches(id);
      const book = match.sidelines.wagers;
      for (const bet of book.bets) if (book.bets.length < count) book.bets.push({ ...bet, id: ++book.lastId });
      while (match.requests.length < 100) match.requests.unshift(foundry.utils.randomID());
      await entry.update({ "flags.sting-wing-vine.match": JSON.stringify(match) });
    },
    [id, count],
  );

it.each([
  ["a circle, between innings", "desert", "startScorpion", { tokens: [], innings: 9 }],
  ["a full Vines match", "vines", "startVines", { teams: [null, null] }],
])("writes at most 10 kB for a bet with 5 on the book, and 15 kB with 500: %s", async (_, scene, start, options) => {
  const table = await openTable({ system: "dcc", scene });
  const gm = await table.join("gm", { canvas: false, chat: false });
  await setTerms(gm, { realCoins: true });
  await setPurse(gm, "Brannoc", { gp: 100_000 });
  const { id } = await call(gm, start, options);
  if (scene === "desert") for (const command of ["inning", "wagers.price"]) await call(gm, "send", id, command);
  await table.idle();
  await call(gm, "send", id, "wagers.write", { text: "It rains", odds: "2/1" });
  const bettor = await gm.evaluate(() => game.actors.getName("Brannoc").uuid);
  const slip = { bettor, on: { market: "free:1", pick: "true" }, odds: [2, 1] };
  const bet = (stake: number) => call(gm, "send", id, "wagers.bet", { ...slip, stake });
  const expectWithin = async (budget: number) => {
    for (const stake of [1, 2, 3]) {
      const { total, each } = await bytesWritten([gm], () => bet(stake));
      expect(each.map(({ write }) => write)).toEqual(expect.arrayContaining(["update JournalEntry", "update Actor"]));
      expect(total, JSON.stringify(each)).toBeLessThanOrEqual(budget);
    }
  };

  for (const stake of [1, 2, 3, 4, 5]) await bet(stake);
  await expectWithin(10_000);
  await padBook(gm, id, 498);
  // The first of these splits the padded text into parts.
  for (const stake of [1, 2]) await bet(stake);
  expect((await wagers(gm)).bets).toHaveLength(500);
  await expectWithin(15_000);
});
