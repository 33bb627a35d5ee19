import { describe, expect, it } from "vitest";
import type { Answer } from "../../module/rules/steps/replay";
import { DCC_HP } from "../support/attacking";
import { firstCharge, seatedTable, sheetOf, storedMatch } from "../support/circle";
import { cardText, changeActor, openDogfight, put, sheetValue } from "../support/dogfight";
import { call, changeToken, deleteToken } from "../support/scripts";
import { openTable, type Tab } from "../support/table";

const LUCK = "system.abilities.lck.value";
const board = (tab: Tab) => tab.page.locator(".swv-match");
const send = async (tab: Tab, command: string, payload?: object) =>
  call(tab, "send", (await storedMatch(tab)).id, command, payload);
const answer = async (tab: Tab, given: object = {}) => call(tab, "answer", (await storedMatch(tab)).id, given);
const question = async (tab: Tab) => (await storedMatch(tab)).question;

/** Changes the latest step's first answer whose key has this text in it. */
async function edit(gm: Tab, part: string, given: object) {
  const { answers } = (await storedMatch(gm)).steps.at(-1).script;
  const key = Object.keys(answers).find((key) => key.includes(part));
  expect((await send(gm, "edit", { key, ...given })).reason).toBeUndefined();
}

const actorValue = (tab: Tab, name: string, path: string) =>
  tab.evaluate(([name, path]) => foundry.utils.getProperty(game.actors.getName(name), path), [name, path]);

describe("in the circle", () => {
  /** Brannoc is stung, and is asked for his save. */
  async function stung(d20: number[], options = {}) {
    const { gm, others } = await seatedTable(options, "player1");
    await gm.scriptDice(firstCharge(1, [1, 20, 19, ...d20]));
    await send(gm, "charge");
    return { gm, player: others[0] };
  }

  it("a modifier is for one roll, in the window, on the HUD and on the card", async () => {
    const { gm, player } = await stung([19, 19]);
    const boxes = [board(player), await player.openHud("Brannoc"), player.cards.last(), board(gm)].map((place) =>
      place.getByLabel("Modifier"),
    );
    for (const box of boxes) await box.fill("4");
    await player.click("Save", board(player));
    expect((await question(gm)).purpose).toBe("swing");
    expect(await Promise.all(boxes.map((box) => box.inputValue()))).toEqual(["", "", "", ""]);
    await player.click("Swing", board(player));
    const { events } = (await storedMatch(gm)).report;
    const modifierOf = (type: string) => events.find((event) => event.type === type).check.roll.modifier;
    expect([modifierOf("saved"), modifierOf("swung")]).toEqual([4, 0]);
  });

  it("Luck is asked again after an edit, can be raised meanwhile, and is taken from a deleted token's sheet", async () => {
    const { gm, player } = await stung([7, 19]);
    await answer(player);
    await player.click(/Burn \d Luck/, board(player));
    await edit(gm, "|save|", { faces: [6] });
    expect((await question(gm)).purpose).toBe("luck");

    await changeActor(gm, "Brannoc", { [LUCK]: 15 });
    expect(await board(player).innerText()).toContain("has 15 Luck");
    expect((await answer(player, { value: 16 })).reason).toBe("badLuck");
    await answer(player, { value: 12 });
    await deleteToken(gm, (await gm.token("Brannoc")).uuid);
    expect(await question(gm)).toBeNull();
    expect([await actorValue(gm, "Brannoc", DCC_HP), await actorValue(gm, "Brannoc", LUCK)]).toEqual([16, 3]);
  });

  it("a question stays when another token is deleted, and its card goes when the match is abandoned", async () => {
    const { gm, player } = await stung([19, 19]);
    const azrur = await gm.token("Azrur");
    const conditionOfAzrur = async () =>
      (await storedMatch(gm)).state.circle.seats.find(({ id }) => id === azrur.uuid).condition;
    await deleteToken(gm, azrur.uuid);
    expect([(await question(gm)).purpose, await conditionOfAzrur()]).toEqual(["save", "standing"]);
    await answer(player);
    await answer(player);
    expect(await conditionOfAzrur()).toBe("gone");

    const [cards, { hp }] = [await player.cards.count(), await sheetOf(gm, "Brannoc")];
    await gm.scriptDice({ d11: [1], d20: [1, 20, 19], d8: [8, 8, 8], d4: [1] });
    await send(gm, "charge");
    expect(await cardText(player)).toContain("stung");
    await send(gm, "abandon");
    expect([await player.cards.count(), (await sheetOf(gm, "Brannoc")).hp]).toEqual([cards, hp]);
  });

  it("an edit of the final card leaves a token where it has been put since, and a sheet as it has been healed", async () => {
    const table = await openTable({ chat: false });
    const gm = await table.join();
    const teams = [{ players: ["Brannoc"] }, { players: ["Sable"] }];
    const scene = await gm.evaluate(() => game.scenes.active.id);
    await call(gm, "startScorpion", { scene, teams, innings: 1 });
    const [seat, sableSeat] = [await gm.token("Brannoc"), await gm.token("Sable")];
    await gm.scriptDice({ d8: [1, 1, 1], d4: [1], d2: [1, 1], d20: [1, 20, 19, 19, 20] });
    await send(gm, "charge");
    expect((await send(gm, "finish")).status).toBe("over");
    const home = await gm.token("Sable");

    await changeToken(gm, seat.uuid, { x: 300, y: 400 });
    await changeActor(gm, "Brannoc", { [DCC_HP]: 17 });
    for (const face of [18, 17]) {
      await edit(gm, "|sting|", { faces: [face] });
      expect(await gm.token("Brannoc")).toMatchObject({ x: 300, y: 400 });
      expect(await gm.token("Sable")).toMatchObject({ x: home.x, y: home.y });
      expect((await sheetOf(gm, "Brannoc")).hp).toBe(17);
    }

    // The same holds across a new question.
    await edit(gm, "|save|", { faces: [7] });
    await answer(gm, { value: 9 });
    expect([(await storedMatch(gm)).state.circle.phase, (await gm.token("Brannoc")).x]).toEqual(["over", 300]);

    await send(gm, "undo");
    expect([(await gm.token("Brannoc")).x, (await gm.token("Sable")).x]).toEqual([seat.x, sableSeat.x]);
  });
});

describe("in Vines", () => {
  const [ILSABET, BYSTANDER] = [0, 9];

  /** Ilsabet, who is asked about every roll, is asked about the tip-off. */
  async function askedAtTipOff() {
    const table = await openTable({ scene: "vines", canvas: false });
    const [gm, player] = [await table.join(), await table.join("player1")];
    const scene = await gm.evaluate(() => game.scenes.active.id);
    await call(gm, "startVines", { scene, teams: [{ players: ["Ilsabet"] }, null], halfRounds: 8 });
    expect(await cardText(player)).toContain("Waiting for the GM.");
    expect(await cardText(gm)).not.toContain("Waiting for");
    await send(player, "standing", { player: ILSABET, standing: { boostEveryRoll: true } });
    await send(gm, "playOn");
    const asked = await question(gm);
    expect(asked.who).toBe((await gm.token("Ilsabet")).uuid);
    return { gm, player, asked };
  }
  const playerAt = async (tab: Tab, slot: number) => (await storedMatch(tab)).state.match.players[slot];

  it("an ejection waits for the player's answer, and a player is told who is waited for at half-time", async () => {
    const { gm, player, asked } = await askedAtTipOff();
    await send(gm, "remove", { player: BYSTANDER });
    await gm.reload();
    expect(await question(gm)).toEqual(asked);
    expect(await cardText(gm)).toContain("takes effect once this has been answered");
    while (await question(gm)) await answer(player, { value: null });
    expect((await playerAt(gm, BYSTANDER)).barred).toBe("ejected");
    await send(gm, "undo");
    expect((await playerAt(gm, BYSTANDER)).barred).toBeNull();

    const phase = async () => (await storedMatch(gm)).state.match.phase;
    if ((await phase()) !== "halfTime") await send(gm, "playOn", { until: "half" });
    expect(await phase()).toBe("halfTime");
    expect(await cardText(player)).toContain("Waiting for the GM.");
  });

  it("a player who is knocked out during their own question does not make the roll", async () => {
    const { gm, player, asked } = await askedAtTipOff();
    await gm.evaluate((uuid) => fromUuidSync(uuid).actor.toggleStatusEffect("sleep").then(Boolean), asked.who);
    await answer(player, { value: null });
    const { steps, question } = await storedMatch(gm);
    const rolls = steps.flatMap(({ script }) => Object.entries(script?.answers ?? {})).filter(([, { faces }]) => faces);
    expect(rolls.length).toBeGreaterThan(0);
    expect(rolls.filter(([key]) => key.startsWith(asked.who))).toEqual([]);
    expect([question, (await playerAt(gm, ILSABET)).down]).toEqual([null, true]);
  });
});

it("tells a player that quick play waits for the GM to roll", async () => {
  const table = await openTable({ canvas: false });
  const [gm, player] = [await table.join(), await table.join("player1")];
  await call(gm, "startQuickVines", { rollByRoll: true });
  expect(await cardText(player)).toContain("Waiting for the GM.");
});

describe("in the air", () => {
  /** The wyvern's bite makes Aldith roll to stay on, and its sting then hits the mount. */
  async function unseated(save: number) {
    const { gm, player } = await openDogfight({ system: "dcc" });
    await call(gm, "startAerial");
    expect(await board(gm).innerText()).toContain("Waiting for Skyrender, Goldwing.");
    await put(gm, "Wyvern", "Goldwing", [10, 0, 75]);
    await gm.scriptDice({ d20: [20, 18, 18, save], d10: [2, 9], d6: [1, 1] });
    await call(gm, "attack", { attacker: "Wyvern", target: "Aldith" });
    const { report } = await storedMatch(gm);
    await edit(gm, "|damage@swing0", {
      faces: report.combat.events.find(({ type }) => type === "damage").roll.faces,
      modifier: 7,
    });
    expect((await question(gm)).purpose).toBe("stayMounted");
    return { gm, player };
  }

  it("later dice and the question outlast an edit and the end of the rounds, and raised Luck can be burned", async () => {
    const { gm, player } = await unseated(2);
    await send(gm, "stop");
    expect((await storedMatch(gm)).state.phase).toBe("declare");
    await answer(player);
    await changeActor(gm, "Aldith", { [LUCK]: 18 });
    expect(await cardText(player)).toContain("has 18 Luck");
    await answer(player, { value: 17 });
    expect(await cardText(player)).toMatch(/Bite hits Aldith.*Sting hits Goldwing/);
    expect([await sheetValue(gm, "Aldith", LUCK), (await storedMatch(gm)).state.phase]).toEqual([1, "free"]);
  });

  it("an attack that was played out refuses a face of 25, and is not asked again where it aims", async () => {
    const { gm, player } = await openDogfight({ system: "dcc" });
    await call(gm, "startAerial");
    await put(gm, "Wyvern", "Goldwing", [10, 0, 60]);
    await gm.scriptDice({ d20: [19, 19, 19], d5: [4], d8: [1], d10: [1] });
    await call(player, "attack", { attacker: "Aldith", target: "Wyvern" });
    expect((await question(gm)).purpose).toBe("aim");
    await send(gm, "finish");
    const finished = await storedMatch(gm);
    const [key, { faces }] = Object.entries<Answer>(finished.steps.at(-1).script.answers).find(([key]) =>
      key.includes("|attack"),
    )!;
    expect((await send(gm, "edit", { key, faces: faces!.with(0, 25) })).reason).toBe("badFace");
    expect(await storedMatch(gm)).toEqual(finished);

    await edit(gm, key, { faces: faces!.with(0, 20) });
    expect(await question(gm)).toBeNull();
    expect(await cardText(player)).toContain("crits Wyvern's wing");
  });

  it("a rider whose token is deleted while they are asked loses the HP that the card says", async () => {
    const { gm } = await unseated(20);
    const [full, { uuid }] = [await sheetValue(gm, "Aldith", DCC_HP), await gm.token("Aldith")];
    const { amount } = (await storedMatch(gm)).report.combat.events.find(({ type }) => type === "damage");
    await deleteToken(gm, uuid);
    expect([await question(gm), await actorValue(gm, "Aldith", DCC_HP)]).toEqual([null, full - amount]);
  });
});
