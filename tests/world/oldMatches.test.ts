// What the module writes is sent to every client, and what it keeps is loaded by each at every start.
import { expect, it } from "vitest";
import { board, purse, setPurse, setTerms, START } from "../support/betting";
import { openTable, type Tab, versions } from "../support/table";
import { call, worldOf } from "../support/world";

const MODULE = "sting-wing-vine";
const QUIET = { canvas: false, chat: false };

const run = (tab: Tab, work, given?) => tab.evaluate(work, given).then(() => tab.table.idle());
const entryOf = (gm: Tab, id: string) => gm.evaluate((wanted) => game.journal.get(wanted).toObject(), id);
const stored = (gm: Tab, id: string) =>
  gm.evaluate((wanted) => ({ ...practiceTable.storedMatches(wanted)[0], readSteps: null }), id);
const uuidOf = (gm: Tab, name: string) => gm.evaluate((wanted) => game.scenes.active.tokens.getName(wanted).uuid, name);

async function quickMatches(gm: Tab, count: number) {
  const ids: string[] = [];
  while (ids.length < count) ids.push((await call(gm, "startQuickVines", { teams: [null, null] })).id);
  return ids;
}

/** The kinds of document, other than its own entry and cards, that hold a match's id. */
const marksOf = async (gm: Tab, id: string) =>
  (await worldOf(gm)).documents
    .filter(
      ({ type, source }) => !["JournalEntry", "ChatMessage"].includes(type) && JSON.stringify(source).includes(id),
    )
    .map(({ type }) => type);

/** A finished circle, with 2 gp of Brannoc's on a bet that the GM has yet to call. */
async function circleWithBet(gm: Tab) {
  await setTerms(gm, { realCoins: true });
  await setPurse(gm, "Brannoc", { gp: 4, sp: 12, cp: 7 });
  const tokens = await gm.evaluate(() => game.scenes.active.tokens.map(({ uuid }) => uuid).slice(0, 12));
  const { id } = await call(gm, "startScorpion", { tokens, scene: "Desert camp", innings: 9 });
  await call(gm, "send", id, "wagers.write", { text: "It rains", odds: "2 to 1" });
  const [proposition] = (await stored(gm, id)).sidelines.wagers.propositions;
  const on = { market: `free:${proposition.id}`, pick: "true" };
  await call(gm, "send", id, "wagers.bet", { bettor: await uuidOf(gm, "Brannoc"), stake: "2 gp", on, odds: [2, 1] });
  if ((await call(gm, "send", id, "match")).status === "playing") await call(gm, "send", id, "draw");
  return { id, market: on.market };
}

it.each(versions(14))("tidies an old match once its bets are settled, and keeps its record (V%i)", async (version) => {
  const gm = await (await openTable({ ...QUIET, version })).join();
  const { id, market } = await circleWithBet(gm);
  const quick = await quickMatches(gm, 6);
  const undoable = () => Promise.all([id, ...quick].map(async (each) => (await stored(gm, each)).steps.length > 0));
  expect(await undoable()).toEqual([true, false, true, true, true, true, true]);
  expect(await marksOf(gm, id)).toEqual(expect.arrayContaining(["Actor", "Scene"]));

  await call(gm, "send", id, "wagers.call", { market, verdict: "true" });
  const [before, { name, pages }] = [await stored(gm, id), await entryOf(gm, id)];
  await quickMatches(gm, 5);
  await gm.reload();
  const [after, entry] = [await stored(gm, id), await entryOf(gm, id)];
  expect(after).toMatchObject({ state: before.state, sidelines: before.sidelines, steps: [], outbox: [] });
  expect(entry).toMatchObject({ name, pages });
  expect(JSON.stringify(entry).length).toBeLessThan(9000);
  expect(await marksOf(gm, id)).toEqual([]);
  expect((await call(gm, "match", id)).status).toBe("over");
  await expect(call(gm, "send", id, "undo")).rejects.toThrow(/undo/i);
  expect(await purse(gm, "Brannoc")).toBe(START + 400);
  const assistant = await gm.table.join("assistant", { chat: true });
  await assistant.click("See the bets", assistant.page.locator(`#chat [data-message-id="${after.lastCard}"]`));
  expect(await board(assistant).innerText()).toContain("It rains");
  await run(gm, async (wanted) => void (await game.journal.get(wanted).delete()), id);
  expect(await purse(gm, "Brannoc")).toBe(START + 400);
});

it("does not count the self-check's matches among the latest five", async () => {
  const gm = await (await openTable(QUIET)).join();
  const [oldest] = await quickMatches(gm, 5);
  await run(gm, async (module) => void (await game.scenes.active.setFlag(module, "selfCheck", "{}")), MODULE);
  await call(gm, "send", (await call(gm, "startScorpion", { tokens: [], scene: "Desert camp" })).id, "abandon");
  expect((await stored(gm, oldest)).steps).toHaveLength(1);
  await quickMatches(gm, 1);
  expect((await stored(gm, oldest)).steps).toHaveLength(0);
});

it("adds the result and the date to the GM's name for an entry, and takes them off at an Undo", async () => {
  const gm = await (await openTable(QUIET)).join();
  const { id, report } = await call(gm, "startQuickVines", { teams: [{ name: "Herons" }, { name: "Lynxes" }] });
  const result = `: ${["Herons", "Lynxes"][report.winner]} won 2–${Math.min(...report.score)}`;
  const { name, folder } = await entryOf(gm, id);
  expect(name).toMatch(new RegExp(`^Herons against Lynxes${result}, \\w+ \\d+, \\d{4}$`));
  expect(folder).toBe("swvMatchRecords0");
  await call(gm, "send", id, "undo");
  expect((await entryOf(gm, id)).name).toBe("Herons against Lynxes");
  await run(gm, async (wanted) => void (await game.journal.get(wanted).update({ name: "The final" })), id);
  await call(gm, "send", id, "abandon");
  expect((await entryOf(gm, id)).name).toMatch(/^The final: abandoned, /);
});

it("plays again in an arena, unless it is in use, of another shape, or changed by the GM", async () => {
  const gm = await (await openTable(QUIET)).join();
  const start = (arena = "box") => call(gm, "startVines", { teams: [null, null], arena, halfRounds: 1 });
  const finished = async (arena?: string) =>
    (await call(gm, "send", (await start(arena)).id, "playOn", { until: "end" })).scene;
  const first = await finished();
  await gm.reload();
  expect(await finished()).toBe(first);
  expect(await gm.evaluate((id) => game.scenes.get(id).tokens.size, first)).toBe(12);
  const [forest, live, beside] = [await finished("forest"), (await start()).scene, await finished()];
  expect([live, new Set([first, forest, beside]).size]).toEqual([first, 3]);

  await run(gm, async (id) => void (await game.scenes.get(id).update({ name: "The Emperor's box" })), beside);
  await run(
    gm,
    async (id) => void (await game.scenes.get(id).createEmbeddedDocuments("Token", [{ name: "Spy" }])),
    forest,
  );
  expect(new Set([first, forest, beside, await finished(), await finished("forest")]).size).toBe(5);
  expect(
    await gm.evaluate((module) => game.scenes.filter((scene) => scene.getFlag(module, "asMade")).length, MODULE),
  ).toBe(5);
});
