import { describe, expect, it } from "vitest";
import { firstCharge, seatedTable, sheetOf, storedMatch } from "../support/circle";
import { setRollMode, veto } from "../support/scripts";
import { eventually, versions } from "../support/table";

/** Azrur, an unlinked NPC, is stung, saves and hits back: one step, with one effect. */
const AZRUR_STUNG = firstCharge(2, [1, 20, 19, 19, 19]);
/** Waits for Brannoc's swing. */
const AT_BRANNOC = firstCharge(1, [20, 1, 19]);

/** Sends a request as the interface would, with any part replaced, and gives the referee's reply. */
async function request(tab, fields) {
  const { id, revision, steps } = await storedMatch(tab);
  const usual = { game: "scorpion", match: id, scene: null, revision, step: steps.at(-1).id, rollMode: "public" };
  return tab.evaluate(
    (request) =>
      new Promise((resolve) => {
        request.id ??= foundry.utils.randomID();
        game.socket.on("module.sting-wing-vine", ({ id, reply }) => id === request.id && reply && resolve(reply));
        game.socket.emit("module.sting-wing-vine", { type: "request", request, unanswered: 0 });
      }),
    { ...usual, ...fields },
  );
}
const hpOf = async (tab, name) => (await sheetOf(tab, name)).hp;
const steps = async (tab) => (await storedMatch(tab)).stepCount;

describe.each(versions(14))("on V%i", (version) => {
  it("applies a step once with two GMs, a second tab, repeated messages and a double click", async () => {
    const { table, gm, others } = await seatedTable({ version }, "assistant", "player1");
    const [assistant, player] = others;
    const newest = await table.join();
    for (const tab of [gm, assistant, newest]) await tab.setFaults({ socketRepeat: true });
    await newest.scriptDice(AZRUR_STUNG);
    await gm.writes();
    await newest.writes();
    await player.cards.last().getByRole("button", { name: "Light the scorpion" }).dblclick();
    await eventually(() => steps(player)).toBe(2);
    await table.idle();
    expect([await steps(player), await hpOf(player, "Azrur"), await player.cards.count()]).toEqual([2, 8, 2]);
    expect([await gm.writes(), await assistant.writes()]).toEqual([[], []]);
    // The match, its card, the sheet, and the record that the sheet has been written.
    expect(await newest.writes()).toHaveLength(4);

    await gm.click("Referee here");
    await gm.scriptDice({ d12: [2], d20: [20, 1, 19] });
    const [first, second] = await Promise.all([player, assistant].map((tab) => request(tab, { command: "charge" })));
    expect([first.reason, second.reason].sort()).toEqual(["stale", undefined]);
    expect([await steps(player), await newest.writes()]).toEqual([3, []]);
  });

  it("refuses the wrong player, stale cards and malformed commands, each with its reason", async () => {
    const { gm, others } = await seatedTable({ version }, "player1", "player2");
    const [owner, other] = others;
    await gm.scriptDice(AT_BRANNOC);
    await gm.click("Light the scorpion");
    const { question, revision } = await storedMatch(gm);
    const answer = { command: "answer", payload: { key: question.key } };
    expect(await other.cards.last().innerText()).toContain("Waiting for Brannoc.");

    for (const [tab, fields, reason] of [
      [other, answer, "notYours"],
      [other, { command: "charge" }, "busy"],
      [other, { command: "undo" }, "gmOnly"],
      [other, { command: "match" }, "gmOnly"],
      [other, { command: "open", match: null }, "gmOnly"],
      [other, { command: "constructor" }, "unknownCommand"],
      [other, { command: 7 }, "badCommand"],
      [other, { command: "charge", match: "0000000000000000" }, "matchGone"],
      [owner, { ...answer, payload: { key: question.key, faces: [20, 3] } }, "gmOnly"],
      [owner, { ...answer, payload: { key: question.key, modifier: 1e6 } }, "badModifier"],
      [owner, { ...answer, payload: "swing" }, "badCommand"],
      [owner, { ...answer, step: "0000000000000000" }, "stale"],
    ]) {
      expect((await request(tab, fields)).reason, JSON.stringify(fields)).toBe(reason);
    }
    expect((await storedMatch(gm)).revision).toBe(revision);

    const once = { ...answer, id: "aaaaaaaaaaaaaaaa" };
    const reply = await request(owner, once);
    await gm.reload();
    expect(await request(owner, once)).toEqual(reply);
    expect((await request(owner, answer)).reason).toBe("alreadyAnswered");
    expect((await storedMatch(gm)).revision).toBe(revision + 1);
  });

  it("plays on while the GM looks at another scene, passes to another GM, and says when none is online", async () => {
    const { table, gm, others } = await seatedTable({ version }, "player1");
    const [player] = others;
    await gm.evaluate(async () => (await Scene.create({ name: "Elsewhere" })).view());
    await gm.scriptDice(AT_BRANNOC);
    await player.click("Light the scorpion");
    await gm.close();
    await player.click("Swing");
    expect(await player.notifications()).toEqual(["No GM is online, so nothing was done."]);

    const assistant = await table.join("assistant");
    await assistant.scriptDice({ d20: [19] });
    await player.click("Swing");
    await eventually(() => player.cards.last().innerText()).toContain("A Single for Brannoc");
  });

  it("loses and doubles nothing when a write fails", async () => {
    const { table, gm } = await seatedTable({ version });
    table.allowErrors(/failed this write on purpose/);
    await gm.setFaults({ failNext: { type: "JournalEntry" } });
    await gm.click("Light the scorpion");
    expect([await steps(gm), await gm.cards.count()]).toEqual([1, 1]);
    expect(await gm.notifications()).toEqual([expect.stringContaining("failed this write")]);

    await gm.scriptDice(AZRUR_STUNG);
    await veto(gm, "preUpdateActor");
    await gm.click("Light the scorpion");
    expect([await steps(gm), await hpOf(gm, "Azrur")]).toEqual([2, 9]);
    await gm.reload();
    await eventually(() => hpOf(gm, "Azrur")).toBe(8);
    await gm.reload();

    await gm.scriptDice({ d12: [2], d20: [1, 20, 19, 19, 19] });
    await gm.setFaults({ failNext: { type: "ChatMessage" } });
    await gm.click("Next charge");
    await eventually(() => hpOf(gm, "Azrur")).toBe(7);
    await gm.scriptDice({ d12: [2], d20: [20, 1, 19] });
    await gm.click("Next charge", gm.page.locator(".swv-match"));
    await table.idle();
    expect([await gm.cards.count(), await hpOf(gm, "Azrur")]).toEqual([4, 7]);
  });

  it("keeps a blind roll from its roller and a hidden token from everyone", async () => {
    const { gm, others } = await seatedTable({ version }, "player1");
    const [player] = others;
    await gm.evaluate(() => canvas.scene.tokens.getName("Damya").update({ hidden: true }));
    await gm.scriptDice(firstCharge(4, [20, 1, 19]));
    await gm.click("Light the scorpion");
    expect(await gm.cards.last().innerText()).toContain("A Single for Damya");
    expect(await player.page.locator("body").innerHTML()).not.toContain("Damya");

    await gm.scriptDice({ d12: [1], d20: [20, 1, 19] });
    await gm.click("Next charge");
    await setRollMode(player, "blind");
    await player.click("Swing");
    expect(await gm.cards.last().innerText()).toContain("Brannoc swings and hits");
    expect(await player.cards.last().innerHTML()).not.toMatch(/swings and|swv-die/);
  });
});

it("takes over when the referee's tab closes and another of the same GM stays", async () => {
  const { table, gm } = await seatedTable();
  await (await table.join()).close();
  await gm.click("Light the scorpion");
  await eventually(() => steps(gm)).toBe(2);
});

it("shows no result on card, window or sheet until the 3D dice land, and goes on if they never do", async () => {
  const { table, gm } = await seatedTable({ dice3d: true });
  const land = await gm.holdDice();
  await gm.scriptDice(AZRUR_STUNG);
  await gm.cards.last().getByRole("button", { name: "Light the scorpion" }).click();
  await eventually(() => gm.cards.count()).toBe(2);
  const seen = await gm.evaluate(() => document.body.textContent);
  expect([await hpOf(gm, "Azrur"), /stung|Single|of 24 HP/.test(seen)]).toEqual([9, false]);
  await land();
  await eventually(() => hpOf(gm, "Azrur")).toBe(8);
  expect(await gm.cards.last().innerText()).toContain("A Single for Azrur");

  const mute = await table.join("gm", { dice3d: "mute" });
  await mute.scriptDice({ d12: [2], d20: [1, 20, 19, 19, 19] });
  await mute.click("Next charge");
  await eventually(() => hpOf(mute, "Azrur")).toBe(7);
  expect(await mute.cards.last().innerText()).toContain("A Single for Azrur");
});

it("finishes the charge and plays on when the token that it waits for is deleted", async () => {
  const { gm, others } = await seatedTable({}, "player1");
  const [player] = others;
  await gm.scriptDice(AT_BRANNOC);
  await gm.click("Light the scorpion");
  await player.openHud("Brannoc");
  await gm.select("Brannoc");
  await gm.press("Delete");
  expect(await player.cards.last().innerText()).toContain("Brannoc has left the circle.");
  expect(await player.page.locator(".swv-palette:visible").count()).toBe(0);
  await gm.click("Play the match");
  expect((await storedMatch(gm)).state.circle.phase).not.toBe("playing");
});

it("reports a damaged or newer match, and leaves it untouched", async () => {
  const { table, gm } = await seatedTable();
  table.allowErrors(/left as it is/);
  const match = await storedMatch(gm);
  const { id } = match;
  for (const [text, message] of [
    [JSON.stringify({ ...match, format: 99 }), "saved by a newer version"],
    [JSON.stringify({ ...match, state: { ...match.state, radius: "wide" } }), "damaged (at state.radius)"],
  ]) {
    await gm.evaluate(([id, text]) => game.journal.get(id).setFlag("sting-wing-vine", "match", text), [id, text]);
    await gm.reload();
    expect(await gm.notifications()).toEqual([expect.stringContaining(message)]);
    expect(await gm.evaluate((id) => game.journal.get(id).getFlag("sting-wing-vine", "match"), id)).toBe(text);
    expect(await gm.cards.last().innerText()).toContain("The circle is formed");
  }
});

it("sends only the step that has changed, and reports a damaged one", async () => {
  const { table, gm } = await seatedTable();
  const { id } = await storedMatch(gm);
  await gm.evaluate(() => {
    globalThis.slots = [];
    Hooks.on("preUpdateJournalEntry", (_, { flags }) => {
      const { history } = flags["sting-wing-vine"];
      if (history) slots.push(Object.keys(history));
    });
  });
  await gm.scriptDice(AT_BRANNOC);
  await gm.click("Light the scorpion");
  await gm.click("Play it out");
  await gm.click("Undo");
  expect(await gm.evaluate(() => globalThis.slots)).toEqual([["1"], ["1"], ["1"]]);

  table.allowErrors(/left as it is/);
  await gm.evaluate((id) => game.journal.get(id).setFlag("sting-wing-vine", "history.0", "{"), id);
  await gm.reload();
  expect(await gm.notifications()).toEqual([expect.stringContaining("damaged")]);
  expect(await gm.evaluate((id) => game.journal.get(id).getFlag("sting-wing-vine", "history.0"), id)).toBe("{");
});
