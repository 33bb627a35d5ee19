import { expect, it } from "vitest";
import { firstCharge, seatedTable, sheetOf, storedMatch } from "../support/circle";
import { call, deleteToken, veto } from "../support/scripts";
import { eventually, openTable } from "../support/table";

const AZRUR_STUNG = firstCharge(2, [1, 20, 19, 19, 19]);
const hpOf = async (tab, name) => (await sheetOf(tab, name)).hp;

it("loses neither a changed step nor a card to failed writes, and asks about a sheet that is turned down", async () => {
  const { table, gm } = await seatedTable({ version: 14 });
  table.allowErrors(/failed this write on purpose/);
  const { id } = await storedMatch(gm);
  await gm.scriptDice(AZRUR_STUNG);
  const { report } = await call(gm, "send", id, "charge");

  // An edit is two writes of the match, with a record of delivery between them. The second fails, and the GM reloads at once.
  const { key } = report.events.find(({ type }) => type === "stingTried").check.roll;
  await gm.setFaults({ failNext: { type: "JournalEntry", after: 2 } });
  await call(gm, "send", id, "edit", { key, faces: [2] });
  await gm.reload();
  await eventually(() => gm.cards.last().innerText()).toMatch(/Azrur and misses/);
  expect([(await storedMatch(gm)).stepCount, await hpOf(gm, "Azrur")]).toEqual([2, 9]);

  await gm.evaluate(() => {
    const { create } = ChatMessage;
    let failures = 3;
    ChatMessage.create = (...given) =>
      failures-- > 0 ? Promise.reject(new Error("failed this write on purpose")) : create.apply(ChatMessage, given);
  });
  for (let charges = 0; charges < 2; charges++) {
    await gm.scriptDice({ d12: [2], d20: [20, 1, 2, 2, 2, 2] });
    await call(gm, "send", id, "charge");
  }
  const stepIds = (await storedMatch(gm)).steps.map(({ id }) => id);
  // After a reload the collection is in the order of its random ids.
  const inLogOrder = () => game.messages.contents.sort((a, b) => a.timestamp - b.timestamp).map(({ id }) => id);
  await eventually(() => gm.evaluate(inLogOrder)).toEqual(stepIds);

  await gm.notifications();
  const relent = await veto(gm, "preUpdateActor");
  await gm.scriptDice({ d12: [2], d20: [1, 20, 19, 19, 19] });
  await call(gm, "send", id, "charge");
  expect(await gm.notifications()).toEqual([expect.stringContaining("the change to Azrur was turned down")]);
  await relent();
  await eventually(() => hpOf(gm, "Azrur")).toBe(8);
});

it("plays each request once when the last referee's write arrives after the hand-over", async () => {
  const table = await openTable({ version: 13, canvas: false });
  const [gm, assistant] = [await table.join(), await table.join("assistant")];
  const tokens = await Promise.all(["Brannoc", "Azrur"].map(async (name) => (await gm.token(name)).uuid));
  const { id } = await call(gm, "startScorpion", { tokens, scene: `Scene.${tokens[0].split(".")[1]}` });
  const held = await gm.page.evaluateHandle((id) => {
    const [entry, begun, gate] = [game.journal.get(id), Promise.withResolvers(), Promise.withResolvers()];
    const { update } = entry;
    entry.update = (...given) => {
      begun.resolve();
      return gate.promise.then(() => update.apply(entry, given));
    };
    const done = game.modules.get("sting-wing-vine").api.send(id, "wagers.write", { text: "Late", odds: "2/1" });
    return { begun: begun.promise, release: () => (gate.resolve(), done.then(Boolean)) };
  }, id);
  await held.evaluate(({ begun }) => begun);
  await assistant.click("Match window", assistant.cards.last());
  await assistant.click("Referee here");
  await call(assistant, "send", id, "wagers.write", { text: "Newer", odds: "2/1" });

  await held.evaluate(({ release }) => release());
  const texts = async () => (await storedMatch(gm)).sidelines.wagers.propositions.map(({ text }) => text).sort();
  await eventually(texts).toEqual(["Late", "Newer"]);
});

it("puts a sheet right when the last referee's write to it arrives after a further step", async () => {
  const { gm, others } = await seatedTable({ version: 13 }, "assistant");
  const [assistant] = others;
  const { id } = await storedMatch(gm);
  await gm.scriptDice(AZRUR_STUNG);
  const held = await gm.page.evaluateHandle(
    ({ id, uuid }) => {
      const [actor, begun, gate] = [fromUuidSync(uuid).actor, Promise.withResolvers(), Promise.withResolvers()];
      const { update } = actor;
      const written = Promise.withResolvers();
      // The write is worked out against the sheet as it is now, and is then slow to reach the server.
      actor.update = (changes, options) => {
        begun.resolve();
        written.resolve(gate.promise.then(() => update.call(actor, changes, options)));
        return written.promise;
      };
      game.modules.get("sting-wing-vine").api.send(id, "charge").catch(Boolean);
      return { begun: begun.promise, release: () => (gate.resolve(), written.promise.then(Boolean)) };
    },
    { id, uuid: (await gm.token("Azrur")).uuid },
  );
  await held.evaluate(({ begun }) => begun);
  await assistant.click("Match window", assistant.cards.last());
  await assistant.click("Referee here");
  await eventually(() => hpOf(assistant, "Azrur")).toBe(8);
  await call(assistant, "send", id, "undo");
  expect(await hpOf(assistant, "Azrur")).toBe(9);

  expect(await held.evaluate(({ release }) => release())).toBe(true);
  await eventually(() => hpOf(gm, "Azrur")).toBe(9);
});

it("does not carry out a request that the last referee refused, when it reaches the new one late", async () => {
  const { table, gm, others } = await seatedTable({}, "assistant", "player1");
  const [assistant, player] = others;
  const { id } = await storedMatch(gm);
  table.allowErrors(/failed this write on purpose/);
  await assistant.click("Match window", assistant.cards.last());
  await assistant.evaluate(() => {
    globalThis.heard = [];
    game.socket.on("module.sting-wing-vine", (message) => heard.push(message.type));
  });
  await assistant.setFaults({ socketDelay: 1500 });
  await gm.evaluate(() => void (practiceTable.faults.failNext = { type: "JournalEntry" }));
  const refused = await player.evaluate(
    (id) =>
      game.modules
        .get("sting-wing-vine")
        .api.send(id, "charge")
        .catch(({ reason }) => reason),
    id,
  );
  await assistant.click("Referee here");
  await eventually(() => assistant.evaluate(() => heard)).toContain("reply");
  // This command joins the queue behind the late request.
  await call(assistant, "send", id, "wagers.collect");
  expect([refused, (await storedMatch(gm)).stepCount]).toEqual(["fault", 1]);
});

it("mints a payout's coins once, though they are spent and the GM reloads", async () => {
  const table = await openTable({ system: "pf2e", canvas: false });
  const gm = await table.join();
  await gm.evaluate(() => game.settings.set("sting-wing-vine", "realCoins", true));
  const tokens = await Promise.all(["Brannoc", "Azrur"].map(async (name) => (await gm.token(name)).uuid));
  const { id } = await call(gm, "startScorpion", { tokens, scene: `Scene.${tokens[0].split(".")[1]}` });
  const spendAll = () =>
    gm.evaluate(async () => {
      const actor = game.actors.getName("Brannoc");
      const coins = actor.items.filter(({ type }) => type === "treasure").map(({ id }) => id);
      return (await actor.deleteEmbeddedDocuments("Item", coins)).length;
    });
  await call(gm, "send", id, "wagers.write", { text: "It rains", odds: "2/1" });
  await call(gm, "send", id, "wagers.bet", {
    bettor: tokens[0],
    stake: "1 gp",
    on: { market: "free:1", pick: "true" },
    odds: [2, 1],
  });
  await spendAll();
  await call(gm, "send", id, "abandon");
  expect(await spendAll()).toBe(1);
  await gm.reload();
  // This command joins the queue behind all that the new referee has to finish.
  expect((await call(gm, "send", id, "charge")).reason).toBe("matchOver");
  expect(await spendAll()).toBe(0);
});

it("blows the wind after a failed write, and sets down a rider whose mount went with no referee", async () => {
  const table = await openTable({ version: 13, scene: "aerial" });
  table.allowErrors(/failed this write on purpose/);
  let gm = await table.join();
  const { id } = await call(gm, "startAerial");
  await call(gm, "send", id, "climate", { weather: [{ floor: 0, direction: 180, speed: 10, gust: 0 }] });
  await gm.setFaults({ failNext: { type: "JournalEntry", after: 1 } });
  expect((await call(gm, "send", id, "fly", { shown: [], now: true })).reason).toBeUndefined();
  await gm.reload();
  await eventually(() => gm.cards.last().innerText()).toContain("Wyvern drifts 10 ft south");

  await gm.close();
  gm = await table.join("gm", { module: false });
  await deleteToken(gm, (await gm.token("Goldwing")).uuid);
  await gm.close();
  gm = await table.join();
  await eventually(async () => (await gm.token("Aldith")).elevation).toBe(0);
});
