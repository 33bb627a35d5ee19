import { describe, expect, it } from "vitest";
import { MODULE } from "../support/actors";
import { openTable, type Tab, versions } from "../support/table";

/** Makes a document as a GM does, with the sidebar's button, and gives the sheet that opens. */
async function create(gm: Tab, directory: "actors" | "items", type: string, name: string) {
  await gm.sidebar(directory);
  await gm.click(gm.page.locator(`#${directory} [data-action="createEntry"]`));
  const dialog = gm.page.locator("dialog").last();
  await dialog.getByLabel("Name").fill(name);
  await dialog.getByLabel("Type").selectOption(`${MODULE}.${type}`);
  await gm.click(dialog.locator("button[type=submit]").first());
  return gm.page.locator(".swv-sheet").last();
}

async function type(tab: Tab, sheet, label: string, text: string) {
  await sheet.getByLabel(label, { exact: true }).fill(text);
  await tab.press("Tab");
}

const entry = (tab: Tab, directory: string, name: string) =>
  tab.page.locator(`#${directory} [data-entry-id]`, { hasText: name });

async function openProfile(tab: Tab, name: string) {
  await tab.sidebar("actors");
  await entry(tab, "actors", name).click({ button: "right" });
  await tab.click("Games profile");
  return tab.page.locator(".swv-profile");
}

const origin = (profile, key: string) => profile.locator(`[data-input="${key}"] .swv-origin`).innerText();

const update = (gm: Tab, name: string, changes) =>
  gm.evaluate(([name, changes]) => game.actors.getName(name).update(changes).then(Boolean), [name, changes]);

describe.each(versions(14))("on V%i", (version) => {
  it("edits a scorpion, and keeps what it refuses in the box", async () => {
    const table = await openTable({ version, canvas: false });
    const gm = await table.join();
    const sheet = await create(gm, "actors", "scorpion", "Old Blue");
    const stored = () => gm.evaluate(() => game.actors.getName("Old Blue")._source.system.swv);
    expect(await stored()).toMatchObject({ version: 1, hitDice: "3d8", ac: 15, attack: 2, poisonRounds: "3d10" });

    await type(gm, sheet, "To hit", " + 4");
    await type(gm, sheet, "Hit dice", "plenty");
    expect(await gm.notifications()).toEqual([expect.stringContaining("plenty")]);
    expect(await sheet.getByLabel("Hit dice").inputValue()).toBe("plenty");
    expect(await sheet.getByLabel("Hit dice").getAttribute("aria-invalid")).toBe("true");
    expect(await stored()).toMatchObject({ hitDice: "3d8", attack: 4 });

    // DCC's own code runs on it, and writes its short names into the live data.
    const survived = await gm.evaluate(() => {
      const actor = game.actors.getName("Old Blue");
      actor.getRollData();
      return [actor.system.ac, actor.system.swv.ac, actor.img];
    });
    expect(survived).toEqual([15, 15, `modules/${MODULE}/art/scorpion.svg`]);

    await type(gm, sheet, "Name", "<b>{{Blue}}</b>");
    expect(await entry(gm, "actors", "<b>{{Blue}}</b>").count()).toBe(1);
  });

  it("shows where a character's numbers came from, and lets the GM alone override them", async () => {
    const table = await openTable({ version, canvas: false });
    const [gm, player] = [await table.join(), await table.join("player1")];
    await update(gm, "Brannoc", { "system.attributes.speed.fly": "like a <i>brick</i>" });
    const profile = await openProfile(gm, "Brannoc");

    expect(await profile.locator(".swv-sheet-notice").innerText()).toContain("cannot read “like a <i>brick</i>”");
    expect([await origin(profile, "ac"), await origin(profile, "turnClass")]).toEqual(["Sheet", "Default"]);
    await type(gm, profile, "Fly speed (ft)", "18 m");
    await type(gm, profile, "Ascending AC", "19");
    expect(await profile.getByLabel("Fly speed (ft)", { exact: true }).inputValue()).toBe("60");
    expect(await profile.locator(".swv-sheet-notice").count()).toBe(0);

    const theirs = (await openProfile(player, "Brannoc")).getByLabel("Ascending AC", { exact: true });
    expect([await theirs.inputValue(), await theirs.isDisabled()]).toEqual(["19", true]);

    await gm.click("Drop the GM's override of Ascending AC");
    expect([await theirs.inputValue(), await origin(profile, "ac")]).toEqual(["15", "Sheet"]);
  });
});

it("takes our gear on a host's actor by a drop, edits it and removes it", async () => {
  const table = await openTable({ system: "dnd5e", canvas: false });
  const gm = await table.join();
  const item = await create(gm, "items", "aerialWeapon", "Sky lance");
  expect(await item.getByLabel("Long range").count()).toBe(0);
  await item.getByLabel("Kind").selectOption("catapult");
  await table.idle();
  await type(gm, item, "Long range", "400 ft");
  await gm.click(item.locator('[data-action="close"]'));

  const profile = await openProfile(gm, "Brannoc");
  await gm.evaluate(() => Item.create({ name: "Rope", type: "loot" }).then(Boolean));
  await gm.sidebar("items");
  for (const name of ["Sky lance", "Rope"]) await entry(gm, "items", name).dragTo(profile.locator(".swv-sheet-header"));
  await table.idle();
  expect(await profile.locator(".swv-gear li").allInnerTexts()).toEqual([expect.stringContaining("50/100/400 ft")]);
  expect(await gm.notifications()).toEqual(["Rope is not gear that this sheet can use."]);

  await gm.click("Remove Sky lance");
  await gm.click("Remove gear");
  expect(await profile.locator(".swv-gear li").count()).toBe(0);

  await gm.click("Add: Vines gear");
  const kinds = await gm.page.locator(".swv-sheet").last().locator("option").allInnerTexts();
  expect(kinds).toEqual(["Strap", "Claw", "Oil", "Goggles"]);
});

it("keeps what is being typed when someone else changes the actor", async () => {
  const table = await openTable({ canvas: false });
  const gm = await table.join();
  const box = (await openProfile(gm, "Brannoc")).getByLabel("Ascending AC", { exact: true });
  await box.selectText();
  await gm.page.keyboard.type("2");
  await update(gm, "Brannoc", { "system.attributes.hp.value": 3 });
  await table.idle();
  await gm.page.keyboard.type("1");
  await gm.press("Tab");
  expect(await box.inputValue()).toBe("21");
});

it("leaves a profile from a newer version untouched", async () => {
  const table = await openTable({ canvas: false });
  const gm = await table.join();
  await update(gm, "Brannoc", { [`flags.${MODULE}.profile`]: { version: 2, overrides: { ac: "30" } } });
  const profile = await openProfile(gm, "Brannoc");
  expect(await profile.locator(".swv-sheet-notice").innerText()).toContain("newer version");
  expect(await profile.locator("[data-field]:enabled").count()).toBe(0);
});

it("makes an ordinary actor where the host cannot prepare ours", async () => {
  const table = await openTable({ system: "exaltedthird", canvas: false });
  // The host's own complaint about the actor that is never saved.
  table.allowErrors(/health\.levels/);
  const gm = await table.join();
  const sheet = await create(gm, "actors", "scorpion", "Old Blue");
  await type(gm, sheet, "Ascending AC", "17");
  const made = await gm.evaluate(() => game.actors.filter(({ name }) => name === "Old Blue").map((one) => one._source));
  expect(made).toMatchObject([
    { type: "npc", flags: { [MODULE]: { profile: { type: "scorpion", data: { ac: 17 } } } } },
  ]);
});

it.for(["dcc", "pf2e", "exaltedthird"])(
  "opens the profile from a sheet's header and makes gear under %s",
  async (system) => {
    const table = await openTable({ system, version: system === "dcc" ? 13 : 14, canvas: false });
    const gm = await table.join();
    await gm.sidebar("actors");
    await gm.click(entry(gm, "actors", "Sable").getByRole("button"));
    await gm.click(gm.page.locator('.plain-sheet [data-action="toggleControls"]'));
    await gm.click("Games profile");
    const profile = gm.page.locator(".swv-profile");
    expect(await profile.locator(".swv-sheet-notice").count()).toBe(0);
    expect(await origin(profile, "ac")).toBe(system.startsWith("exalted") ? "Converted" : "Sheet");

    await gm.click("Add: Bomb");
    await type(gm, gm.page.locator(".swv-sheet").last(), "Quantity", "3");
    expect(await profile.locator(".swv-gear li").innerText()).toContain("3× · 2d6");
  },
);
