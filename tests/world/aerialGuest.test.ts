import { describe, expect, it } from "vitest";
import { DCC_HP, line, press, rollFromDccSheet } from "../support/attacking";
import { cardText, changeActor, marks, mountHp, put, sheetValue } from "../support/dogfight";
import { expectSeated } from "../support/flying";
import { changeToken, seatOf, skyWindow } from "../support/moving";
import { call } from "../support/scripts";
import { eventually, openTable, pause, type Tab, type TableOptions } from "../support/table";

const alone = async (options: TableOptions = {}) => (await openTable({ scene: "aerial", ...options })).join();
const heightOf = async (gm: Tab, name: string) => (await gm.token(name)).elevation;

/** Runs a script on a token's document, and lets the module notice what it did. */
async function onToken(gm: Tab, name: string, script: (token) => unknown) {
  await gm.evaluate(`Promise.resolve((${script})(canvas.scene.tokens.getName("${name}"))).then(() => null)`);
  await settle(gm);
}

async function settle(gm: Tab) {
  await gm.table.idle();
  await pause(50);
  await gm.table.idle();
}

const skyIn = (gm: Tab) =>
  gm.evaluate(() => {
    const { api } = game.modules.get("sting-wing-vine");
    return api.matches().find(({ game, scene }) => game === "aerial" && scene === canvas.scene.id);
  });

describe("a scene that has not opted in", () => {
  it("is left alone until one click, and again once the GM has switched it off", async () => {
    const gm = await alone({ system: "dcc" });
    await gm.tool("swv-aerial");
    await gm.click("Switch off here", skyWindow(gm));
    await gm.click("Switch off here");
    expect([await skyWindow(gm).count(), await heightOf(gm, "Aldith"), await marks(gm)]).toEqual([0, 0, []]);

    await onToken(gm, "Harpy 1", ({ actor }) => actor.toggleStatusEffect("unconscious"));
    await changeActor(gm, "Wyvern", { "system.swv.hp.value": 5 });
    await changeActor(gm, "Harpy 3", { "system.swv.flySpeed": 0 });
    await gm.select("Harpy 2");
    await gm.press("Period");
    await gm.press("KeyP");
    await settle(gm);
    expect([await heightOf(gm, "Harpy 1"), await mountHp(gm, "Harpy 1")]).toEqual([90, 14]);
    expect([await heightOf(gm, "Harpy 2"), await gm.page.locator(".swv-planner").count()]).toEqual([40, 0]);
    expect([await gm.cards.count(), await gm.notifications()]).toEqual([0, []]);
    await gm.target("Wyvern");
    expect(await rollFromDccSheet(gm, "Shortbow")).toBe("Wyvern");
    expect(await (await gm.openHud("Harpy 2")).locator(".swv-palette").count()).toBe(0);

    await press(gm, "Harpy 2", "Climb");
    await gm.press("Period");
    expect(await marks(gm)).toContain("60 ft");
  });

  it("fetches the game for a token's HUD, and not for a raised or selected token", async () => {
    const gm = await (await openTable({ scene: "vines", chat: false })).join();
    const isLoaded = () => gm.evaluate(() => Boolean(Hooks.events["Rideable.UnMount"]?.length));
    await gm.evaluate(() => JournalEntry.deleteDocuments(game.journal.map(({ id }) => id)).then(Boolean));
    await gm.reload();
    await changeToken(gm, "Ilsabet", { elevation: 30 });
    await gm.select("Ilsabet");
    await settle(gm);
    expect(await isLoaded()).toBe(false);
    const hud = await gm.openHud("Ilsabet");
    await gm.click("Sting, Wing & Vine", hud);
    await gm.click("Attack…", hud);
    expect([await isLoaded(), await skyIn(gm)]).toEqual([true, undefined]);
  });
});

describe("the host's statuses", () => {
  it("drop a flier when they come into force, however that happens", async () => {
    const gm = await alone({ system: "dcc" });
    await gm.scriptDice({ d6: Array(30).fill(1) });
    await onToken(gm, "Harpy 1", ({ actor }) =>
      actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Sleep", statuses: ["sleep"], disabled: true }]),
    );
    expect(await heightOf(gm, "Harpy 1")).toBe(90);
    await onToken(gm, "Harpy 1", ({ actor }) => actor.effects.getName("Sleep").update({ disabled: false }));
    expect([await heightOf(gm, "Harpy 1"), await mountHp(gm, "Harpy 1")]).toEqual([0, 5]);
    expect(await gm.cards.last().getByRole("button", { name: "Undo" }).getAttribute("title")).toBe(
      "Undo the whole mishap, with any fall",
    );
    await gm.click("Undo", gm.cards.last());
    await settle(gm);
    expect([await heightOf(gm, "Harpy 1"), await mountHp(gm, "Harpy 1")]).toEqual([90, 14]);

    await onToken(gm, "Harpy 2", ({ actor }) => {
      const effects = [{ name: "Held", statuses: ["paralysis"], transfer: true }];
      return actor.createEmbeddedDocuments("Item", [{ name: "Cursed ring", type: "equipment", effects }]);
    });
    expect(await heightOf(gm, "Harpy 2")).toBe(0);

    await onToken(gm, "Harpy 3", async ({ id, parent }) => {
      const combat = await Combat.create({ scene: parent.id });
      const [combatant] = await combat.createEmbeddedDocuments("Combatant", [{ tokenId: id, sceneId: parent.id }]);
      await combatant.update({ defeated: true });
    });
    expect(await cardText(gm)).toMatch(/Harpy 3 is dead or defeated.*crashes from 20 ft/);

    // A rider is checked once each time, and a flier that is disabled meanwhile waits its turn.
    await onToken(gm, "Aldith", ({ actor }) => actor.toggleStatusEffect("sleep"));
    await onToken(gm, "Wyvern", ({ actor }) => actor.toggleStatusEffect("dead"));
    expect(await heightOf(gm, "Wyvern")).toBe(60);
    await gm.scriptDice({ d20: [20, 20] });
    await gm.click("Play it out", gm.cards.last());
    await settle(gm);
    expect([await heightOf(gm, "Wyvern"), await heightOf(gm, "Aldith")]).toEqual([0, 60]);
    const cards = await gm.cards.count();
    await onToken(gm, "Aldith", ({ actor }) => actor.toggleStatusEffect("paralysis"));
    expect(await gm.cards.count()).toBe(cards);

    const refusal = await call(gm, "attack", { attacker: "Aldith", target: "Loader", weapon: "Shortbow" });
    expect(refusal.message).toBe("Aldith is unconscious or paralysed.");
  });

  it("include a pf2e condition", async () => {
    const gm = await alone({ system: "pf2e", chat: false });
    await onToken(gm, "Harpy 3", ({ actor }) =>
      actor.createEmbeddedDocuments("Item", [{ name: "Paralyzed", type: "condition", system: { slug: "paralyzed" } }]),
    );
    expect(await heightOf(gm, "Harpy 3")).toBe(0);
  });
});

describe("a world that changes in mid-fight", () => {
  it("offers the GM a gentle landing for whoever loses flight, and otherwise lets them fall (A30)", async () => {
    const gm = await alone({ system: "dcc" });
    await gm.scriptDice({ d6: Array(30).fill(1) });
    await changeToken(gm, "Loader", { elevation: 30 });
    await settle(gm);
    expect(await gm.cards.count()).toBe(0);

    await onToken(gm, "Harpy 2", ({ actor }) => actor.update({ "system.swv.flySpeed": 0 }));
    await gm.click("Land it gently", gm.cards.last());
    expect([await heightOf(gm, "Harpy 2"), await mountHp(gm, "Harpy 2")]).toEqual([0, 14]);
    expect(await line(gm, "Harpy 2 can no longer fly, and lands gently").count()).toBe(1);

    await onToken(gm, "Harpy 3", ({ actor }) => actor.update({ "system.swv.flySpeed": 0 }));
    await gm.click("It is standing on something", gm.cards.last());
    expect(await heightOf(gm, "Harpy 3")).toBe(20);

    // A polymorph gives the token another actor.
    await onToken(gm, "Goldwing", (token) => token.update({ actorId: game.actors.getName("Catapult").id }));
    await gm.reload();
    await gm.scriptDice({ d6: Array(12).fill(1) });
    await gm.click("Let it fall", gm.cards.last());
    await eventually(() => heightOf(gm, "Goldwing")).toBe(0);
    await settle(gm);
    expect([await heightOf(gm, "Goldwing"), await heightOf(gm, "Aldith")]).toEqual([0, 0]);
    expect([await sheetValue(gm, "Aldith", DCC_HP), await gm.cards.count()]).toEqual([16, 3]);
  });

  it.each([
    ["stretches", { autoReposition: true }],
    ["does not move", {}],
  ])("keeps paths, saddles and a waiting fall on a resized map whose tokens Foundry %s", async (_name, options) => {
    const gm = await alone({ system: "dcc" });
    const sky = await skyIn(gm);
    await put(gm, "Wyvern", "Goldwing", [30, 0, 60]);
    await call(gm, "startAerial", { movement: "inTurn" });
    const plan = { legs: [{ turn: 0, forward: 70, climb: 0 }], bombingRun: false };
    await call(gm, "send", sky.id, "move", { who: (await gm.token("Wyvern")).uuid, plan, allowed: false });

    const resized = { grid: { size: 90 }, padding: 0.1, width: 6000 };
    await gm.evaluate(([changes, options]) => canvas.scene.update(changes, options).then(Boolean), [resized, options]);
    await settle(gm);
    expect(await seatOf(gm)).toEqual({ off: 0, above: 0 });
    await gm.scriptDice({ d20: [1, 1] });
    await call(gm, "attack", { attacker: "Wyvern", target: "Goldwing" });
    expect(await cardText(gm)).toContain("as they pass");

    await onToken(gm, "Harpy 2", ({ actor }) => actor.update({ "system.swv.flySpeed": 0 }));
    await onToken(gm, "Harpy 2", ({ parent }) => parent.update({ "grid.distance": 10 }));
    const { x, y } = await gm.token("Harpy 2");
    await gm.click("Land it gently", gm.cards.last());
    expect(await gm.token("Harpy 2")).toMatchObject({ x, y, elevation: 0 });
  });

  it("keeps a pair together in a copy of the scene, and sets down a pair whose mount's actor is deleted", async () => {
    const gm = await alone({ chat: false });
    await onToken(gm, "Aldith", async ({ parent }) => {
      const copy = await Scene.create({ ...parent.toObject(), name: "Copy", active: false });
      await copy.view();
    });
    await press(gm, "Goldwing", "Climb");
    expect([await gm.evaluate(() => canvas.scene.name), await heightOf(gm, "Aldith")]).toEqual(["Copy", 70]);
    await expectSeated(gm);

    await onToken(gm, "Goldwing", ({ actor }) => actor.delete());
    expect(await heightOf(gm, "Aldith")).toBe(0);
    const { id } = await skyIn(gm);
    expect(await call(gm, "send", id, "undo")).toMatchObject({ reason: "cannotRestoreMount" });

    // A macro can still leave a rider aloft on a token with no actor, which Land all must cope with too.
    const { actorId } = await gm.token("Wyvern");
    await changeToken(gm, "Goldwing", { actorId, elevation: 0 });
    await call(gm, "send", id, "undo");
    await changeToken(gm, "Goldwing", { elevation: 70 });
    await changeToken(gm, "Goldwing", { actorId: null });
    expect(await heightOf(gm, "Aldith")).toBe(70);
    const hud = await gm.openHud("Aldith");
    await gm.click("Sting, Wing & Vine", hud);
    expect(await hud.innerText()).toMatch(/Dismount.*Attack…/s);
    await call(gm, "send", id, "land");
    expect(await heightOf(gm, "Aldith")).toBe(0);
  });
});
