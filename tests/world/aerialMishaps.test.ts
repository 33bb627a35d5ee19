import { expect, it } from "vitest";
import { cardText, changeActor, marks, openDogfight, put, sheetValue } from "../support/dogfight";
import { changeToken } from "../support/scripts";
import { eventually, openTable, type Tab } from "../support/table";
import { attackWindow, DCC_HP, line, press, rollFromDccSheet } from "../support/attacking";

const alone = async (system: string) => (await openTable({ scene: "aerial", system })).join();
const sky = (tab: Tab) => tab.page.locator(".swv-match");

async function fallAsleep(gm: Tab, name: string) {
  await gm.evaluate((name) => canvas.scene.tokens.getName(name).actor.toggleStatusEffect("sleep").then(Boolean), name);
  await gm.table.idle();
}

/** Rideable lifts a rider five feet above the mount. */
async function mountByRideable(gm: Tab, elevation: number) {
  await gm.evaluate(async (elevation) => {
    const [rider, mount] = ["Loader", "Wyvern"].map((name) => canvas.scene.tokens.getName(name));
    game.modules.set("Rideable", { id: "Rideable", active: true });
    const UnMount = async () => {
      await mount.update({ "flags.Rideable.RidersFlag": [] });
      await rider.update({ "flags.Rideable.RidingFlag": false, elevation: mount.elevation });
      Hooks.callAll("Rideable.UnMount", rider, mount, {});
    };
    Object.assign(game, { Rideable: { UnMount } });
    await mount.update({ "flags.Rideable.RidersFlag": [rider.id], elevation });
    await rider.update({
      "flags.Rideable.RidingFlag": true,
      elevation: elevation + 5,
      x: mount.x + 30,
      y: mount.y + 30,
      sort: 5,
    });
  }, elevation);
  await gm.table.idle();
}

it("takes temporary HP first, tells a player of an unseen attack, and puts a mount on its rider's side", async () => {
  const { gm, player } = await openDogfight({ system: "dnd5e" });
  await changeActor(gm, "Aldith", { "system.attributes.hp.temp": 20, "system.attributes.hp.value": 8 });
  await gm.target("Aldith");
  await put(gm, "Wyvern", "Goldwing", [10, 0, 75], { hidden: true });
  await gm.scriptDice({ d20: [19, 19, 2, 19], d10: [2, 9], d6: [5, 5] });
  await press(gm, "Wyvern", "Bite, Sting → Aldith");
  const playOut = gm.cards.last().getByRole("button", { name: "Play it out" });
  if (await playOut.count()) await gm.click(playOut);
  const { value, temp } = await sheetValue(gm, "Aldith", "system.attributes.hp");
  expect([value, temp < 20, (await gm.token("Aldith")).elevation]).toEqual([8, true, 60]);
  expect(await cardText(player)).toContain("Aldith takes");
  expect(await player.cards.last().locator(".swv-consequences li").allTextContents()).toContain(
    `Aldith ${20 - temp} damage (${20 - temp} to temporary HP)`,
  );
  expect(await player.cards.last().innerHTML()).not.toMatch(/Wyvern|Bite/);

  await gm.target();
  await put(gm, "Harpy 1", "Goldwing", [12, -5, 60]);
  await changeToken(gm, (await gm.token("Goldwing")).uuid, { disposition: -1 });
  expect(await (await player.openHud("Aldith")).innerText()).toMatch(/Goldwing: .* → Harpy 1/);
});

it("leaves a fight on an upper floor to DCC, and counts a Rideable rider's height by the mount's", async () => {
  const gm = await alone("dcc");
  await put(gm, "Loader", "Goldwing", [10, 0, 60]);
  await gm.target("Loader");
  expect(await rollFromDccSheet(gm, "Shortbow")).toBe("Loader");

  await mountByRideable(gm, 0);
  await changeActor(gm, "Loader", { [DCC_HP]: 2 });
  expect(await gm.cards.count()).toBe(1);

  await mountByRideable(gm, 70);
  await gm.tool("swv-aerial");
  await gm.click(sky(gm).locator("[data-action=close]"));
  const stacks = await marks(gm);
  await gm.scriptDice({ d20: [2], d6: Array(7).fill(1) });
  await press(gm, "Loader", "Slip check");
  await eventually(async () => (await gm.token("Loader")).elevation).toBe(0);
  await gm.click(line(gm, "loses the saddle").locator("button.swv-roll").last());
  await gm.page.getByLabel("d20", { exact: true }).fill("19");
  await gm.click("Apply");
  const heights = (texts) => texts.filter((text) => /^\d+ ft$/.test(text)).sort();
  expect(heights(await marks(gm))).toEqual(heights(stacks));
  expect(heights(stacks)).toContain("70 ft");

  // Dragged clear of the mount and let go by Rideable, the rider falls once.
  await mountByRideable(gm, 10);
  const cards = await gm.cards.count();
  await gm.evaluate(async () => {
    const rider = canvas.scene.tokens.getName("Loader");
    await rider.update({ x: rider._source.x + 400 });
    await game.Rideable.UnMount();
  });
  await gm.table.idle();
  expect([await gm.cards.count(), await gm.notifications()]).toEqual([cards + 1, []]);
});

it("checks a sleeping rider once, drops a flier killed from its sheet, and shows who has acted", async () => {
  const gm = await alone("dcc");
  await gm.target("Aldith");
  await press(gm, "Wyvern", "Spell or breath…");
  await attackWindow(gm).getByLabel("Area").selectOption("targets");
  await attackWindow(gm).getByLabel("Sleep or paralysis").selectOption({ label: "Sleep" });
  await gm.scriptDice({ d20: [1, 19] });
  await gm.click("Cast or breathe");
  await gm.click("Play it out", gm.cards.last());
  await fallAsleep(gm, "Aldith");
  expect(await gm.cards.count()).toBe(1);

  await gm.target();
  await changeActor(gm, "Harpy 1", { "system.swv.hp.value": 0 });
  expect(await cardText(gm)).toContain("and is out");
  await gm.click("No consequence");
  await gm.tool("swv-aerial");
  await gm.click("Begin rounds", sky(gm));
  await gm.click("Plan NPCs", sky(gm));
  expect(await sky(gm).getByRole("button", { name: "Plan NPCs" }).count()).toBe(0);
  await gm.click("Fly", sky(gm));
  await gm.click("Fly");
  expect((await gm.token("Harpy 1")).elevation).toBe(0);

  await put(gm, "Harpy 2", "Wyvern", [0, 10, (await gm.token("Wyvern")).elevation], { disposition: 1 });
  await gm.scriptDice({ d20: [1, 1] });
  await gm.click(/^Bite, Sting/, sky(gm));
  expect(await sky(gm).innerText()).toContain("Has acted. Bite, Sting");
  await gm.click("Next round", sky(gm));
  expect(await gm.cards.last().getByRole("button", { name: "Undo" }).count()).toBe(0);
});
