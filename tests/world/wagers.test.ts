import { expect, it } from "vitest";
import { storedMatch } from "../support/circle";
import { call } from "../support/scripts";
import { eventually, type Tab } from "../support/table";
import {
  board,
  circleWithPurses,
  coinsOf,
  firmPrices,
  openBoard,
  placeBet,
  playToTheEnd,
  purse,
  request,
  setPurse,
  setTerms,
  START,
  wagers,
} from "../support/betting";

const purses = async (tab: Tab) => [await purse(tab, "Brannoc"), await purse(tab, "Sable")];
const winnings = ({ stake, odds }) => Math.floor((stake * odds[0]) / odds[1]);
const slot = (tab: Tab) => tab.cards.last().locator(".swv-wagers");
const uuidOf = async (tab: Tab, name: string) => (await tab.token(name)).uuid;

it.each([
  [13, "dcc"],
  [14, "dnd5e"],
])("S24: two players bet, and each is paid once, with two GMs online (V%i, %s)", async (version, system) => {
  const { table, gm } = await circleWithPurses({ version, system });
  await table.join("assistant", { canvas: false, chat: false });
  const [first, second] = [await table.join("player1"), await table.join("player2")];
  await first.setFaults({ socketRepeat: true });
  await gm.setFaults({ socketRepeat: true });
  expect(gm.page.workers()).toEqual([]);
  expect((await wagers(gm)).quote).toBeNull();

  await openBoard(first);
  await openBoard(second);
  await placeBet(first, /^Somebody scores a Triple: No/, "2GP");
  await placeBet(second, /^Somebody scores a Triple: Yes/, " 5 ");
  expect(await purses(gm)).toEqual([START - 200, START - 500]);
  expect(await slot(first).innerText()).toContain("7 gp at stake");

  await playToTheEnd(gm);
  const [no, yes] = (await wagers(gm)).bets;
  const triple = (await storedMatch(gm)).state.circle.seats.some(({ triples }) => triples > 0);
  const paid = triple ? [START - 200, START + winnings(yes)] : [START + winnings(no), START - 500];
  expect(await purses(second)).toEqual(paid);
  expect(await slot(second).innerText()).toMatch(
    triple ? /Sable\s\+.*\sBrannoc\s−2 gp/ : /Brannoc\s\+.*\sSable\s−5 gp/,
  );

  await gm.reload();
  expect(await purses(gm)).toEqual(paid);
  await gm.click("Undo", gm.cards.last());
  // A new referee first waits a moment for the last one's writes.
  await eventually(() => purses(gm)).toEqual([START - 200, START - 500]);
});

it("goes back to the house after a look at a side bet on something else", async () => {
  const { gm } = await circleWithPurses();
  await openBoard(gm);
  await gm.click("A side bet on something else…");
  await board(gm).getByLabel("Bet that").fill("Pim faints");
  await gm.click(/^Winner: Nomads/, board(gm));
  await board(gm).getByLabel("Stake").fill("1");
  await gm.press("Enter");
  expect((await wagers(gm)).bets).toMatchObject([{ layer: null, status: "open" }]);
});

it("refuses a bad bet with its reason, and takes nothing", async () => {
  const { table, gm } = await circleWithPurses();
  const player = await table.join("player1");
  const match = await storedMatch(gm);
  const slip = {
    bettor: await uuidOf(gm, "Brannoc"),
    stake: "1",
    on: { market: "winner", pick: "0" },
    odds: [1000, 1],
  };
  const bet = (changes = {}) => request(player, match, "wagers.bet", { ...slip, ...changes });
  expect(await bet()).toBe("wagerNoPrices");
  await openBoard(player);

  for (const [stake, reason] of [
    ["-5", "must be more than nothing"],
    ["0", "must be more than nothing"],
    ["lots", "is not an amount of money"],
    ["5 gp 28 cp", "Brannoc cannot cover 5 gp 2 sp 8 cp"],
  ]) {
    await placeBet(player, /^Winner: Nomads/, stake);
    expect(await player.notifications()).toEqual([expect.stringContaining(reason)]);
    expect(await board(player).getByLabel("Stake").inputValue()).toBe(stake);
  }
  expect(await bet()).toBe("wagerPriceChanged");
  expect(await bet({ bettor: await uuidOf(gm, "Sable") })).toBe("notYours");
  expect(await bet({ on: { market: "death", pick: "true" } })).toBe("wagerMarketClosed");
  expect(await bet({ on: { market: "constructor", pick: "0" } })).toBe("wagerMarketClosed");
  expect(await bet({ odds: "long" })).toBe("badCommand");
  for (const command of ["post", "priceAgain", "write", "call", "refund", "writeOff"]) {
    expect(await request(player, match, `wagers.${command}`, {})).toBe("gmOnly");
  }

  await gm.click("Light the scorpion", gm.cards.last());
  expect(await bet()).toBe("wagerBettingClosed");
  expect([(await wagers(gm)).bets, await coinsOf(gm, "Brannoc")]).toMatchObject([[], { gp: 4, sp: 12, cp: 7 }]);
});

it("changes a die although the prices were worked out while its dialog was open", async () => {
  const { table, gm } = await circleWithPurses();
  const player = await table.join("player1");
  await gm.scriptDice({ d8: [8, 8, 8], d12: [2], d20: [20, 1, 20] });
  await gm.click("Light the scorpion");
  await gm.click(gm.cards.last().locator(".swv-line", { hasText: "swings and" }).locator("button.swv-roll"));
  await openBoard(player);
  await gm.page.getByLabel("d20", { exact: true }).fill("19");
  await gm.click("Apply");
  expect(await gm.notifications()).toEqual([]);
  expect(await gm.cards.last().innerText()).toContain("A Single for Azrur");
});

it("reopens at new prices between innings, and refunds what undo or abandoning takes away", async () => {
  const { table, gm } = await circleWithPurses();
  const player = await table.join("player1");
  await openBoard(player);
  await placeBet(player, /^Winner: Nomads/, "1 gp");
  const nomads = () =>
    board(player)
      .getByRole("button", { name: /^Winner: Nomads/ })
      .getAttribute("aria-label");
  const opening = await nomads();

  await gm.click("Play the inning", gm.cards.last());
  await firmPrices(player);
  expect(await nomads()).not.toBe(opening);
  await placeBet(player, /^Rounds in an inning \(Inning 2, 2.5 rounds\): Over/, "2 gp");
  const [early] = (await wagers(gm)).bets;
  expect(opening).toContain(early.odds.join(" to "));
  expect(await purse(gm, "Brannoc")).toBe(START - 300);

  await gm.click("Undo", gm.cards.last());
  expect((await wagers(gm)).bets.map(({ status }) => status)).toEqual(["open", "refunded"]);
  expect(await purse(gm, "Brannoc")).toBe(START - 100);
  await firmPrices(player);
  expect(await nomads()).toBe(opening);

  await gm.click("Abandon");
  await gm.click("Abandon");
  expect(await purse(gm, "Brannoc")).toBe(START);
});

it("holds a side bet until both accept, pays the GM's call, and never overdraws a purse on undo", async () => {
  const text = `<img src=x> {{a}} [[1d6]] @UUID[Actor.x] "🦂"`;
  const { table, gm } = await circleWithPurses();
  const [first, second] = [await table.join("player1"), await table.join("player2")];
  await openBoard(first);
  await first.click("A side bet on something else…");
  await board(first).getByLabel("Bet that").fill(text);
  await board(first).getByLabel("Against").selectOption({ label: "Sable" });
  await board(first).getByLabel("Odds", { exact: true }).fill("3/1");
  await board(first).getByLabel("Stake").fill("1 gp");
  await first.press("Enter");
  expect(await purses(gm)).toEqual([START, START]);
  expect(await slot(second).innerText()).toContain(`Brannoc bets 1 gp against Sable's 3 gp on “${text}”.`);
  const [{ id }] = (await wagers(gm)).bets;
  expect(await request(first, await storedMatch(gm), "wagers.accept", { id })).toBe("notYours");
  await second.click("Accept", slot(second));
  expect(await purses(gm)).toEqual([START - 100, START - 300]);

  await playToTheEnd(gm);
  expect(await purses(gm)).toEqual([START - 100, START - 300]);
  await gm.click("It happened", slot(gm));
  expect(await purses(gm)).toEqual([START + 300, START - 300]);
  expect(await board(first).innerText()).toContain(text);

  await setPurse(gm, "Brannoc", { gp: 1, cp: 5 });
  await gm.click("Undo", gm.cards.last());
  expect(await purse(gm, "Brannoc")).toBe(0);
  expect(await slot(first).innerText()).toContain("Brannoc owes 2 gp 9 sp 5 cp");
  await setPurse(gm, "Brannoc", { gp: 3 });
  await gm.click("Try again", slot(gm));
  expect(await purse(gm, "Brannoc")).toBe(5);
  expect(await slot(first).innerText()).not.toContain("owes");
});

it("takes no bet at a price from before a healing, and finds an open bet whose card has gone", async () => {
  const { table, gm } = await circleWithPurses();
  const setHp = (value) =>
    gm.evaluate(
      (value) => game.actors.getName("Brannoc").update({ "system.attributes.hp.value": value }).then(Boolean),
      value,
    );
  const chanceOfDeath = async () => {
    await board(gm)
      .getByText(/simulated matches/)
      .waitFor();
    const { runs, wins } = (await wagers(gm)).quote.forecast;
    return (wins.death.true ?? 0) / runs;
  };
  await setHp(1);
  await openBoard(gm);
  const whenHurt = await chanceOfDeath();
  await setHp(17);
  await gm.click(/^Somebody dies: No/, board(gm));
  await board(gm).getByLabel("Stake").fill("1");
  await gm.click("Place the bet");
  expect(await gm.notifications()).toEqual([expect.stringContaining("as it stands now")]);
  expect(await chanceOfDeath()).toBeLessThan(whenHurt - 0.05);
  expect((await wagers(gm)).bets).toEqual([]);
  // No step has come between the GM and the last one played.
  expect((await storedMatch(gm)).stepCount).toBe(1);

  await call(gm, "send", (await storedMatch(gm)).id, "wagers.write", { text: "It rains", odds: "2/1" });
  const on = { market: "free:1", pick: "true" };
  const bettor = (await gm.token("Brannoc")).uuid;
  await call(gm, "send", (await storedMatch(gm)).id, "wagers.bet", { bettor, stake: "1 gp", on, odds: [2, 1] });
  await playToTheEnd(gm);
  await gm.evaluate(() => ChatMessage.deleteDocuments(game.messages.map(({ id }) => id)).then(Boolean));
  await table.idle();
  await gm.reload();
  expect(await board(gm).innerText()).toContain("It rains");
});

it("lets an offer lapse as soon as a charge waits for someone", async () => {
  const { gm } = await circleWithPurses();
  await openBoard(gm);
  await gm.click("A side bet on something else…");
  await board(gm).getByLabel("Bet that").fill("Pim faints");
  await board(gm).getByLabel("Stake").fill("1");
  await gm.click("Offer the side bet");
  await gm.scriptDice({ d8: [8, 8, 8], d12: [1], d20: [20, 1] });
  await gm.click("Light the scorpion", gm.cards.last());
  expect(await gm.cards.last().innerText()).toContain("Brannoc swings at AC 15");
  expect((await wagers(gm)).bets).toEqual([]);
});

it("gives stakes back, once, when the match's journal entry is deleted, even while the module is off", async () => {
  const { table, gm } = await circleWithPurses();
  await openBoard(gm);
  await placeBet(gm, /^Winner: Nomads/, "2 gp");
  await gm.click(/^Winner: Nomads/, board(gm));
  await board(gm).getByLabel("Bettor").selectOption({ label: "Azrur" });
  const azrur = (tab: Tab) => tab.evaluate(() => game.scenes.active.tokens.getName("Azrur").actor.system.currency.gp);
  await gm.evaluate(() => game.scenes.active.tokens.getName("Azrur").actor.update({ "system.currency.gp": 9 }));
  await placeBet(gm, /^Winner: Nomads/, "4 gp");
  await gm.evaluate(() => Actor.create({ ...game.actors.getName("Brannoc").toObject(), _id: null, name: "Copy" }));
  expect([await purse(gm, "Brannoc"), await azrur(gm)]).toEqual([START - 200, 5]);

  const { id } = await storedMatch(gm);
  await gm.close();
  const without = await table.join("gm", { module: false });
  await without.evaluate(async (id) => void (await game.journal.get(id).delete()), id);
  await without.close();
  const back = await table.join();
  expect(await back.evaluate((id) => game.journal.has(id), id)).toBe(false);
  await eventually(() => azrur(back)).toBe(9);
  await back.reload();
  expect([await purse(back, "Brannoc"), await purse(back, "Copy"), await azrur(back)]).toEqual([START, START - 200, 9]);
});

it("moves no coins unless the GM says so, and takes bets that the GM writes, at the GM's margin", async () => {
  const { gm } = await circleWithPurses({ theme: "light" }, {});
  await openBoard(gm);
  const dialog = gm.page.locator(".swv-window").last();
  await gm.click("Write a bet");
  await dialog.getByLabel("Bet that").fill("A tent burns");
  await dialog.getByLabel("Odds").fill("7 to 2");
  await gm.click("Put it on the board");
  await placeBet(gm, /^A tent burns, 7 to 2/, "4 gp");
  await placeBet(gm, /^Winner: Nomads/, "4 gp");
  expect(await gm.notifications()).toEqual([expect.stringContaining("cannot cover")]);
  expect(await purse(gm, "Brannoc")).toBe(START);

  const price = () => board(gm).locator(".swv-slip-title b").innerText();
  const before = await price();
  await gm.click("Margin and coins");
  await dialog.getByLabel("House margin").fill("30%");
  await gm.click("Save");
  const ratio = (odds: string) =>
    odds
      .split(" to ")
      .map(Number)
      .reduce((win, per) => win / per);
  expect((ratio(await price()) + 1) / (ratio(before) + 1)).toBeCloseTo(0.7 / 0.98, 1);

  await setTerms(gm, { realCoins: true });
  await playToTheEnd(gm);
  await gm.click("It happened", slot(gm));
  expect(await slot(gm).innerText()).toMatch(/Brannoc\s\+14 gp/);
  expect(await purse(gm, "Brannoc")).toBe(START);
});

it("offers a player's character in the match as bettor, then one on the scene, then the assigned one", async () => {
  const { table, gm } = await circleWithPurses();
  const player = await table.join("player1");
  await gm.evaluate(
    async (id) => {
      const { type } = game.actors.getName("Brannoc");
      const absent = await Actor.create({ name: "Absent", type, ownership: { [id]: 3 } });
      await game.users.get(id).update({ character: absent.id });
      const watcher = await Actor.create({ name: "Watcher", type, ownership: { [id]: 3 } });
      await canvas.scene.createEmbeddedDocuments("Token", [
        { name: "Watcher", actorId: watcher.id, actorLink: true, x: 100, y: 100 },
      ]);
    },
    await player.evaluate(() => game.user.id),
  );
  await table.idle();
  await openBoard(player);
  await player.click(/^Somebody scores a Triple: No/, board(player));
  const bettor = board(player).getByLabel("Bettor");
  expect((await bettor.locator("option").allTextContents()).slice(0, 3)).toEqual(["Brannoc", "Watcher", "Absent"]);
  expect(await bettor.inputValue()).toBe(await uuidOf(gm, "Brannoc"));
});
