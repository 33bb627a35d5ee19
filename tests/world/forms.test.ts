import { describe, expect, it } from "vitest";
import { MODULE } from "../support/actors";
import { openGallery } from "../support/gallery";
import { call } from "../support/scripts";
import { create, openProfile, type, update } from "../support/sheets";
import { openTable, type Tab } from "../support/table";

const join = async (options = {}) => (await openTable({ canvas: false, chat: false, ...options })).join();
const shown = (sheet, label: string) => sheet.getByLabel(label, { exact: true }).inputValue();
const close = (gm: Tab, sheet) => gm.click(sheet.locator('[data-action="close"]'));

const creature = (gm: Tab, name: string) =>
  gm.evaluate(([module, name]) => game.modules.get(module).api.creature(game.actors.getName(name)), [MODULE, name]);

async function gallery(gm: Tab, method: string, ...given: unknown[]) {
  await gm.evaluate(
    ([module, method, given]) =>
      game.modules
        .get(module)
        .api.gallery[method](...given)
        .then(Boolean),
    [MODULE, method, given],
  );
  await gm.table.idle();
}

const give = async (gm: Tab, id: string, name: string) =>
  gallery(gm, "give", id, await gm.evaluate((name) => game.actors.getName(name).uuid, name));

async function openSheet(gm: Tab, name: string) {
  await gm.evaluate((name) => game.actors.getName(name).sheet.render(true).then(Boolean), name);
  await gm.table.idle();
  return gm.page.locator(".swv-sheet:not(.swv-profile)");
}

describe.each(["dcc", "pf2e"])("gear under %s", (system) => {
  it("is used as it was given, and as the GM has edited it", async () => {
    const gm = await join({ system });
    const club = async () => (await creature(gm, "Brannoc")).club;
    await give(gm, "club", "Brannoc");
    await give(gm, "torch", "Brannoc");
    expect(await club()).toMatchObject({ kind: "torch", attack: 0 });
    const profile = await openProfile(gm, "Brannoc");
    await gm.click("Take in hand: Club");
    expect(await club()).toMatchObject({ kind: "club" });
    await give(gm, "torch", "Brannoc");
    expect([(await club()).kind, await profile.locator(".swv-gear li").count()]).toEqual(["torch", 2]);
    await close(gm, profile);

    const window = await openGallery(gm);
    await gm.click("Import: Torch");
    await gm.click("Open: Torch");
    await type(gm, gm.page.locator(".swv-sheet"), "To hit", "+3");
    await type(gm, gm.page.locator(".swv-sheet"), "Name", "Brand");
    await window.getByRole("button", { name: "Give: Brand" }).waitFor();
    for (const name of ["Brannoc", "Sable"]) {
      await give(gm, "torch", name);
      expect((await creature(gm, name)).club).toMatchObject({ kind: "torch", attack: 3 });
    }

    await give(gm, "firePot", "Sable");
    await gm.evaluate(async (module) => {
      const pot = game.actors.getName("Sable").items.getName("Fire pot");
      await pot.update({ [pot.system.swv ? "system.swv.quantity" : `flags.${module}.profile.data.quantity`]: 0 });
    }, MODULE);
    expect((await creature(gm, "Sable")).bombs).toMatchObject([{ quantity: 0 }]);
    await give(gm, "firePot", "Sable");
    expect((await creature(gm, "Sable")).bombs).toMatchObject([{ quantity: 3 }]);
  });
});

it("leaves a Vines player the kit that they were lent, once, when they get their first gear", async () => {
  const gm = await join();
  await gm.table.join("player1");
  const profile = await openProfile(gm, "Brannoc");
  await gm.click("Add: Vines gear");
  expect((await creature(gm, "Brannoc")).vines).toMatchObject({ oiled: true, goggles: true, claw: true });
  expect(await profile.locator(".swv-gear li").count()).toBe(4);
  await gm.click("Remove Oil");
  await gm.click("Remove gear");
  expect((await creature(gm, "Brannoc")).vines).toMatchObject({ oiled: false, goggles: true });

  await give(gm, "oil", "Sable");
  const kinds = await gm.evaluate(() =>
    game.actors.getName("Sable").items.contents.flatMap(({ system }) => system.swv?.kind ?? []),
  );
  expect(kinds.toSorted()).toEqual(["claw", "goggles", "oil"]);
});

it("places and fields the gallery's actors as the GM has edited them", async () => {
  const gm = await join();
  await gallery(gm, "import", ["griffon", "monkeys"]);
  const sheet = await openSheet(gm, "Griffon");
  await sheet.getByLabel("Size").selectOption("huge");
  await type(gm, sheet, "Name", "Goldwing");
  const token = await gm.evaluate(async (module) => {
    const [placed] = await game.modules.get(module).api.gallery.place("griffon", { at: { x: 500, y: 500 } });
    return placed.toObject();
  }, MODULE);
  expect(token).toMatchObject({ name: "Goldwing", width: 3, height: 3 });

  const [goalie, captain] = await gm.evaluate(() =>
    ["goalie", "captain"].map(
      (role) => game.actors.find(({ id, system }) => id.includes("monkeys") && system.swv.role === role).name,
    ),
  );
  await update(gm, goalie, { name: "Wren", "system.swv.role": "captain" });
  await update(gm, captain, { "system.swv.role": "goalie" });
  const { state } = await call(gm, "startVines", { teams: ["Mudbank Monkeys", null] });
  const roles = Object.fromEntries(state.match.players.slice(0, 6).map(({ name, role }) => [name, role]));
  expect(roles).toMatchObject({ Wren: "captain", [captain]: "goalie" });
});

it("stores what is typed in the profile, even if it is the number that was shown", async () => {
  const gm = await join({ system: "plain" });
  await gm.evaluate(() =>
    Actor.create(["Ada", "Bo"].map((name) => ({ name, type: game.actors.getName("Brannoc").type }))).then(Boolean),
  );
  const profile = await openProfile(gm, "Ada");
  await type(gm, profile, "Hit points", "17");
  await type(gm, profile, "Hit points", "13");
  expect(await creature(gm, "Ada")).toMatchObject({ hp: 13, maxHp: 17 });
  await type(gm, profile, "Hit points", "999");
  expect(await gm.notifications()).toEqual([expect.stringContaining("cannot be more than Maximum HP (17)")]);
  expect(await creature(gm, "Ada")).toMatchObject({ hp: 13, maxHp: 17 });
});

it("keeps each of a mount's numbers in one place", async () => {
  const gm = await join();
  await gallery(gm, "import", "griffon");
  const [sheet, profile] = [await openSheet(gm, "Griffon"), await openProfile(gm, "Griffon")];
  await type(gm, profile, "Hit points", "12");
  expect(await shown(sheet, "Hit points")).toBe("12");
  await type(gm, sheet, "Hit points", "9");
  expect([await shown(profile, "Hit points"), (await creature(gm, "Griffon")).hp]).toEqual(["9", 9]);

  // As version 0.1.0 stored an override, and the damage taken since.
  const old = { version: 1, overrides: { hp: "20", ac: "19" }, tallies: { hp: -5 } };
  await update(gm, "Griffon", { [`flags.${MODULE}.profile`]: old });
  await gm.table.idle();
  expect([await shown(sheet, "Hit points"), await shown(sheet, "Ascending AC")]).toEqual(["15", "19"]);
  await type(gm, sheet, "Hit points", "11");
  expect(await creature(gm, "Griffon")).toMatchObject({ hp: 11, ac: 19 });
});

it("refuses numbers that cannot be, takes a group in any order, and opens what is stored", async () => {
  const gm = await join();
  const stored = (name: string) =>
    gm.evaluate((name) => (game.actors.getName(name) ?? game.items.getName(name))._source.system.swv, name);

  const bow = await create(gm, "items", "aerialWeapon", "Bow");
  await bow.getByLabel("Kind").selectOption("missile");
  await gm.table.idle();
  const ranges = async (...typed: string[]) => {
    for (const [index, band] of ["Short", "Medium", "Long"].entries())
      await type(gm, bow, `${band} range`, typed[index]);
    const { shortRange, mediumRange, longRange } = await stored("Bow");
    return [shortRange, mediumRange, longRange];
  };
  expect(await ranges("300", "140", "10")).toEqual([50, 100, 150]);
  expect((await gm.notifications())[0]).toContain("Short range (300) cannot be more than Medium range (100)");
  expect(await ranges("120", "240 ft", "1,000")).toEqual([120, 240, 1000]);
  await gm.evaluate(() => game.items.getName("Bow").update({ "system.swv.shortRange": 300 }).then(Boolean));
  await type(gm, bow, "To hit", "2");
  expect(await stored("Bow")).toMatchObject({ shortRange: 300, attack: 2 });
  await close(gm, bow);

  const roc = await create(gm, "actors", "mount", "Roc");
  await type(gm, roc, "Hit points", "55 hp");
  await type(gm, roc, "Maximum HP", "55");
  await type(gm, roc, "Hit points", "999");
  await type(gm, roc, "Climb ratio", "1/2");
  await type(gm, roc, "Ascending AC", "AC 5");
  expect(await stored("Roc")).toMatchObject({ hp: { value: 55, max: 55 }, ac: 5, climbRatio: 0.5 });
  expect(await shown(roc, "Hit points")).toBe("999");
  await close(gm, roc);

  const blue = await create(gm, "actors", "scorpion", "Blue");
  await gm.notifications();
  await type(gm, blue, "Hit dice", "-5");
  await type(gm, blue, "Name", " ");
  await type(gm, blue, "Poison DC", "DC 14");
  expect(await gm.notifications()).toEqual([
    "Hit dice: “-5” can never come to 1 or more.",
    "Name: This cannot be left blank.",
  ]);
  expect(await stored("Blue")).toMatchObject({ hitDice: "3d8", poisonDc: 14 });
  await update(gm, "Blue", { "system.swv.hitDice": "-5" });
  await gm.table.idle();
  expect([await shown(blue, "Hit dice"), await blue.locator(".swv-problem").count()]).toEqual(["-5", 0]);
});

it("asks before the table editor's typing is lost, and reads numbers with their units", async () => {
  const gm = await join();
  await gm.sidebar("settings");
  await gm.click(/Edit the tables/);
  const editor = gm.page.locator("#swv-aerial-tables");
  await gm.click("2-3 Consequences");
  await type(gm, editor, "column 1", "90%");
  expect(await editor.getByRole("status").innerText()).toContain("No gaps");
  await close(gm, editor);
  await gm.click("Cancel");
  expect(await shown(editor, "column 1")).toBe("90");
  await close(gm, editor);
  await gm.click("Discard the changes");
  expect(await editor.count()).toBe(0);
});

it("refuses in plain words, and names a field as its form does", async () => {
  const gm = await join({ scene: "aerial", chat: true });
  const sky = await call(gm, "startAerial");
  const [attacker, target] = [(await gm.token("Wyvern")).uuid, (await gm.token("Harpy 1")).uuid];
  const spell = { type: "spell", attacker, targets: [target], name: "", area: null, damage: null, disables: "sleep" };
  const refusal = async (action: object) => (await call(gm, "send", sky.id, "act", action)).message;
  expect(await refusal({ ...spell, save: { kind: "will", dc: 5000, halves: false } })).toBe(
    "The DC can be 1000 at most.",
  );
  expect(await refusal({ type: "attack", attacker, target, weapon: "", modifier: -5000 })).toBe(
    "The modifier must be at least -1000.",
  );
  expect(await refusal({ type: "attack", attacker })).toBe("“target” is missing.");
  expect((await call(gm, "startVines", { arena: "swamp" })).message).toBe(
    "The argument “arena” is wrong. It must be one of: box, spheroid, forest.",
  );

  await gm.notifications();
  await gm.say("/swv demo");
  await gm.say("/swv vines swamp");
  expect(await gm.notifications()).toEqual([
    expect.stringContaining("Say which game: /swv demo scorpion"),
    "“swamp” is neither an arena nor a saved team. The arenas are: box, spheroid, forest.",
  ]);
});
