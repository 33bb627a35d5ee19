// What the aerial cards, the map and the attack window say is what happens in the world.
import { describe, expect, it } from "vitest";
import { attackWindow, press } from "../support/attacking";
import { cardText, changeActor, marks, mountHp, openDogfight, put } from "../support/dogfight";
import { row } from "../support/flying";
import { PIXELS_PER_FOOT, skyWindow } from "../support/moving";
import { call } from "../support/scripts";
import { openTable } from "../support/table";

const EAST = 270;

it("says on a card with buttons that its scene is not in view, and names that scene only to the GM", async () => {
  const { gm, player } = await openDogfight();
  const { id } = await call(gm, "startAerial");
  await call(gm, "send", id, "fly");
  const view = (tab, name) => tab.evaluate((name) => game.scenes.getName(name).view().then(Boolean), name);
  expect(await cardText(gm)).not.toContain("not viewing");
  for (const tab of [gm, player]) await view(tab, "Desert camp");
  await gm.table.idle();
  expect(await cardText(gm)).toContain("On the scene “Over the ford”");
  expect(await cardText(player)).toContain("On a scene that you are not viewing");
  await view(gm, "Over the ford");
  await gm.table.idle();
  expect(await cardText(gm)).not.toContain("not viewing");
});

it("reads a length that is typed in another unit than its box's", async () => {
  const { gm } = await openDogfight();
  await gm.tool("swv-aerial");
  await gm.click("Weather and rules");
  await gm.page.getByLabel("Ground level").fill("2 yd");
  await gm.click("Save");
  expect((await call(gm, "matches", { game: "aerial" }))[0].state.ground).toBe(6);

  await put(gm, "Wyvern", "Goldwing", [55, 0, 60]);
  await gm.target("Goldwing");
  await press(gm, "Wyvern", "Spell or breath…");
  await attackWindow(gm).getByLabel("Damage").first().fill("2d6");
  const caughtBy = async (length) => {
    await attackWindow(gm).getByLabel("Length").fill(length);
    await gm.table.idle();
    return attackWindow(gm).innerText();
  };
  const [short, inFeet] = [await caughtBy("18"), await caughtBy("60")];
  expect([await caughtBy("18 m"), short === inFeet]).toEqual([inFeet, false]);
});

describe("flight in turn order", () => {
  it("begins with the next round if all have flown, and gives no second move after an undo either", async () => {
    const { gm, player } = await openDogfight({ chat: false });
    const { id } = await call(gm, "startAerial");
    await call(gm, "send", id, "fly");
    await gm.click("Weather and rules");
    await gm.page.locator(".swv-window [name=movement]").selectOption("inTurn");
    await gm.click("Save");
    const waiting = /Round 1: attacks[^]*Movement from the next round: In turn order/;
    expect(await skyWindow(gm).innerText()).toMatch(waiting);
    const plan = { legs: [{ turn: 0, forward: 5, climb: 0 }], bombingRun: false };
    const move = { who: (await gm.token("Goldwing")).uuid, plan, allowed: false };
    expect((await call(player, "send", id, "move", move)).reason).toBe("gmOnly");

    await gm.click("Next round", skyWindow(gm));
    expect(await skyWindow(gm).innerText()).toContain("Round 2: moving in turn");
    expect(await skyWindow(gm).innerText()).not.toContain("from the next round");
    await call(gm, "send", id, "undo");
    expect(await skyWindow(gm).innerText()).toMatch(waiting);
  });

  it("tells of the distance to the map's edge, and flies an NPC's manoeuvre once", async () => {
    const gm = await (await openTable({ scene: "aerial" })).join();
    await gm.tool("swv-aerial");
    const sky = await gm.evaluate(() => game.journal.getName("The sky over the ford").id);
    await call(gm, "send", sky, "climate", { movement: "inTurn" });
    await put(gm, "Wyvern", "Wyvern", [38, 0, 60], { rotation: EAST });
    const before = await gm.token("Wyvern");
    const plan = { legs: [{ turn: 0, forward: 70, climb: 0 }], bombingRun: false };
    await call(gm, "send", sky, "move", { who: before.uuid, plan, allowed: true });
    const feet = Math.round(((await gm.token("Wyvern")).x - before.x) / PIXELS_PER_FOOT);
    expect(feet).toBeLessThan(20);
    expect(await cardText(gm)).toMatch(new RegExp(`Wyvern flies ${feet} ft.*The map ends after`));

    const start = await gm.token("Harpy 2");
    await gm.click("Intercept", row(gm, "Harpy 2"));
    const flown = await gm.token("Harpy 2");
    expect(flown.centre).not.toEqual(start.centre);
    await gm.click("Intercept", row(gm, "Harpy 2"));
    expect((await gm.token("Harpy 2")).centre).toEqual(flown.centre);
    expect((await gm.notifications()).join()).toContain("Harpy 2 has already flown this round");
  });
});

describe("areas", () => {
  it("lists whom a hail, a cone and a stray bomb catch", async () => {
    const gm = await (await openTable({ scene: "aerial" })).join();
    await put(gm, "Catapult", "Catapult", [-130, 20, 0]);
    for (const [name, east, south, elevation] of [
      ["Loader", 185, 0, 0],
      ["Harpy 1", 170, 0, 0],
      ["Harpy 2", 196, 0, 0],
      ["Harpy 3", 92, 5, 70],
    ] as const)
      await put(gm, name, "Catapult", [east, south, elevation]);
    await gm.target("Loader");
    await press(gm, "Catapult", "Attack…");
    expect(await attackWindow(gm).innerText()).toContain("Catches: Harpy 3, Loader, Harpy 2");
    await gm.scriptDice({ d20: [15, 15, 15], d16: [15, 15], d6: new Array(9).fill(1), d10: [9] });
    await gm.click("Hail of stones", attackWindow(gm));
    expect(await Promise.all([1, 2, 3].map((harpy) => mountHp(gm, `Harpy ${harpy}`)))).toEqual([14, 11, 11]);

    await gm.target("Goldwing");
    await press(gm, "Wyvern", "Spell or breath…");
    expect(await marks(gm)).toContain("50 ft – 80 ft");

    await put(gm, "Wyvern", "Goldwing", [5, 0, 40]);
    await put(gm, "Harpy 1", "Goldwing", [10, 15, 20]);
    await gm.target("Wyvern");
    await press(gm, "Aldith", "Bomb…");
    expect(await attackWindow(gm).innerText()).toContain("A miss endangers Harpy 1.");
  });
});

describe("melee", () => {
  it("lets a rider and a mount each strike back once", async () => {
    const { gm, player } = await openDogfight({ system: "dnd5e" });
    await put(gm, "Wyvern", "Goldwing", [15, 0, 60]);
    await gm.scriptDice({ d20: new Array(16).fill(2).map((miss, index) => (index === 0 ? 19 : miss)) });
    await press(gm, "Wyvern", "Bite, Sting → Goldwing");
    const offers = () =>
      player.cards
        .last()
        .getByRole("button", { name: /Strike back/ })
        .allInnerTexts();
    expect(await offers()).toHaveLength(2);
    await gm.click("Strike back: Goldwing", gm.cards.last());
    await gm.click("Play it out", gm.cards.last());
    expect((await offers()).map((text) => text.trim())).toEqual(["Strike back: Aldith"]);
    await player.click("Strike back: Aldith", player.cards.last());
    await gm.click("Play it out", gm.cards.last());
    expect(await cardText(player)).toContain("Lance misses");
    expect(await offers()).toEqual([]);
  });

  it("keeps a critical wound that was taken at full HP, until HP are lost and regained", async () => {
    const gm = await (await openTable({ scene: "aerial", system: "dnd5e" })).join();
    await changeActor(gm, "Corvin", { "system.attributes.hp.temp": 20, "system.attributes.movement.fly": 60 });
    await gm.scriptDice({ d20: [1] });
    await press(gm, "Corvin", "Slip check");
    await gm.click("Play it out", gm.cards.last());
    expect(await cardText(gm)).toContain("Corvin is out of the saddle, and flies on alone at 120 ft");
    expect((await gm.token("Corvin")).elevation).toBe(120);

    await put(gm, "Wyvern", "Corvin", [0, 12, 120]);
    await gm.scriptDice({ d20: [1, 20], d10: [5], d8: [5, 5] });
    await gm.target("Corvin");
    await press(gm, "Wyvern", "Attack…");
    await attackWindow(gm).getByLabel("One attack only").check();
    await gm.click("Sting", attackWindow(gm));
    const injuries = async () =>
      JSON.parse(
        await gm.evaluate(() => canvas.scene.tokens.getName("Corvin").actor.getFlag("sting-wing-vine", "injuries")),
      ).injuries;
    expect(await injuries()).toMatchObject([{ location: "head", atFullHp: true }]);
    await changeActor(gm, "Corvin", { "system.attributes.hp.value": 21 });
    expect(await injuries()).toHaveLength(1);
    await changeActor(gm, "Corvin", { "system.attributes.hp.value": 22 });
    expect(await injuries()).toEqual([]);
  });
});
