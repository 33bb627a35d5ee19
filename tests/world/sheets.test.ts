import { describe, expect, it } from "vitest";
import { MODULE } from "../support/actors";
import { openTable, versions } from "../support/table";
import { create, entry, openProfile, type, update } from "../support/sheets";

const origin = (profile, key: string) => profile.locator(`[data-input="${key}"] .swv-origin`).innerText();

describe.each(versions(14))("on V%i", (version) => {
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

it("shows the sheet's value again each time its box in the profile is cleared", async () => {
  const gm = await (await openTable({ canvas: false })).join();
  const profile = await openProfile(gm, "Brannoc");
  for (const typed of ["", "", " "]) {
    await type(gm, profile, "Ascending AC", typed);
    expect(await profile.getByLabel("Ascending AC", { exact: true }).inputValue()).toBe("15");
  }
});
