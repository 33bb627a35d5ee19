import { describe, expect, it } from "vitest";
import { cardText, changeActor, openDogfight, put } from "../support/dogfight";
import { row } from "../support/flying";
import { changeToken, skyWindow } from "../support/moving";
import { call } from "../support/scripts";
import { openTable, type Tab } from "../support/table";

const namesIn = (tab: Tab) =>
  tab.evaluate(() => [...document.querySelectorAll(".swv-flier-name")].map((name) => name.getAttribute("title")));
const actsNow = (tab: Tab) =>
  tab.evaluate(() => document.querySelector(".swv-fliers [aria-current] .swv-flier-name")?.getAttribute("title"));
const trackerAt = (gm: Tab) => gm.evaluate(() => game.combat.combatant.name);

/** Two harpies and the wyvern are in reach of Goldwing, all have flown, and every attack will miss. */
async function afterFlight(initiative: string[] = []) {
  const { table, gm, player } = await openDogfight();
  await gm.evaluate(async (names) => {
    if (names.length === 0) return;
    const combatants = names.map((name, place) => {
      const { id, actorId } = canvas.scene.tokens.getName(name);
      return { tokenId: id, sceneId: canvas.scene.id, actorId, initiative: 20 - place };
    });
    await (await Combat.create({ scene: canvas.scene.id, active: true, combatants })).startCombat();
  }, initiative);
  const { id } = await call(gm, "startAerial", {});
  await call(gm, "send", id, "fly");
  for (const [name, east, south] of [
    ["Wyvern", 12, 0],
    ["Harpy 1", 0, 10],
    ["Harpy 2", 0, -10],
  ] as const)
    await put(gm, name, "Goldwing", [east, south, 60]);
  await gm.evaluate(() => game.actors.getName("Aldith").update({ "system.abilities.lck.value": 0 }).then(Boolean));
  await gm.scriptDice({ d20: new Array(200).fill(2) });
  const cards = () => gm.evaluate(() => game.messages.size);
  /** Leaves any choice of location to the coach. */
  const settle = async () => (await call(gm, "match", id)).question && call(gm, "send", id, "finish");
  return { table, gm, player, id, cards, settle };
}

describe("with no initiative order", () => {
  it("lists those in the fight, and lets the GM change who they are", async () => {
    const { gm, player, id } = await afterFlight();
    await gm.evaluate(async () => {
      const actor = await Actor.create({ name: "Grocer", type: "NPC" });
      const token = { name: "Grocer", actorId: actor.id, x: 60, y: 60, disposition: -1 };
      await canvas.scene.createEmbeddedDocuments("Token", [token]);
    });
    await changeToken(gm, "Harpy 3", { hidden: true });
    expect(await namesIn(gm)).toEqual(expect.arrayContaining(["Catapult", "Harpy 3"]));
    expect(await namesIn(gm)).not.toContain("Grocer");
    expect(await namesIn(player)).not.toContain("Harpy 3");
    expect(await row(player, "Goldwing").innerText()).toMatch(/40\/40 22\/22/);
    expect(await row(player, "Wyvern").innerText()).not.toContain("52");

    await gm.click(skyWindow(gm).locator(".swv-bystanders summary"));
    await gm.click("Grocer: bring into the fight");
    await gm.click("Leave Catapult out of the fight");
    expect(await namesIn(player)).toContain("Grocer");
    const { uuid: who } = await gm.token("Catapult");
    expect(await call(player, "send", id, "join", { who, joins: true })).toMatchObject({ reason: "gmOnly" });

    await gm.click("NPCs act", skyWindow(gm));
    expect(await cardText(gm)).toMatch(/No attack to make: .*Grocer/);
    expect(await cardText(gm)).not.toMatch(/Catapult|Harpy 3/);
  });

  it("has all the NPCs act once, on one card, which Undo takes back whole", async () => {
    const { gm, player, id, cards } = await afterFlight();
    await gm.click("Leave Catapult out of the fight");
    expect(await call(player, "send", id, "npcsAttack")).toMatchObject({ reason: "gmOnly" });
    const [before, { state }] = [await cards(), await call(gm, "match", id)];
    await call(gm, "send", id, "npcsAttack");
    expect(await cards()).toBe(before + 1);
    for (const name of ["Wyvern", "Harpy 1", "Harpy 2"]) expect(await cardText(player)).toContain(`${name}: Attacks`);
    expect(await call(gm, "send", id, "npcsAttack")).toMatchObject({ reason: "npcsHaveActed" });
    expect((await call(gm, "send", id, "undo")).state).toEqual(state);
    expect(await cards()).toBe(before);
  });

  it("flies each NPC first when fliers move in turn", async () => {
    const { gm } = await openDogfight({ chat: false });
    const { id } = await call(gm, "startAerial", { movement: "inTurn" });
    const [wyvern, griffon] = [await gm.token("Wyvern"), await gm.token("Goldwing")];
    if ((await call(gm, "send", id, "npcsAttack")).question) await call(gm, "send", id, "finish");
    expect((await gm.token("Wyvern")).x).toBeLessThan(wyvern.x);
    expect((await gm.token("Goldwing")).x).toBe(griffon.x);
  });
});

describe("in the tracker's order", () => {
  it("stops at each person, goes on when they are done, and keeps the tracker in step", async () => {
    const { gm, player, id, settle } = await afterFlight(["Harpy 1", "Aldith", "Wyvern", "Corvin", "Harpy 2"]);
    // The mount is now the GM's, and its rider's owner still attacks with it.
    await changeActor(gm, "Goldwing", { ownership: { [await player.evaluate(() => game.user.id)]: 0 } });
    expect(await namesIn(player)).toEqual(["Harpy 1", "Goldwing", "Wyvern", "Skyrender", "Harpy 2", "Harpy 3"]);
    await gm.click("NPCs act", skyWindow(gm));
    expect(await cardText(gm)).not.toContain("Wyvern: Attacks");
    expect([await actsNow(player), await trackerAt(gm)]).toEqual(["Goldwing", "Aldith"]);
    expect((await call(gm, "match", id)).waitingFor).toBe((await gm.token("Aldith")).uuid);

    await player.click(/^Aldith: /, row(player, "Goldwing"));
    await settle();
    expect(await actsNow(player)).toBe("Goldwing");
    await player.click(/^Goldwing: /, row(player, "Goldwing"));
    await settle();
    // The harpy whom Goldwing attacked strikes back first, in place of its own turn.
    expect(await cardText(player)).toMatch(/Harpy 2: Attacks.*Wyvern: Attacks/);
    expect([await actsNow(player), await trackerAt(gm)]).toEqual(["Skyrender", "Corvin"]);
    const { uuid: who } = await gm.token("Corvin");
    expect(await call(player, "send", id, "endTurn", { who })).toMatchObject({ reason: "notYours" });

    await gm.evaluate(() => game.combat.nextTurn().then(Boolean));
    await gm.table.idle();
    expect(await cardText(player)).toContain("No attack to make: Harpy 3");
    expect(await actsNow(gm)).toBeUndefined();

    for (const name of ["Harpy 2", "Wyvern", "Aldith"]) {
      await call(gm, "send", id, "undo");
      if (name !== "Wyvern") expect(await trackerAt(gm)).toBe(name === "Aldith" ? "Harpy 2" : name);
    }
  });

  it("waits for a person who is first, and does not go on until the GM has said so", async () => {
    const { gm, player, id, cards } = await afterFlight(["Aldith", "Wyvern", "Corvin", "Harpy 1"]);
    const before = await cards();
    await player.click("End turn: Aldith", skyWindow(player));
    expect([await actsNow(player), await cards()]).toEqual(["Wyvern", before]);
    await gm.click("Undo the end of the turn", skyWindow(gm));
    expect(await trackerAt(gm)).toBe("Aldith");

    await gm.click("NPCs act after Aldith", skyWindow(gm));
    expect(await cards()).toBe(before);
    await player.click("End turn: Aldith", skyWindow(player));
    expect(await cardText(player)).toContain("Wyvern: Attacks");
    await gm.click("Next round", skyWindow(gm));
    expect((await call(gm, "match", id)).state.npcsResume).toBeUndefined();
  });
});

it("opens the watchtower's sky, with the warrior in the saddle, when the GM first goes there", async () => {
  const gm = await (await openTable({ scene: "aerial", chat: false })).join();
  expect(await call(gm, "matches", { game: "aerial" })).toHaveLength(1);
  await gm.click("The watchtower");
  await gm.tool("swv-aerial");
  expect(await namesIn(gm)).toEqual(["Ysolde", "Stormfeather", "Cinder", "Archer 1", "Archer 2", "Archer 3"]);
});

it.each([true, false])(
  "keeps the watchtower's warrior in the saddle when a script gets there first (activated: %s)",
  async (activates) => {
    const gm = await (await openTable({ scene: "aerial", chat: false })).join();
    const after = await gm.evaluate(async (activates) => {
      const { api } = game.modules.get("sting-wing-vine");
      const scene = game.scenes.getName("The watchtower");
      const placeOf = (name: string) => {
        const { x, y, width, elevation } = scene.tokens.getName(name)._source;
        return { x: x + (width * scene.grid.sizeX) / 2, y: y + (width * scene.grid.sizeY) / 2, elevation };
      };
      const start = placeOf("Stormfeather");
      if (activates) await scene.activate();
      const { id } = await api.startAerial({ scene: scene.name, weather: "storm" });
      await api.send(id, "climate", { weather: [] });
      await api.send(id, "fly");
      const skies = (await api.matches({ game: "aerial" })).length;
      return { start, skies, mount: placeOf("Stormfeather"), rider: placeOf("Hadric") };
    }, activates);
    expect(after.skies).toBe(2);
    expect(after.mount.x - after.start.x).toBeGreaterThan(200);
    expect(Math.hypot(after.rider.x - after.mount.x, after.rider.y - after.mount.y)).toBeLessThan(60);
    expect(after.rider.elevation).toBe(after.mount.elevation);
  },
);
