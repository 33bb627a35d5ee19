// What becomes of a match when the GM changes statuses, sheets, owners or the map in the middle of it.
import { describe, expect, it } from "vitest";
import { firstCharge, seatedTable, sheetOf, startCircle, storedMatch } from "../support/circle";
import { attackWindow, press } from "../support/attacking";
import { openDogfight, put } from "../support/dogfight";
import { dogfight, flyAll } from "../support/flying";
import { call, changeToken, lineUpVines } from "../support/scripts";
import { eventually, openTable, type Tab } from "../support/table";
import { board, playerNamed, stored, unfold } from "../support/vinesTable";

/** Calls a method of a token's actor. */
async function onActor(tab: Tab, name: string, method: string, ...given: unknown[]) {
  const { uuid } = await tab.token(name);
  await tab.evaluate(
    ([uuid, method, given]) =>
      fromUuidSync(uuid)
        .actor[method](...given)
        .then(Boolean),
    [uuid, method, given],
  );
  await tab.table.idle();
}

const setStatus = (tab: Tab, name: string, id: string, active = true) =>
  onActor(tab, name, "toggleStatusEffect", id, { active });
const setHp = (tab: Tab, name: string, hp: number) =>
  onActor(tab, name, "update", { "system.attributes.hp.value": hp });
const setLuck = (tab: Tab, name: string, luck: number) =>
  onActor(tab, name, "update", { "system.abilities.lck.value": luck });
const disown = (tab: Tab, name: string) => onActor(tab, name, "update", { "==ownership": { default: 0 } });

/** Multiplies the map's size and its grid's, and changes its padding. */
async function resize(tab: Tab, { map = 1, grid = 1, autoReposition = true }) {
  await tab.evaluate(
    ([map, grid, autoReposition]) => {
      const scene = game.scenes.viewed;
      const size = { width: scene.width * map, height: scene.height * map, "grid.size": scene.grid.size * grid };
      return scene.update({ ...size, padding: 0.1 }, { autoReposition }).then(Boolean);
    },
    [map, grid, autoReposition],
  );
  await tab.table.idle();
}

/** By name, where each token's centre is, in thousandths of the map. */
const onMap = (tab: Tab) =>
  tab.evaluate(() => {
    const { tokens, dimensions } = game.scenes.viewed;
    const { x, y, width, height } = dimensions.sceneRect;
    const centres = tokens.map((token) => [
      token.name,
      [
        ((token._source.x + token.getSize().width / 2 - x) * 1000) / width,
        ((token._source.y + token.getSize().height / 2 - y) * 1000) / height,
      ],
    ]);
    return Object.fromEntries(centres);
  });
const near = (places: Record<string, number[]>) =>
  Object.fromEntries(Object.entries(places).map(([name, at]) => [name, at.map((n) => expect.closeTo(n, -0.5))]));

const seatOf = async (tab: Tab, name: string) =>
  (await storedMatch(tab)).state.circle.seats.find((seat) => seat.name === name);
const rowOf = (tab: Tab, name: string) => board(tab).locator("li", { hasText: name }).first().innerText();
const cardText = (tab: Tab) => tab.cards.last().innerText();
const send = async (tab: Tab, command: string, payload?: unknown) =>
  call(tab, "send", (await storedMatch(tab)).id, command, payload);

/** The second of those standing is charged, and hits first. */
const quietCharge = (standing = 12) => ({ d8: [8, 8, 8], d4: [1, 1], [`d${standing}`]: [2], d20: [20, 1, 19] });
/** Azrur is stung and falls asleep, and a neighbour closes the gap. */
const SLEEP = firstCharge(2, [1, 20, 19, 1, 20, 1, 2, 19], { d10: [9, 9, 9] });

describe("the circle", () => {
  it("keeps out whoever has a status that stops them, and leaves that status alone", async () => {
    const { gm } = await seatedTable();
    await setStatus(gm, "Brannoc", "unconscious");
    await setStatus(gm, "Sable", "dead");
    await eventually(() => rowOf(gm, "Brannoc")).toContain("Cannot act");
    await gm.scriptDice(quietCharge(10));
    await gm.click("Light the scorpion");
    expect(await cardText(gm)).toMatch(/Brannoc cannot act[^]*Sable is dead/);
    expect([(await seatOf(gm, "Brannoc")).condition, (await seatOf(gm, "Sable")).condition]).toEqual(["down", "dead"]);

    await gm.click("Play the match");
    if ((await storedMatch(gm)).state.circle.phase === "level") await send(gm, "draw");
    expect(await seatOf(gm, "Brannoc")).toMatchObject({ swings: 0, stings: 0 });
    expect((await sheetOf(gm, "Brannoc")).statuses).toEqual(["unconscious"]);
    expect((await sheetOf(gm, "Sable")).statuses).toEqual(["dead"]);
  });

  it("wakes a sleeper whose status is taken off, and shows a sheet's HP at once", async () => {
    const { gm } = await seatedTable();
    await gm.scriptDice(SLEEP);
    await gm.click("Light the scorpion");
    await gm.click("Play it out");
    expect(await rowOf(gm, "Azrur")).toContain("Out for");
    await setStatus(gm, "Azrur", "unconscious", false);
    await setHp(gm, "Azrur", 3);
    await eventually(() => rowOf(gm, "Azrur")).toContain("3 HP");

    await gm.scriptDice(quietCharge());
    await gm.click("Next charge");
    expect(await cardText(gm)).toMatch(/Azrur comes round[^]*It charges Azrur/);
    await gm.click("Undo");
    await gm.click("Undo");
    await eventually(() => rowOf(gm, "Azrur")).toContain("4 HP");
  });

  it("gives no swing to someone who is knocked out while being asked for it", async () => {
    const { gm } = await seatedTable();
    await gm.scriptDice(firstCharge(1, [20, 1, 20, 1, 2, 19]));
    await gm.click("Light the scorpion");
    await setStatus(gm, "Brannoc", "unconscious");
    await gm.click("Swing");
    expect(await seatOf(gm, "Brannoc")).toMatchObject({ condition: "down", swings: 0 });
  });

  it("burns no more Luck than the sheet has when the answer comes", async () => {
    const { gm } = await seatedTable();
    await gm.scriptDice(firstCharge(1, [1, 20, 19, 4]));
    await gm.click("Light the scorpion");
    await gm.click("Save");
    await setLuck(gm, "Brannoc", 2);
    await setHp(gm, "Brannoc", 10);
    await eventually(() => rowOf(gm, "Brannoc")).toContain("9 HP");
    expect(await gm.cards.last().getByRole("button", { name: /Burn/ }).count()).toBe(0);
    const { id, question } = await storedMatch(gm);
    expect(await call(gm, "answer", id, { value: question.detail.shortfall })).toEqual({
      reason: "badLuck",
      message: "Burn a whole number of Luck points, from 0 to 2.",
    });
  });

  it("asks nothing of a character whom no player owns any more, and plays on without a deleted actor", async () => {
    const { gm } = await seatedTable();
    await disown(gm, "Brannoc");
    await onActor(gm, "Sable", "delete");
    await gm.scriptDice(firstCharge(1, [20, 1, 19]));
    await gm.click("Light the scorpion");
    expect((await storedMatch(gm)).question).toBeNull();
    expect(await seatOf(gm, "Brannoc")).toMatchObject({ isPerson: false, swings: 1 });
    expect(await seatOf(gm, "Sable")).toMatchObject({ isPerson: false, condition: "standing" });
  });

  it("wakes the actor that fell asleep when its token is given another", async () => {
    const { gm } = await seatedTable();
    await gm.scriptDice(firstCharge(1, [1, 20, 19, 1, 20, 1, 2, 19], { d10: [9, 9, 9] }));
    await gm.click("Light the scorpion");
    await gm.click("Play it out");
    const statuses = () => gm.evaluate(() => [...game.actors.getName("Brannoc").statuses]);
    expect(await statuses()).toEqual(["unconscious"]);
    const actorId = await gm.evaluate(async () => {
      const { type, system } = game.actors.getName("Brannoc").toObject();
      return (await Actor.create({ name: "Bear", type, system })).id;
    });
    await changeToken(gm, (await gm.token("Brannoc")).uuid, { actorId });
    await gm.scriptDice(quietCharge());
    await gm.click("Next charge");
    expect(await statuses()).toEqual([]);
  });

  it("does not give an unlinked token's wound back to an actor that it has been linked to since", async () => {
    const { gm } = await seatedTable();
    await gm.scriptDice(SLEEP);
    await gm.click("Light the scorpion");
    await gm.click("Play it out");
    await setHp(gm, "Pim", 1);
    const [azrur, pim] = [await gm.token("Azrur"), await gm.token("Pim")];
    expect([azrur.actorLink, pim.actorLink]).toEqual([false, true]);
    await changeToken(gm, azrur.uuid, { actorId: pim.actorId, actorLink: true });
    await gm.click("Undo");
    expect((await sheetOf(gm, "Pim")).hp).toBe(1);
  });

  it("refuses two tokens of one linked actor", async () => {
    const gm = await (await openTable({ canvas: false, chat: false })).join();
    await gm.evaluate(async () => {
      const scene = game.scenes.active;
      await scene.createEmbeddedDocuments("Token", [{ ...scene.tokens.getName("Brannoc").toObject(), name: "Twin" }]);
    });
    const teams = [{ players: ["Brannoc"] }, { players: ["Twin"] }];
    expect(await call(gm, "startScorpion", { teams })).toMatchObject({ reason: "sharedSheet" });
  });

  it("shows a changed sheet in the set-up window", async () => {
    const gm = await (await openTable({ chat: false })).join();
    await gm.tool("swv-scorpion");
    await setStatus(gm, "Brannoc", "unconscious");
    await eventually(() => gm.page.locator("#swv-scorpion-set-up").innerText()).toMatch(/Cannot act now.*Brannoc/);
  });

  it("sends tokens home on a map that was resized while the move was owed, and leaves a copy of the scene alone", async () => {
    const { gm } = await seatedTable({ chat: false });
    const { homes, map } = (await storedMatch(gm)).state;
    const copy = await gm.evaluate(
      async () => (await Scene.create({ ...game.scenes.viewed.toObject(), active: false })).id,
    );
    const copied = () => gm.evaluate((id) => game.scenes.get(id).toObject().tokens, copy);
    const before = await copied();
    await gm.setFaults({ failNext: { type: "Token" } });
    await send(gm, "abandon");
    await resize(gm, { map: 2, grid: 2 });
    const left = await gm.evaluate(() => game.scenes.viewed.dimensions.sceneX);
    await eventually(async () => (await gm.token("Brannoc")).x).toBe(left + 2 * (homes[0].x - map[0]));
    expect(await copied()).toEqual(before);
  });

  it.for([true, false])("follows a resized map, with Foundry moving the tokens: %s", async (autoReposition) => {
    const gm = await (await openTable({ reducedMotion: "reduce" })).join();
    const homes = await onMap(gm);
    await startCircle(gm);
    const seats = await onMap(gm);
    await resize(gm, { map: 2, grid: 2, autoReposition });
    expect(await onMap(gm)).toEqual(near(seats));
    await gm.click("Play the match");
    if ((await storedMatch(gm)).state.circle.phase === "level") await send(gm, "draw");
    expect((await onMap(gm)).Brannoc).toEqual(near(homes).Brannoc);

    await resize(gm, { map: 0.5, grid: 0.5, autoReposition });
    await gm.click("Undo");
    expect(await onMap(gm)).toMatchObject(near({ Brannoc: seats.Brannoc, "Blue scorpion": seats["Blue scorpion"] }));
  });
});

describe("aerial combat", () => {
  it("undoes a flight to the same place on a resized map", async () => {
    const { gm } = await dogfight();
    await gm.click("Begin rounds");
    // The scene has its riders a little off the saddle, until they are first seated.
    await resize(gm, {});
    const start = await onMap(gm);
    await flyAll(gm);
    expect(await onMap(gm)).not.toEqual(near(start));
    await resize(gm, { map: 2, grid: 2 });
    await send(gm, "undo");
    expect(await onMap(gm)).toEqual(near(start));
  });

  it("burns no more Luck than the sheet has when the answer comes", async () => {
    const { gm } = await openDogfight({ system: "dcc" });
    await put(gm, "Wyvern", "Goldwing", [45, -10, 80]);
    await gm.target("Aldith");
    await press(gm, "Wyvern", "Spell or breath…");
    await attackWindow(gm).getByLabel("Damage").fill("2d6");
    await gm.scriptDice({ d20: [5] });
    await gm.click("Cast or breathe");
    await gm.click(/^Roll Reflex/);
    await setLuck(gm, "Aldith", 2);
    expect(await call(gm, "answer", (await storedMatch(gm)).id, { value: 7 })).toMatchObject({ reason: "badLuck" });
  });
});

describe("Vines", () => {
  async function linedUp() {
    const gm = await (await openTable({ scene: "vines", reducedMotion: "reduce" })).join();
    await lineUpVines(gm);
    return gm;
  }

  it("takes a player out for a status, with the cordon, and back when it is taken off", async () => {
    const gm = await linedUp();
    await gm.click("Tip-off");
    const { slot } = await playerNamed(gm, "Ilsabet");
    expect((await stored(gm)).cordon.holder).toBe(slot);
    await unfold(gm, "Players");
    await setStatus(gm, "Ilsabet", "unconscious");
    await eventually(() => rowOf(gm, "Ilsabet")).toContain("cannot act");
    await send(gm, "move", { player: slot, move: { type: "shoot" } });
    expect(await playerNamed(gm, "Ilsabet")).toMatchObject({ down: true, tally: { shots: 0 } });
    expect((await stored(gm)).cordon.holder).not.toBe(slot);

    await setStatus(gm, "Ilsabet", "unconscious", false);
    await send(gm, "playOn", { until: "end" });
    expect((await playerNamed(gm, "Ilsabet")).down).toBe(false);
  });

  it("shows a wound while play is stopped, and leaves a disowned player to the coach", async () => {
    const gm = await linedUp();
    await onActor(gm, "Ilsabet", "update", { "system.swv.wounds": 2 });
    await eventually(() => rowOf(gm, "Ilsabet")).toMatch(/2 levels|hurt/i);
    await disown(gm, "Ilsabet");
    await gm.click("Tip-off");
    expect((await playerNamed(gm, "Ilsabet")).standing.control).toBe("coach");
  });

  it("keeps the arena on the map when the grid changes, through Undo too", async () => {
    const gm = await linedUp();
    // Two characters only watch, and Foundry alone moves them.
    const inPlay = async () =>
      Object.fromEntries(Object.entries(await onMap(gm)).filter(([name]) => !["Oru", "Pell"].includes(name)));
    const start = await inPlay();
    await gm.click("Tip-off");
    const playing = await inPlay();
    expect(playing).not.toEqual(near(start));
    await resize(gm, { grid: 2 });
    expect(await inPlay()).toEqual(near(playing));
    while ((await storedMatch(gm)).stepCount > 1) await send(gm, "undo");
    expect(await inPlay()).toEqual(near(start));
  });

  it("clears away the last match's tokens, and no copy of one", async () => {
    const gm = await linedUp();
    const made = await gm.evaluate(async () => {
      const scene = game.scenes.viewed;
      const token = scene.tokens.find(({ actor }) => !actor);
      await scene.createEmbeddedDocuments("Token", [{ ...token.toObject(), name: "Onlooker" }]);
      return token.uuid;
    });
    await send(gm, "playOn", { until: "end" });
    await lineUpVines(gm);
    expect(await gm.evaluate((uuid) => Boolean(fromUuidSync(uuid)), made)).toBe(false);
    expect(await onMap(gm)).toHaveProperty("Onlooker");
  });
});
