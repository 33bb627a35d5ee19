import { describe, expect, it } from "vitest";
import { MODULE } from "../support/actors";
import { openTable, versions } from "../support/table";
import { create, entry, openProfile, type, update } from "../support/sheets";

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

it("gives each list of defences the whole width of the profile and of a mount's sheet", async () => {
  const gm = await (await openTable({ canvas: false })).join();
  const opens = { profile: () => openProfile(gm, "Brannoc"), mount: () => create(gm, "actors", "mount", "Wyvern") };
  for (const [name, open] of Object.entries(opens)) {
    const sheet = await open();
    const section = sheet.locator('[data-section$=".defences"]');
    await gm.click(section.locator("summary"));
    const widths = (selector) => section.locator(selector).evaluateAll((all) => all.map((one) => one.offsetWidth));
    const [whole] = await widths(".swv-inputs");
    expect(await widths("textarea")).toEqual([whole, whole, whole]);
    await section.scrollIntoViewIfNeeded();
    await gm.screenshot(`defences-${name}`, sheet);
    await gm.click(sheet.locator('[data-action="close"]'));
  }
});

it("takes a name as it is typed while the last change comes back, and a number that is typed over itself", async () => {
  const gm = await (await openTable({ canvas: false })).join();
  const sheet = await create(gm, "actors", "mount", "Roc");
  await gm.setFaults({ latency: 150 });
  for (const [ac, name, delay] of [
    ["14", "Great roc", 50],
    ["15", "Old roc", 250],
  ] as const) {
    await sheet.getByLabel("Ascending AC").fill(ac);
    await sheet.getByLabel("Name").selectText();
    await gm.page.waitForTimeout(delay);
    await gm.page.keyboard.type(name, { delay: 40 });
    await gm.press("Tab");
    expect(await entry(gm, "actors", name).innerText()).toBe(name);
  }
  await gm.setFaults({ latency: 0 });
  await gm.click(sheet.locator('[data-action="close"]'));

  const profile = await openProfile(gm, "Brannoc");
  await profile.getByLabel("Ascending AC", { exact: true }).selectText();
  await gm.page.keyboard.type("15");
  await gm.press("Tab");
  expect(await profile.locator('[data-input="ac"]').getAttribute("data-origin")).toBe("override");
});
