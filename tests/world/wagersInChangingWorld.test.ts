// What becomes of a bet when the match goes on past its end, is undone or deleted, or the bettor's actor is replaced.
import { describe, expect, it } from "vitest";
import { board, purse, setPurse, setTerms, START, wagers } from "../support/betting";
import { storedMatch } from "../support/circle";
import { eventually, openTable, pause, type Tab } from "../support/table";
import { call } from "../support/world";

const MODULE = "sting-wing-vine";

const run = (tab: Tab, work, given?) => tab.evaluate(work, given).then(() => tab.table.idle());
const send = async (tab: Tab, command: string, payload?: unknown) =>
  call(tab, "send", (await storedMatch(tab)).id, command, payload);
/** A new referee waits a moment for the last one's writes before it does anything. */
const reload = (tab: Tab) => tab.reload().then(() => pause(2000));
const notices = (tab: Tab) => tab.cards.filter({ hasText: "Your bets" }).allInnerTexts();

/** A circle of one inning between two NPCs, with Brannoc (player 1) and Sable (player 2) looking on. */
async function duel(options = {}) {
  const table = await openTable({ system: "dcc", scene: "desert", canvas: false, ...options });
  const gm = await table.join();
  await setTerms(gm, { realCoins: true });
  for (const name of ["Brannoc", "Sable"]) await setPurse(gm, name, { gp: 4, sp: 12, cp: 7 });
  const teams = [{ players: ["Azrur"] }, { players: ["Idir"] }];
  const { id } = await call(gm, "startScorpion", { scene: "Desert camp", teams, innings: 1 });
  return { table, gm, id };
}

/** Plays an inning whose scorpion burns up as it is lit, so that the scores stay level. */
async function levelInning(gm: Tab) {
  await gm.scriptDice({ d8: [1, 1, 1], d4: [4] });
  await send(gm, "charge");
  expect((await storedMatch(gm)).state.circle.phase).toBe("level");
}

/** Plays an inning that the first team wins with a Triple. */
async function winningInning(gm: Tab) {
  // The coin for the toss, if it has yet to be made, and the choice of a target are both a d2.
  const d2 = (await storedMatch(gm)).state.circle.lighters === null ? [1, 1] : [1];
  await gm.scriptDice({ d8: [8, 8, 8], d4: [1], d2, d20: [20, 1, 20] });
  await send(gm, "charge");
  expect((await storedMatch(gm)).state.circle).toMatchObject({ phase: "over", winner: 0 });
}

/** Bets 1 gp at the house's odds, which a refusal names, and returns what it would win. */
async function betOn(gm: Tab, name: string, market: string, pick: string) {
  await send(gm, "wagers.price");
  const slip = { bettor: (await gm.token(name)).uuid, stake: "1 gp", on: { market, pick } };
  const refusal = () =>
    gm.evaluate(
      ([id, slip]) =>
        game.modules
          .get("sting-wing-vine")
          .api.send(id, "wagers.bet", { ...slip, odds: [1, 1000] })
          .catch(({ data }) => data),
      [id, slip],
    );
  const { id } = await storedMatch(gm);
  await eventually(refusal).toHaveProperty("win");
  const { win, per } = await refusal();
  await send(gm, "wagers.bet", { ...slip, odds: [win, per] });
  return Math.floor((100 * win) / per);
}

/** Bets 2 gp at 2 to 1 on something that the GM writes, and returns its market. */
async function betOnRain(gm: Tab, name = "Brannoc") {
  await send(gm, "wagers.write", { text: "It rains", odds: "2 to 1" });
  const market = `free:${(await wagers(gm)).propositions.at(-1).id}`;
  const slip = { bettor: (await gm.token(name)).uuid, stake: "2 gp", on: { market, pick: "true" }, odds: [2, 1] };
  await send(gm, "wagers.bet", slip);
  return market;
}

async function endInADraw(gm: Tab) {
  await levelInning(gm);
  await send(gm, "draw");
}

/** Stores the latest match as 0.1.0 would have, with `change` made to its ledger, and opens the world again. */
async function asFormat1(gm: Tab, change?: (ledger) => void) {
  const { id, steps, ...match } = await storedMatch(gm);
  const ledger = match.sidelines.wagers;
  delete ledger.notices;
  for (const bet of ledger.bets) delete bet.settledAt;
  for (const proposition of ledger.propositions) delete proposition.calledAt;
  change?.(ledger);
  const flags = {
    match: JSON.stringify({ ...match, steps: steps.map(({ id }) => ({ id })), format: 1 }),
    history: Object.fromEntries(steps.map((step, slot) => [slot, JSON.stringify(step)])),
  };
  const { table } = gm;
  await gm.close();
  const off = await table.join("gm", { module: false });
  await run(
    off,
    async ([id, flags, module]) => {
      const { name } = game.journal.get(id);
      await game.journal.get(id).delete();
      await JournalEntry.create({ _id: id, name, flags: { [module]: flags } }, { keepId: true });
    },
    [id, flags, MODULE],
  );
  await off.close();
  return table.join();
}

const clearChat = (gm: Tab) =>
  run(gm, async () => void (await ChatMessage.deleteDocuments(game.messages.map(({ id }) => id))));
const exportOf = (gm: Tab) => gm.evaluate(() => game.actors.getName("Brannoc").toObject());
const deleteEntry = (gm: Tab, id: string) => run(gm, async (id) => void (await game.journal.get(id).delete()), id);
const replaceActor = (gm: Tab, data: object) =>
  run(
    gm,
    async (data) => {
      await game.actors.get(data._id)?.delete();
      await Actor.create(data, { keepId: true });
    },
    data,
  );

describe("S27: one more scorpion", () => {
  it("settles the bets on the agreed innings, has prices of its own, and can be undone", async () => {
    const { gm } = await duel({ chat: false });
    const purses = async () => [await purse(gm, "Brannoc"), await purse(gm, "Sable")];
    const onDraw = await betOn(gm, "Brannoc", "winner", "draw");
    await levelInning(gm);
    expect(await purses()).toEqual([START - 100, START]);
    await send(gm, "oneMore");
    expect(await purses()).toEqual([START + onDraw, START]);
    const onWin = await betOn(gm, "Sable", "winner", "0");
    await winningInning(gm);
    expect(await purses()).toEqual([START + onDraw, START + onWin]);

    await send(gm, "undo");
    expect(await purses()).toEqual([START + onDraw, START - 100]);
    await send(gm, "undo");
    expect(await purses()).toEqual([START - 100, START]);
    await send(gm, "undo");
    await winningInning(gm);
    expect(await purses()).toEqual([START - 100, START]);
  });

  it("settles a bet that 0.1.0 left open in the extra inning", async () => {
    const { gm: old } = await duel({ chat: false });
    const onDraw = await betOn(old, "Brannoc", "winner", "draw");
    await levelInning(old);
    await send(old, "oneMore");
    await setPurse(old, "Brannoc", { gp: 4, sp: 2, cp: 7 });
    const gm = await asFormat1(old, ({ bets, accounts }) => {
      bets[0].status = "open";
      Object.assign(accounts[bets[0].backer], { moved: -100, held: 100 });
    });
    await winningInning(gm);
    expect(await purse(gm, "Brannoc")).toBe(START + onDraw);
  });
});

it("asks the GM again about a free-form bet whose call has been undone, in a 0.1.0 ledger too", async () => {
  let { gm } = await duel();
  const market = await betOnRain(gm);
  await endInADraw(gm);
  await send(gm, "wagers.call", { market, verdict: "true" });
  for (const format of [2, 1]) {
    if (format === 1) gm = await asFormat1(gm);
    expect(await purse(gm, "Brannoc")).toBe(START + 400);
    await send(gm, "undo");
    await send(gm, "draw");
    expect(await purse(gm, "Brannoc")).toBe(START - 200);
    await gm.click("It happened", gm.cards.last());
  }
});

it("lets the GM change or take back a call on the card where it was made, and leaves the match as it is", async () => {
  const { gm } = await duel();
  await setPurse(gm, "Brannoc", { gp: 12, sp: 12, cp: 7 });
  for (let bets = 0; bets < 4; bets++) await betOnRain(gm);
  await endInADraw(gm);
  const { state } = await storedMatch(gm);
  const calls = gm.cards.filter({ hasText: "See the bets" }).locator(".swv-wagers .swv-prompt");
  expect(await calls.count()).toBe(3);
  for (const [press, gain] of [
    ["It happened", 600],
    ["It did not", 0],
    ["Void", 200],
    ["It happened", 600],
  ] as const) {
    await gm.click(press, calls.first());
    expect(await purse(gm, "Brannoc")).toBe(START + gain);
    expect(await calls.first().locator("[aria-pressed=true]").innerText()).toBe(press);
    // The call that has been made does not keep the fourth bet off the card.
    expect(await calls.count()).toBe(4);
  }
  await gm.click("It happened", calls.first());
  expect(await purse(gm, "Brannoc")).toBe(START);
  expect((await wagers(gm)).bets[0].status).toBe("open");
  expect((await storedMatch(gm)).state).toEqual(state);
});

it("marks the bets that are only written down, and sums them apart", async () => {
  const { gm } = await duel();
  await setTerms(gm, { realCoins: false });
  const written = await betOnRain(gm);
  await setTerms(gm, { realCoins: true });
  const real = await betOnRain(gm);
  expect(await gm.cards.last().innerText()).toContain("2 gp at stake · 2 gp written down");
  await endInADraw(gm);
  await send(gm, "wagers.call", { market: written, verdict: "true" });
  await send(gm, "wagers.call", { market: real, verdict: "false" });
  expect(await gm.cards.last().innerText()).toMatch(/Brannoc\s+−2 gp\s+Written down.*\s+Brannoc\s+\+4 gp/);
  await gm.click("See the bets");
  const rows = await board(gm).locator("tbody tr").allInnerTexts();
  expect(rows.map((row) => row.includes("written down"))).toEqual([false, true]);
  expect(await board(gm).innerText()).toMatch(/The house\s+\+2 gp\s+Written down[^]*The house\s+−4 gp/);
});

describe("a bettor who is offline", () => {
  it("finds one whisper about declined, lapsed and refunded bets, which clearing the chat does not bring back", async () => {
    const { table, gm } = await duel();
    const sable = await table.join("player2");
    const [bettor, against] = [(await gm.token("Brannoc")).uuid, (await gm.token("Sable")).uuid];
    const offer = (on: string) => send(gm, "wagers.offer", { bettor, against, on, stake: "1 gp", odds: "evens" });
    await offer("<b>Idir faints</b>");
    await sable.click("Decline");
    await betOnRain(gm);
    await send(gm, "wagers.refund", { id: (await wagers(gm)).bets[0].id });
    await offer("Azrur runs");
    await levelInning(gm);
    expect(await notices(sable)).toEqual([
      expect.stringMatching(/^[^<]*Sable's bet on “Azrur runs”: the offer lapsed/),
    ]);
    expect(await sable.cards.last().innerText()).not.toContain("Your bets");
    expect(await notices(gm)).toEqual([]);

    const brannoc = await table.join("player1");
    await eventually(() => notices(brannoc)).toEqual([
      expect.stringMatching(
        /<b>Idir faints<\/b>”: the side bet was declined[^]*by the GM[^]*2 gp is given back[^]*lapsed/,
      ),
    ]);
    await clearChat(gm);
    await reload(gm);
    await send(gm, "draw");
    expect(await notices(brannoc)).toEqual([]);
  });

  it.each([
    ["the match is abandoned", "abandoned", (gm) => send(gm, "abandon")],
    ["its entry is deleted", "deleted", deleteEntry],
    ["its scene is deleted", "abandoned", (gm) => run(gm, async () => void (await game.scenes.active.delete()))],
  ])("is told when %s", async (_, word, end) => {
    const { table, gm, id } = await duel();
    for (const realCoins of [true, true, false]) {
      await setPurse(gm, "Brannoc", { gp: 5 });
      await setTerms(gm, { realCoins });
      await betOnRain(gm);
    }
    await end(gm, id);
    const player = await table.join("player1");
    await eventually(() => notices(player)).toEqual([
      expect.stringContaining(`${word}. The stake of 4 gp is given back`),
    ]);
    expect((await notices(player))[0]).toContain(`${word}. The stake of 2 gp was only written down`);
    expect(await purse(gm, "Brannoc")).toBe(900);
  });
});

describe("under dnd5e", () => {
  const transform = (gm: Tab, name: string) =>
    run(gm, (name) => game.scenes.active.tokens.getName(name).actor.transformInto(game.actors.getName("Pim")), name);
  const revert = (gm: Tab, name: string) =>
    run(gm, (name) => game.scenes.active.tokens.getName(name).actor.revertOriginalForm(), name);

  it("a transformed character bets from their own purse and is paid into it, and an unlinked token must change back", async () => {
    const { gm } = await duel({ system: "dnd5e", version: 14, chat: false });
    await transform(gm, "Brannoc");
    const market = await betOnRain(gm);
    expect(await purse(gm, "Brannoc")).toBe(START - 200);
    await revert(gm, "Brannoc");
    await transform(gm, "Damya");
    await expect(betOnRain(gm, "Damya")).rejects.toThrow(/Change back first/);
    await revert(gm, "Damya");
    await betOnRain(gm, "Damya");

    await endInADraw(gm);
    await send(gm, "wagers.call", { market, verdict: "true" });
    expect(await purse(gm, "Brannoc")).toBe(START + 400);
  });
});

describe("a receipt that comes back with an export", () => {
  it.each([
    ["lost", true],
    ["lost", false],
    ["abandoned", true],
    ["refunded by the deletion", true],
  ])("is not refunded once its bet is %s (module on: %s)", async (fate, module) => {
    const { table, gm, id } = await duel({ chat: false });
    const market = await betOnRain(gm);
    const exported = await exportOf(gm);
    if (fate === "abandoned") await send(gm, "abandon");
    if (fate === "lost") await endInADraw(gm).then(() => send(gm, "wagers.call", { market, verdict: "false" }));
    const tidier = module ? gm : await gm.close().then(() => table.join("gm", { module }));
    await deleteEntry(tidier, id);
    await replaceActor(tidier, exported);
    await tidier.close();
    const back = await table.join();
    await reload(back);
    expect(await purse(back, "Brannoc")).toBe(START - 200);
  });

  it("is refunded once if its bettor was missing when the match was deleted", async () => {
    const { gm, id } = await duel({ chat: false });
    await betOnRain(gm);
    const exported = await exportOf(gm);
    await run(gm, async () => void (await game.actors.getName("Brannoc").delete()));
    await deleteEntry(gm, id);
    for (const expected of [START, START - 200]) {
      await replaceActor(gm, exported);
      await reload(gm);
      expect(await purse(gm, "Brannoc")).toBe(expected);
    }
  });
});

it("pays what an abandoned match owes to a bettor who was missing, once they are back", async () => {
  const { gm } = await duel({ chat: false });
  await betOnRain(gm);
  const exported = await exportOf(gm);
  await run(gm, async () => void (await game.actors.getName("Brannoc").delete()));
  await send(gm, "abandon");
  await replaceActor(gm, exported);
  await gm.reload();
  expect(await board(gm).innerText()).toContain("Brannoc is owed 2 gp");
  await gm.click("Try again", board(gm));
  await eventually(() => purse(gm, "Brannoc")).toBe(START);
});

it("never pays a finished 0.1.0 match again, and still collects its debt", async () => {
  const { gm: old } = await duel();
  const before = await exportOf(old);
  const market = await betOnRain(old);
  const owed = await betOnRain(old, "Sable");
  await endInADraw(old);
  // Sable spends winnings that the GM then takes back. The payment to Brannoc is left in the last outbox.
  await send(old, "wagers.call", { market: owed, verdict: "true" });
  await setPurse(old, "Sable", {});
  await send(old, "wagers.call", { market: owed, verdict: "false" });
  await send(old, "wagers.call", { market, verdict: "true" });
  expect((await storedMatch(old)).outbox).not.toEqual([]);

  const gm = await asFormat1(old);
  await replaceActor(gm, before);
  await setPurse(gm, "Sable", { gp: 10 });
  await reload(gm);
  await clearChat(gm);
  expect(await board(gm).innerText()).toContain("Sable owes 6 gp");
  await gm.click("Try again", board(gm));
  await reload(gm);
  expect([await purse(gm, "Brannoc"), await purse(gm, "Sable")]).toEqual([START, 400]);
});
