// Whatever the GM does to actors, journal entries and scenes, nothing that a match did happens a second time.
import { expect, it } from "vitest";
import { circleWithPurses, purse, START } from "../support/betting";
import { firstCharge, seatedTable, sheetOf, storedMatch } from "../support/circle";
import { eventually, openTable, pause, versions } from "../support/table";
import { call, worldOf } from "../support/world";

const MODULE = "sting-wing-vine";

/** A circle in which Brannoc has staked 2 gp, as the last thing that happened. */
async function withStake(options = {}) {
  const { table, gm } = await circleWithPurses(options);
  const exported = await gm.evaluate(() => game.actors.getName("Brannoc").toObject());
  const { id } = await storedMatch(gm);
  await call(gm, "send", id, "wagers.write", { text: "It rains", odds: "2 to 1" });
  const { propositions } = (await storedMatch(gm)).sidelines.wagers;
  const on = { market: `free:${propositions[0].id}`, pick: "true" };
  await call(gm, "send", id, "wagers.bet", {
    bettor: (await gm.token("Brannoc")).uuid,
    stake: "2 gp",
    on,
    odds: [2, 1],
  });
  expect(await purse(gm, "Brannoc")).toBe(START - 200);
  return { table, gm, id, exported };
}

const run = (tab, work, given?) => tab.evaluate(work, given).then(() => tab.table.idle());
const setDefaultOwnership = (gm, id, level) =>
  run(gm, async ([id, level]) => void (await game.journal.get(id).update({ ownership: { default: level } })), [
    id,
    level,
  ]);
const tokenCount = (tab) => tab.evaluate(() => game.scenes.active.tokens.size);

it.each(versions(14))(
  "takes no stake again from an actor that is replaced by an earlier export (V%i)",
  async (version) => {
    const { gm, exported } = await withStake({ version });
    await run(
      gm,
      async (data) => {
        await game.actors.get(data._id).delete();
        await Actor.create(data, { keepId: true });
      },
      exported,
    );
    await gm.reload();
    expect(await purse(gm, "Brannoc")).toBe(START);
  },
);

it.each([
  ["duplicated", { module: true }],
  ["duplicated while the module is off", { module: false }],
])("keeps a match that is %s as a record, which does nothing even as it is deleted", async (_how, switches) => {
  const { table, gm, id } = await withStake();
  const tokens = await tokenCount(gm);
  const copier = await table.join("assistant", switches);
  const copy = await copier.evaluate(async (id) => (await JournalEntry.create(game.journal.get(id).toObject())).id, id);
  await gm.reload();
  expect((await call(gm, "matches", { game: "scorpion" })).map((match) => match.id)).toEqual([id]);
  await expect(call(gm, "send", copy, "charge")).rejects.toThrow(/only a record/);
  await run(gm, async (copy) => void (await game.journal.get(copy).delete()), copy);
  expect([await purse(gm, "Brannoc"), await tokenCount(gm)]).toEqual([START - 200, tokens]);
});

it("does not revive a deleted match that is imported under its old id", async () => {
  const { gm, id } = await withStake();
  const exported = await gm.evaluate((id) => game.journal.get(id).toObject(), id);
  await run(gm, async (id) => void (await game.journal.get(id).delete()), id);
  await run(gm, async (data) => void (await JournalEntry.create(data, { keepId: true })), exported);
  await gm.reload();
  expect([await call(gm, "matches", { game: "scorpion" }), await purse(gm, "Brannoc")]).toEqual([[], START]);
});

it("puts a match back when an earlier export is imported over it", async () => {
  const { gm, id } = await withStake();
  const { flags } = await gm.evaluate((id) => game.journal.get(id).toObject(), id);
  const abandoned = await call(gm, "send", id, "abandon");
  await gm.notifications();
  await run(gm, async ([id, flags]) => void (await game.journal.get(id).update({ flags })), [id, flags]);
  expect(await gm.notifications()).toEqual([expect.stringContaining("put back")]);
  await gm.reload();
  expect([await call(gm, "match", id), await purse(gm, "Brannoc")]).toEqual([abandoned, START]);
});

it.each(["at once", "at the next start"])(
  "abandons the match of a deleted scene %s, and gives the stakes back",
  async (when) => {
    const { table, gm, id } = await withStake();
    const deleter = when === "at once" ? gm : await gm.close().then(() => table.join("gm", { module: false }));
    await run(deleter, async () => void (await game.scenes.active.delete()));
    const referee = when === "at once" ? gm : await table.join();
    await eventually(async () => (await call(referee, "match", id)).status).toBe("abandoned");
    expect(await purse(referee, "Brannoc")).toBe(START);
    expect((await referee.notifications()).join()).toContain("scene has been deleted");
    const left = await referee.evaluate((id) => JSON.stringify(game.journal.get(id).toObject()).length, id);
    expect(left).toBeLessThan(15_000);
  },
);

it("tells the GM why a match that players own cannot be played, and plays on once they do not", async () => {
  const { table, gm } = await seatedTable();
  table.allowErrors(/ownership/);
  const { id } = await storedMatch(gm);
  await setDefaultOwnership(gm, id, 3);
  expect(await gm.notifications()).toEqual([expect.stringContaining("Take away the players' ownership")]);
  await setDefaultOwnership(gm, id, 0);
  expect((await call(gm, "send", id, "charge")).id).toBe(id);
});

it("neither refuses what it has done nor opens a second sky while players own a match's entry", async () => {
  const table = await openTable({ scene: "aerial", chat: false });
  const gm = await table.join();
  table.allowErrors(/ownership/);
  const sent = await gm.page.evaluateHandle(() => {
    const [messages, { emit }] = [[], game.socket];
    game.socket.emit = (channel, message) => (messages.push(message), emit(channel, message));
    return messages;
  });
  await gm.tool("swv-aerial");
  await gm.click("Begin rounds");
  const { id } = await storedMatch(gm);
  const { request } = await sent.evaluate((messages) => messages.findLast(({ type }) => type === "request"));
  await setDefaultOwnership(gm, id, 3);

  // A new referee has no memory of the first reply.
  await gm.reload();
  const other = await table.join("assistant");
  const replyTo = (request) =>
    other.evaluate((request) => {
      const { promise, resolve } = Promise.withResolvers();
      game.socket.on("module.sting-wing-vine", ({ id, reply }) => reply && id === request.id && resolve(reply));
      game.socket.emit("module.sting-wing-vine", { type: "request", request, unanswered: 0 });
      return promise;
    }, request);
  expect(await replyTo(request)).toEqual({ match: id });
  expect(await replyTo({ ...request, id: "anotherRequest00", match: null })).toMatchObject({ reason: "matchNotKept" });
});

it("says nothing when the chat is cleared under a card that it is taking away", async () => {
  const { gm } = await seatedTable();
  const { id } = await storedMatch(gm);
  await call(gm, "send", id, "charge");
  await gm.evaluate(() => {
    const card = game.messages.contents.at(-1);
    card.delete = async () => {
      await ChatMessage.deleteDocuments([], { deleteAll: true });
      return ChatMessage.deleteDocuments([card.id]);
    };
  });
  await call(gm, "send", id, "undo");
  expect(await gm.notifications()).toEqual([]);
});

it("abandons a match whose scene was deleted while players owned its entry, once they do not", async () => {
  const { table, gm, id } = await withStake({ chat: false });
  table.allowErrors(/ownership/);
  await setDefaultOwnership(gm, id, 3);
  await run(gm, async () => void (await game.scenes.active.delete()));
  await setDefaultOwnership(gm, id, 0);
  expect([(await call(gm, "match", id)).status, await purse(gm, "Brannoc")]).toEqual(["abandoned", START]);
});

it("lets the GM read and undo a player's self roll", async () => {
  const { gm, others } = await seatedTable({ system: "dcc" }, "player1");
  const [player] = others;
  const before = await sheetOf(gm, "Brannoc");
  await run(player, () =>
    game.settings.set(
      "core",
      game.release.generation >= 14 ? "messageMode" : "rollMode",
      game.release.generation >= 14 ? "self" : "selfroll",
    ),
  );
  await gm.scriptDice(firstCharge(1, [1, 20, 19, 20]));
  await player.click("Light the scorpion", player.cards.last());
  await gm.click("Play it out", gm.cards.last());
  expect(await gm.cards.last().innerText()).toContain("Brannoc is stung");
  await gm.click("Undo", gm.cards.last());
  expect(await sheetOf(gm, "Brannoc")).toEqual(before);
});

it("says that an unanswered request is still pending, and then that it went through", async () => {
  const { gm, others } = await seatedTable({}, "player1");
  const [player] = others;
  await gm.setFaults({ socketDelay: 14_000 });
  const { id } = await storedMatch(gm);
  const refusal = await player.evaluate(
    (id) =>
      game.modules
        .get("sting-wing-vine")
        .api.send(id, "charge")
        .catch(({ message }) => message),
    id,
  );
  expect(refusal).toContain("still pending");
  await pause(20_000);
  expect(await player.notifications()).toEqual([expect.stringContaining("has been carried out")]);
});

it.each(versions(13))("clears away the parts of its text that it no longer uses (V%i)", async (version) => {
  const { gm } = await seatedTable({ version });
  const { id } = await storedMatch(gm);
  const size = async () =>
    JSON.stringify((await worldOf(gm)).documents.find(({ source }) => source._id === id).source.flags[MODULE]).length;
  for (let round = 0; round < 6; round++) for (const command of ["inning", "undo"]) await call(gm, "send", id, command);
  // The twelve writes come to about 40 kB.
  expect(await size()).toBeLessThan(20_000);
});

it.each([1, 3])("draws its cards though a template fails to arrive %i times", async (failures) => {
  const table = await openTable({ canvas: false });
  const gm = await table.join();
  // With a sky or a raised token, the templates would be fetched at the start.
  await run(
    gm,
    async () => void (await Promise.all(game.scenes.filter(({ active }) => !active).map((scene) => scene.delete()))),
  );
  await run(gm, async () => void (await Promise.all(game.journal.map((entry) => entry.delete()))));
  await gm.reload();
  await gm.evaluate((left) => {
    const { fetch } = globalThis;
    globalThis.fetch = (address) =>
      String(address).endsWith("ui/line.hbs") && left-- > 0 ? Promise.reject(new Error("offline")) : fetch(address);
  }, failures);
  const start = () => call(gm, "startScorpion", { scene: "Desert camp", teams: [{ players: ["Pim"] }, {}] });
  if (failures > 1) await expect(start()).rejects.toThrow(/could not be fetched/);
  await start();
  expect(await gm.cards.last().innerText()).toContain("scorpions in the sack");
});
