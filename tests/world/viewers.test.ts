// What a player may know and do, through the interface and the API alike.
import { describe, expect, it } from "vitest";
import { firstCharge, seatedTable, sheetOf } from "../support/circle";
import { cardText, openDogfight, put } from "../support/dogfight";
import { call, changeToken, deleteToken, lineUpVines, setRollMode } from "../support/scripts";
import { openTable } from "../support/table";

const SECRET = -2;

const run = (tab, work, given?) => tab.evaluate(work, given).then(() => tab.table.idle());
const setPaused = (gm, paused) => run(gm, (paused) => void game.togglePause(paused), paused);
const uuidOf = async (tab, name) => (await tab.token(name)).uuid;
const circleOf = async (tab) => (await call(tab, "matches", { game: "scorpion" }))[0];
const skyOf = async (tab) => (await call(tab, "matches", { game: "aerial" }))[0];

async function circle() {
  const { table, gm, others } = await seatedTable({}, "player1", "player2");
  return { table, gm, player: others[0], other: others[1], id: (await circleOf(gm)).id };
}

describe("a player", () => {
  it("who views another scene is not told of the foes on one that has walls", async () => {
    const { gm, player } = await circle();
    const names = async () => (await circleOf(player)).state.circle.seats.map(({ name }) => name);
    await run(gm, async () => {
      await canvas.scene.update({ tokenVision: true });
      await canvas.scene.createEmbeddedDocuments("Wall", [{ c: [0, 0, 0, 100] }]);
      await Scene.create({ name: "Tavern", ownership: { default: 2 } });
    });
    expect(await names()).toEqual(expect.arrayContaining(["Brannoc", "Azrur", "Idir"]));

    await run(player, () => game.scenes.getName("Tavern").view().then(Boolean));
    await deleteToken(gm, await uuidOf(gm, "Idir"));
    expect(await names()).toContain("Brannoc");
    expect(`${await names()} ${await player.page.locator("#chat").innerText()}`).not.toMatch(/Azrur|Idir/);
  });

  it("reads through the API only the sheets that Foundry would open, and no hidden seat", async () => {
    const { gm, player, id } = await circle();
    const [azrur, idir] = [await uuidOf(gm, "Azrur"), await uuidOf(gm, "Idir")];
    const share = (level) =>
      run(gm, ([uuid, level]) => fromUuidSync(uuid).baseActor.update({ "ownership.default": level }).then(Boolean), [
        azrur,
        level,
      ]);
    await changeToken(gm, idir, { hidden: true });
    await share(1);
    expect(await call(player, "creature", azrur)).toMatchObject({ reason: "sheetNotShared" });
    expect(await call(player, "creature", "Idir")).toMatchObject({ reason: "noSuchActor" });
    expect(await call(player, "creature", "Brannoc")).toMatchObject({ hp: 17 });

    await run(player, () => void Hooks.on("sting-wing-vine.step", (step) => (globalThis.heard = step)));
    await gm.scriptDice(firstCharge(2, [20, 1, 2, 2]));
    const sent = await call(player, "send", id, "charge");
    expect(sent.question).toEqual({ key: "", who: await uuidOf(gm, "Sable"), purpose: "swing" });
    await call(gm, "send", id, "finish");
    for (const copy of [sent, await circleOf(player), await player.evaluate(() => globalThis.heard)]) {
      const seat = (name) => copy.state.circle.seats.find((seat) => seat.name === name);
      expect(JSON.stringify(copy)).not.toMatch(new RegExp(`Idir|${idir}`));
      expect(copy.state.circle.seats).toHaveLength(12);
      expect(["hp", "ac", "attack"].filter((key) => key in seat("Azrur"))).toEqual([]);
      expect([seat("Brannoc").ac, "hp" in seat("Sable")]).toEqual([15, true]);
    }
    expect(JSON.stringify(await circleOf(gm))).toContain("Idir");

    await share(2);
    expect((await call(player, "creature", azrur)).ac).toBe((await call(gm, "creature", azrur)).ac);
  });

  it("gets a match without its insides until its game has loaded", async () => {
    const table = await openTable({ canvas: false, chat: false });
    const [gm, player] = [await table.join(), await table.join("player1")];
    await run(player, () => {
      const { api } = game.modules.get("sting-wing-vine");
      Hooks.once("createJournalEntry", ({ id }) => (globalThis.early = api.match(id)));
    });
    await call(gm, "startScorpion", { tokens: [] });
    expect(await player.evaluate(() => globalThis.early)).toMatchObject({
      status: "playing",
      state: null,
      report: null,
    });
    expect((await circleOf(player)).state.circle.seats).toHaveLength(12);
  });

  it("is not told the name of a journal entry of the GM's", async () => {
    const table = await openTable({ canvas: false, chat: false });
    const [gm, player] = [await table.join(), await table.join("player1")];
    const entry = await gm.evaluate(async () => (await JournalEntry.create({ name: "The traitor" })).id);
    await table.idle();
    expect((await call(player, "match", entry)).message).not.toContain("traitor");
  });

  it.each([
    ["hit", 19],
    ["could turn", 12],
    ["fumble", 1],
  ])("is offered Luck on a blind roll, whatever it is: a %s", async (what, face) => {
    const { gm, player, other, id } = await circle();
    await setRollMode(player, "blind");
    await gm.scriptDice(firstCharge(1, [20, 1, face, 2]));
    await call(player, "send", id, "charge");
    const asked = await call(player, "answer", id);
    expect([asked.report, asked.question.purpose, asked.question.detail.shortfall]).toEqual([null, "luck", null]);
    expect((await circleOf(other)).question).toEqual({ key: "", who: asked.question.who, purpose: "" });

    const { luck } = await sheetOf(gm, "Brannoc");
    await call(player, "answer", id, { value: luck });
    const { check } = (await circleOf(gm)).report.events.find(({ type }) => type === "swung");
    expect([check.success, (await sheetOf(gm, "Brannoc")).luck]).toEqual([what !== "fumble", 0]);
  });

  it("is not told the name of a token that was deleted while hidden, even after a reload", async () => {
    const { gm, player, id } = await circle();
    const azrur = await uuidOf(gm, "Azrur");
    await changeToken(gm, azrur, { hidden: true });
    await gm.scriptDice(firstCharge(2, [20, 1, 2, 2]));
    await call(gm, "send", id, "charge");
    await deleteToken(gm, azrur);
    await player.reload();
    const told = async (tab) => `${await tab.cards.allInnerTexts()} ${JSON.stringify(await call(tab, "match", id))}`;
    expect(await told(gm)).toContain("Azrur");
    expect(await told(player)).not.toContain("Azrur");
  });

  it("is not told the name of a Secret token, or an NPC's HP", async () => {
    const { gm, player } = await openDogfight();
    const [aldith, wyvern] = [await uuidOf(gm, "Aldith"), await uuidOf(gm, "Wyvern")];
    await put(gm, "Wyvern", "Goldwing", [30, 0, (await gm.token("Goldwing")).elevation]);
    const hudText = async () => (await player.openHud("Aldith")).innerText();
    expect(await hudText()).toContain("Wyvern");

    await gm.scriptDice({ d20: [19, 19, 19] });
    const attack = await call(player, "attack", { attacker: aldith, target: wyvern, weapon: "Shortbow" });
    if (attack.question) await call(gm, "send", attack.id, "finish");
    const damage = async (tab) => (await skyOf(tab)).report.combat.events.find(({ type }) => type === "damage");
    expect(["hp" in (await damage(gm)), "hp" in (await damage(player))]).toEqual([true, false]);

    await changeToken(gm, wyvern, { disposition: SECRET });
    const { weapons } = await call(gm, "creature", aldith);
    const refused = await call(player, "send", attack.id, "act", {
      type: "attack",
      attacker: aldith,
      target: wyvern,
      weapon: weapons[0].id,
    });
    expect(refused.reason).toBe("fighterGone");
    const told = [await player.hud.innerText(), await cardText(player), JSON.stringify(await skyOf(player))];
    expect(told.filter((text) => text.includes("Wyvern"))).toEqual([]);
    expect(await cardText(gm)).toContain("Wyvern");
  });

  it("can bet on quick play while the GM rolls in private", async () => {
    const table = await openTable({ canvas: false });
    const [gm, player] = [await table.join(), await table.join("player1")];
    await setRollMode(gm, "gm");
    const { id } = await call(gm, "startQuickVines");
    await call(gm, "send", id, "undo");
    await call(gm, "send", id, "half");
    expect((await call(player, "match", id)).report).toBeNull();
    await player.click("Place a bet", player.page.locator(".swv-match"));
    expect(await player.page.locator(".swv-window").count()).toBe(2);
  });

  it("cannot fly, mount or dismount while the game is paused or the token is locked", async () => {
    const { gm, player } = await openDogfight();
    const [who, mount] = [await uuidOf(gm, "Aldith"), await uuidOf(gm, "Goldwing")];
    const { elevation } = await gm.token("Goldwing");
    const { id } = await skyOf(gm);
    const reasons = async () => [
      (await call(player, "send", id, "shift", { who, rise: 10 })).reason,
      (await call(player, "send", id, "dismount", { who })).reason,
      (await call(player, "send", id, "mount", { who, mount })).reason,
    ];
    const climb = (await player.openHud("Aldith")).getByRole("button", { name: "Climb" });
    await setPaused(gm, true);
    expect(await reasons()).toEqual(["gamePaused", "gamePaused", "gamePaused"]);
    expect(await climb.getAttribute("aria-disabled")).toBe("true");
    await setPaused(gm, false);
    await changeToken(gm, who, { locked: true });
    expect(await reasons()).toEqual(["tokenLocked", "tokenLocked", "tokenLocked"]);
    expect((await gm.token("Goldwing")).elevation).toBe(elevation);

    await changeToken(gm, who, { locked: false });
    await player.click(climb);
    expect((await gm.token("Aldith")).elevation).toBeGreaterThan(elevation);
    await call(gm, "send", id, "undo");
    expect([(await gm.token("Goldwing")).elevation, (await gm.token("Aldith")).elevation]).toEqual([
      elevation,
      elevation,
    ]);
  });

  it("cannot leap or play on while the game is paused, or leap with a locked token", async () => {
    const table = await openTable({ scene: "vines", system: "exaltedthird" });
    const [gm, player] = [await table.join(), await table.join("player1")];
    const { id } = await lineUpVines(gm);
    const { state } = await call(gm, "send", id, "playOn");
    const { slot, at, id: uuid } = state.match.players.find(({ name }) => name === "Ilsabet");
    const move = async (move) => (await call(player, "send", id, "move", { player: slot, move })).reason;
    const leap = { type: "leap", to: { ...at, x: at.x + 2 } };
    await setPaused(gm, true);
    expect([await move(leap), (await call(player, "send", id, "playOn")).reason]).toEqual(["gamePaused", "gamePaused"]);
    await setPaused(gm, false);
    await changeToken(gm, uuid, { locked: true });
    expect(await move(leap)).toBe("tokenLocked");
    expect(await move({ type: "shoot" })).not.toBe("tokenLocked");
  });
});

it("lets every GM read and undo a step, whatever the roll mode and whoever chose it", async () => {
  const { table, gm, others } = await seatedTable({}, "player1", "assistant");
  const [player, assistant] = others;
  const { id } = await circleOf(gm);
  for (const sender of [player, gm, assistant]) {
    for (const mode of ["self", "gm", "blind"] as const) {
      await setRollMode(sender, mode);
      await gm.scriptDice(firstCharge(2, [20, 1, 2, 2]));
      await call(sender, "send", id, "charge");
      for (const tab of [gm, assistant]) expect(await cardText(tab)).toContain("Azrur");
      await assistant.click("Undo", assistant.cards.last());
      await table.idle();
      expect((await circleOf(gm)).steps).toBe(1);
    }
  }
});
