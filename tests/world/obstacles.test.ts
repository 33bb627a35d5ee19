import { describe, expect, it } from "vitest";
import { cardText, openDogfight, put } from "../support/dogfight";
import { planner } from "../support/flying";
import { beside, PIXELS_PER_FOOT, skyWindow } from "../support/moving";
import { call, changeToken } from "../support/scripts";
import { eventually, openTable, pause, type Tab } from "../support/table";

const elevationOf = async (tab: Tab, name: string) => (await tab.token(name)).elevation;
const warnings = async (tab: Tab) => JSON.stringify(await tab.notifications());
const regions = (tab: Tab) =>
  tab.evaluate(() => canvas.scene.regions.map(({ name, elevation }) => [name, elevation.top]));

async function inWorld(tab: Tab, work: (argument) => Promise<unknown>, argument?: unknown) {
  await tab.evaluate(work, argument);
  await pause(100);
  await tab.table.idle();
}

/** A Region 20 feet square, whose middle is so many feet east of a token. */
async function addRegion(gm: Tab, near: string, east: number, data: object) {
  const { x, y } = await beside(gm, near, east - 10, -10);
  const shapes = [{ type: "rectangle", x, y, width: 20 * PIXELS_PER_FOOT, height: 20 * PIXELS_PER_FOOT }];
  await inWorld(gm, (region) => canvas.scene.createEmbeddedDocuments("Region", [region]).then(Boolean), {
    shapes,
    ...data,
  });
}

describe("A30: granted flight", () => {
  it("is counted down, warned of and undone exactly", async () => {
    const { gm, player } = await openDogfight({ system: "dnd5e", canvas: false });
    const sky = await call(gm, "startAerial");
    const { uuid } = await gm.token("Aldith");
    const aldith = () => call(gm, "creature", uuid);
    expect(await call(player, "grantFlight", uuid, { speed: 60 })).toMatchObject({ reason: "gmOnly" });
    expect((await call(gm, "grantFlight", uuid, { rounds: 2 })).message).toContain("speed");
    expect((await call(gm, "grantFlight", uuid, { speed: 60, rounds: 0 })).message).toContain("rounds");
    const before = await aldith();
    await call(gm, "grantFlight", uuid, { speed: 30 });
    await call(gm, "send", sky.id, "undo");
    expect(await aldith()).toEqual(before);

    const speed = await gm.evaluate(async (who) => {
      const { api } = game.modules.get("sting-wing-vine");
      await api.grantFlight(who, { speed: 60, rounds: 2 });
      return api.creature(fromUuidSync(who).actor).flySpeed;
    }, uuid);
    expect([speed, (await aldith()).bodyPlan]).toEqual([60, "wingless"]);
    await call(gm, "send", sky.id, "dismount", { who: uuid });
    await call(gm, "send", sky.id, "round");
    await pause(100);
    expect(await warnings(player)).toContain("This is the last round that Aldith can fly");
    expect(await warnings(gm)).not.toContain("last round");

    await call(gm, "send", sky.id, "round");
    await gm.reload();
    await gm.click("Land it gently", gm.cards.last());
    await eventually(async () => [await elevationOf(gm, "Aldith"), (await aldith()).flySpeed]).toEqual([0, null]);
    await call(gm, "send", sky.id, "undo");
    await pause(100);
    expect([await elevationOf(gm, "Aldith"), (await aldith()).granted.rounds]).toEqual([60, 1]);
    expect((await call(gm, "match", sky.id)).question).toBeNull();
  });

  it("is given from the HUD in metres, and counted by the tracker in free flight", async () => {
    const gm = await (await openTable({ scene: "aerial" })).join();
    await inWorld(gm, async () => {
      await canvas.scene.update({ grid: { units: "m", distance: 1.5 } });
      const combat = await Combat.create({ scene: canvas.scene.id, active: true });
      await combat.update({ round: 1 });
    });
    await gm.click("Sting, Wing & Vine", await gm.openHud("Loader"));
    await gm.click("Grant flight…", gm.hud);
    await gm.page.getByLabel("Rounds").fill("1");
    await gm.click("Grant flight");
    expect(await cardText(gm)).toContain("Loader can fly 18 m a round");
    await changeToken(gm, (await gm.token("Loader")).uuid, { elevation: 10 });
    await inWorld(gm, () => game.combats.contents[0].nextRound().then(Boolean));
    await gm.click("Land it gently", gm.cards.last());
    expect(await elevationOf(gm, "Loader")).toBe(0);
  });

  it.each([
    ["dnd5e", "system.attributes.movement.fly"],
    ["dcc", "system.attributes.speed.fly"],
  ])("is not needed for an effect that gives a speed under %s", async (system, path) => {
    const gm = await (await openTable({ scene: "aerial", system, canvas: false })).join();
    const sky = await call(gm, "startAerial");
    const { uuid } = await gm.token("Aldith");
    // The practice table applies no effect's changes, so the prepared speed is laid over the sheet as the host would.
    await inWorld(
      gm,
      async ([who, path]) => {
        const { actor } = fromUuidSync(who);
        await actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Fly" }]);
        const prepare = () => foundry.utils.setProperty(actor, path, actor.effects.getName("Fly") ? 60 : 0);
        for (const hook of ["updateActor", "deleteActiveEffect"]) Hooks.on(hook, prepare);
        await actor.update({ "flags.world.hasCast": true });
      },
      [uuid, path],
    );
    expect(await call(gm, "creature", uuid)).toMatchObject({ flySpeed: 60, bodyPlan: "wingless" });
    await call(gm, "send", sky.id, "dismount", { who: uuid });
    await inWorld(gm, (who) => fromUuidSync(who).actor.effects.getName("Fly").delete().then(Boolean), uuid);
    await gm.click("Land it gently", gm.cards.last());
    expect(await elevationOf(gm, "Aldith")).toBe(0);
  });
});

describe("A32: obstacles", () => {
  it("are only the Regions that the GM marks or draws, and carry those who stand there", async () => {
    const gm = await (await openTable({ scene: "aerial", chat: false })).join();
    await addRegion(gm, "Loader", 0, { name: "Keep" });
    await addRegion(gm, "Goldwing", 30, { name: "Fog", elevation: { top: 500 } });
    await gm.tool("swv-aerial");
    expect(await skyWindow(gm).locator(".swv-side-obstacle").count()).toBe(0);
    await gm.click("Obstacles");
    await gm.page.getByLabel("Height (ft)").fill("");
    await gm.click("Mark Keep as an obstacle");
    await gm.clickAt(await beside(gm, "Wyvern", -40));
    await gm.clickAt(await beside(gm, "Wyvern", -20, 20));
    expect(await warnings(gm)).toMatch(/Keep has no height.*Tower has no height/);
    expect(await regions(gm)).toEqual([
      ["Keep", undefined],
      ["Fog", 500],
    ]);

    await gm.page.getByLabel("Height (ft)").fill("30");
    await gm.click("Mark Keep as an obstacle");
    expect(await elevationOf(gm, "Loader")).toBe(30);
    await gm.page.getByLabel("Height of Keep").fill("20");
    await gm.click(gm.page.getByLabel("Height (ft)"));
    expect(await elevationOf(gm, "Loader")).toBe(20);
    await gm.page.getByLabel("Shape").selectOption("circle");
    await gm.clickAt(await beside(gm, "Wyvern", -40));
    await gm.clickAt(await beside(gm, "Wyvern", -30));
    expect(await regions(gm)).toContainEqual(["Tower", 30]);
    await gm.click("Remove the obstacle Tower");
    await gm.click("Remove the obstacle Keep");
    expect([await regions(gm), await elevationOf(gm, "Loader")]).toEqual([
      [
        ["Keep", 20],
        ["Fog", 500],
      ],
      0,
    ]);
  });

  it("block a shot and a plan, take a landing, and hold a flier that is put inside", async () => {
    const { gm, player } = await openDogfight();
    const flags = { "sting-wing-vine": { obstacle: true } };
    await addRegion(gm, "Goldwing", 40, { name: "Spire", elevation: { top: 75 }, flags });
    await put(gm, "Wyvern", "Goldwing", [70, 0, 60]);
    await put(gm, "Harpy 3", "Goldwing", [40, 0, 20]);
    const sky = await call(gm, "startAerial");
    const shot = await call(gm, "attack", { attacker: "Aldith", target: "Wyvern", weapon: "Shortbow" });
    expect(shot.message).toBe("Spire is in the way.");
    await gm.click("Circle", await gm.openHud("Harpy 3"));
    expect(await warnings(gm)).toContain("Harpy 3 is inside Spire, with no way out");

    await player.click("Plan flight", await player.openHud("Aldith"));
    await player.press("Period");
    await player.press("Period");
    await player.clickAt(await beside(player, "Goldwing", 40));
    await player.press("Comma");
    expect(await planner(player).innerText()).toContain("ends in a landing");
    await player.click("Ready");
    await call(gm, "send", sky.id, "fly");
    expect(await elevationOf(gm, "Goldwing")).toBe(75);
    expect(await cardText(gm)).toMatch(/Goldwing flies \d+ ft and lands on Spire/);
    expect(await cardText(gm)).toContain("It is inside Spire, with no way out.");

    await inWorld(gm, () => canvas.scene.regions.getName("Spire").update({ "elevation.top": null }).then(Boolean));
    expect(await warnings(gm)).toContain("Spire has no top elevation now");
  });
});

it("A34: keeps rain, cloud and the slip after a dive in the scene's weather", async () => {
  const gm = await (await openTable({ scene: "aerial", chat: false })).join();
  await gm.tool("swv-aerial");
  await gm.click("Weather and rules");
  await gm.click("Add a band");
  await gm.page.getByLabel("Air", { exact: true }).selectOption("cloud");
  await gm.page.getByLabel("Riders check for a slip after a steep dive").check();
  await gm.click("Save");
  expect(await skyWindow(gm).innerText()).toContain("Above 0 ft: no wind, cloud");
  const shot = await call(gm, "attack", { attacker: "Aldith", target: "Wyvern", weapon: "Shortbow" });
  expect(shot.message).toBe("Cloud hides Wyvern: nobody can attack through it beyond 30 ft.");
  expect((await call(gm, "matches", { game: "aerial" }))[0].state.slipAfterDive).toBe(true);
});

it("A34: throws a bomb from a catapult, and Undo gives it back", async () => {
  const gm = await (await openTable({ scene: "aerial", canvas: false })).join();
  const { uuid } = await gm.token("Catapult");
  const pot = { name: "Fire pot", type: "sting-wing-vine.bomb", system: { swv: { quantity: 2, feetPerDie: 20 } } };
  await inWorld(gm, ([who, item]) => fromUuidSync(who).actor.createEmbeddedDocuments("Item", [item]).then(Boolean), [
    uuid,
    pot,
  ]);
  const { weapons } = await call(gm, "creature", uuid);
  const weapon = weapons.find(({ bomb }) => bomb).name;
  await gm.scriptDice({ d20: [2, 2, 2] });
  const sky = await call(gm, "attack", { attacker: uuid, target: (await gm.token("Harpy 2")).uuid, weapon });
  expect(await cardText(gm)).toContain("(Fire pot)");
  expect((await call(gm, "creature", uuid)).bombs).toMatchObject([{ quantity: 1, feetPerDie: 20 }]);
  await call(gm, "send", sky.id, "undo");
  expect((await call(gm, "creature", uuid)).bombs).toMatchObject([{ quantity: 2 }]);
});
