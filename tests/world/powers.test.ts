import { expect, it } from "vitest";
import { attackWindow, press } from "../support/attacking";
import { cardText, changeActor, openDogfight, put, sheetValue } from "../support/dogfight";
import type { Tab } from "../support/table";
import { call } from "../support/world";

const powersOf = (tab: Tab, name: string) =>
  tab.evaluate((token) => {
    const { api } = game.modules.get("sting-wing-vine");
    return api.creature(canvas.scene.tokens.getName(token).actor).powers;
  }, name);

const usesOf = async (tab: Tab, name: string) => (await powersOf(tab, name)).map(({ uses }) => uses?.left ?? null);

async function command(tab: Tab, name: string) {
  const { id } = await call(tab, "startAerial");
  await call(tab, "send", id, name);
}

it("breathes in one click and only forwards, recharges by the round, and takes both back", async () => {
  const { gm } = await openDogfight();
  await call(gm, "gallery.place", "dragon");
  await gm.target("Harpy 1");
  await put(gm, "Harpy 1", "Wyvern", [-30, 20, 300]);
  // Foundry's rotation 0 faces south.
  await put(gm, "Young dragon", "Harpy 1", [0, -40, 300], { rotation: 180 });
  await gm.target("Harpy 1");
  await press(gm, "Young dragon", "Powers…");
  expect(await attackWindow(gm).innerText()).toContain("can only breathe forwards");

  await put(gm, "Young dragon", "Harpy 1", [0, -40, 300], { rotation: 0 });
  await gm.scriptDice({ d6: [1, 1, 1, 1, 1, 1], d20: [20] });
  await press(gm, "Young dragon", "Fire breath → Harpy 1");
  expect(await cardText(gm)).toContain("Fire breath");
  expect(await usesOf(gm, "Young dragon")).toEqual([0]);

  await gm.scriptDice({ d6: [5] });
  await command(gm, "round");
  expect(await cardText(gm)).toContain("Young dragon's Fire breath is ready again.");
  expect(await usesOf(gm, "Young dragon")).toEqual([1]);
  await command(gm, "undo");
  expect(await usesOf(gm, "Young dragon")).toEqual([0]);
  await command(gm, "undo");
  expect(await usesOf(gm, "Young dragon")).toEqual([1]);
});

it("keeps a power that was typed into the spell form, edits it and removes it", async () => {
  const { gm } = await openDogfight();
  await press(gm, "Wyvern", "Spell or breath…");
  await attackWindow(gm).locator("[name=name]").fill("Venom");
  await attackWindow(gm).locator("[name=damage]").fill("2d6");
  await gm.click("Keep as a power");
  const list = gm.page.locator(".swv-powers");
  await list.locator("[name=shape]").selectOption("targets");
  await gm.click("Save", list);
  expect(await gm.notifications()).toEqual([expect.stringContaining("Venom has no area")]);
  expect(await powersOf(gm, "Wyvern")).toEqual([]);
  await list.locator("[name=shape]").selectOption("line");
  await gm.click("Save", list);
  expect(await powersOf(gm, "Wyvern")).toMatchObject([{ name: "Venom", kind: "breath", uses: null }]);

  await gm.click("Powers", attackWindow(gm));
  await gm.click("Edit powers");
  await gm.click("Edit Venom");
  await list.locator("[name=uses]").fill("3");
  await gm.click("Save", list);
  expect(await usesOf(gm, "Wyvern")).toEqual([3]);
  await gm.click("Remove Venom");
  await gm.click("Remove power", gm.page.locator(".swv-confirm"));
  expect(await powersOf(gm, "Wyvern")).toEqual([]);
});

it("spends a Fifth Edition player's own spell slot, and gives it back", async () => {
  const { gm, player } = await openDogfight({ system: "dnd5e" });
  await changeActor(gm, "Aldith", { "system.spells.spell1": { value: 2, max: 2 } });
  const activity = {
    type: "save",
    activation: { type: "action" },
    range: { value: 500, units: "ft" },
    save: { ability: ["dex"], dc: { value: 13 } },
    damage: { onSave: "half", parts: [{ number: 1, denomination: 4, types: ["cold"] }] },
  };
  await gm.evaluate(async (a) => {
    const spell = { name: "Sleet", type: "spell", system: { level: 1, method: "spell", activities: { a } } };
    await canvas.scene.tokens.getName("Aldith").actor.createEmbeddedDocuments("Item", [spell]);
  }, activity);
  await player.target("Wyvern");
  await press(player, "Aldith", /Sleet \(2 left\) → Wyvern/);
  const slots = () => sheetValue(gm, "Aldith", "system.spells.spell1.value");
  expect(await slots()).toBe(1);
  await command(gm, "undo");
  expect(await slots()).toBe(2);
});

it("shows a wizard's own parts, with what a hit would do, and her HP only to the GM", async () => {
  const { gm, player } = await openDogfight();
  await call(gm, "gallery.place", "wizard");
  await put(gm, "Sky wizard", "Goldwing", [0, -10, 60], { rotation: 90 });
  await player.target("Sky wizard");
  await gm.scriptDice({ d20: [15] });
  await press(player, "Aldith", /Aldith: .* → Sky wizard/);
  const side = (tab: Tab) => tab.cards.last().locator("[data-outcome=wing]").innerText();
  expect(await side(player)).toMatch(/Side\s*speed × \S+ below 50% HP/);
  expect(await side(gm)).toContain("after 10 damage");
  await player.click(player.cards.last().locator("[data-location=wing]"));
  expect(await cardText(gm)).toContain("Sky wizard's side");
  expect(await cardText(gm)).not.toMatch(/\bwing\b/i);
});
