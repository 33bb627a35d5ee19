import { describe, expect, it } from "vitest";
import { openTable, type Tab } from "../support/table";

const SYSTEMS = ["dcc", "ose", "dnd5e", "shadowdark", "pf2e", "exaltedthird", "exaltedessence", "exalted2e", "plain"];

const counts = (gm: Tab) =>
  gm.evaluate(() => ({ actors: game.actors.size, items: game.items.size, tokens: canvas.scene.tokens.size }));

async function openGallery(gm: Tab) {
  await gm.sidebar("actors");
  await gm.click("Sting, Wing & Vine gallery");
  const gallery = gm.page.locator("#swv-gallery");
  await gallery.waitFor();
  return gallery;
}

describe("the gallery", () => {
  it("imports by a click, once, and leaves the GM's changes alone", async () => {
    const table = await openTable({ version: 13, latency: 100, prefix: "/foundry" });
    const gm = await table.join();
    const before = await counts(gm);
    const gallery = await openGallery(gm);

    await gallery.getByRole("button", { name: "Import: Saltpan Hunters" }).click();
    await gm.click("Import all of these");
    await gallery.getByRole("button", { name: "Open: Camel thighbone" }).waitFor();
    const all = { ...before, actors: before.actors + 5 + 12, items: before.items + 3 };
    expect(await counts(gm)).toEqual(all);

    await gm.evaluate(async () => {
      await game.actors.getName("Old Maruk").update({ name: "Maruk the Elder" });
      await game.actors.getName("Harrow").delete();
    });
    await gm.click("Import: Saltpan Hunters");
    await gallery.getByRole("button", { name: "Open: Saltpan Hunters" }).waitFor();
    expect(await counts(gm)).toEqual(all);
    expect(
      await gm.evaluate(() => ["Maruk the Elder", "Old Maruk"].map((name) => !!game.actors.getName(name))),
    ).toEqual([true, false]);

    await gm.click("Open: Red widow");
    expect(await gm.page.locator(".sheet").getByLabel("Poison DC").inputValue()).toBe("14");
  });

  it("places creatures and hands out gear, by a drag or a click", async () => {
    const table = await openTable({ version: 14, system: "dnd5e" });
    const gm = await table.join();
    const before = await counts(gm);
    const gallery = await openGallery(gm);
    await gm.click("Aerial combat", gallery);
    const dragToMap = async (id, place) => {
      await gallery.locator(`[data-entry="${id}"] > img`).hover();
      await gm.page.mouse.down();
      await gm.hover(place, 4);
      await gm.page.mouse.up();
      await table.idle();
    };
    const weapons = (name) =>
      gm.evaluate(
        (who) =>
          game.modules
            .get("sting-wing-vine")
            .api.creature(who)
            .weapons.map((weapon) => weapon.name),
        name,
      );

    await dragToMap("griffon", { x: 300, y: 700 });
    await expect.poll(async () => (await counts(gm)).tokens).toBe(before.tokens + 1);
    expect(await gm.token("Griffon")).toMatchObject({ centre: { x: 300, y: 700 }, width: 2, actorLink: false });
    expect(await weapons("Griffon")).toEqual(["Claws", "Beak"]);

    await dragToMap("lance", "Brannoc");
    await expect.poll(() => weapons("Brannoc")).toContain("Sky lance");
    await dragToMap("lance", { x: 100, y: 100 });
    await expect.poll(() => gm.notifications()).toContain("Sky lance is gear. Drop it on a token or a sheet.");

    await gm.select("Brannoc", "Sable");
    await gm.click("Give: Sky lance");
    for (const name of ["Brannoc", "Sable"]) {
      expect((await weapons(name)).filter((weapon) => weapon === "Sky lance")).toHaveLength(1);
    }

    await gm.click("Open: Griffon");
    const sheet = gm.page.locator(".application.sheet");
    await gm.evaluate(() => {
      game.actors.getName("Griffon").sheet.setPosition({ left: 0, top: 0 });
      foundry.applications.instances.get("swv-gallery").setPosition({ left: 680 });
    });
    await gallery.locator('[data-entry="anvil"] > img').dragTo(sheet, { targetPosition: { x: 100, y: 200 } });
    await sheet.getByText("Anvil").first().waitFor();
    await gm.evaluate(() => game.actors.getName("Griffon").sheet.close());

    await gm.click("Place: Harpy");
    await gm.click("Place: Harpy");
    const harpies = await gm.evaluate(() =>
      canvas.scene.tokens.filter(({ name }) => name === "Harpy").map(({ x, y }) => `${x} ${y}`),
    );
    expect(new Set(harpies).size).toBe(2);

    await gm.click("Vines", gallery);
    await gm.click("Place: Mudbank Monkeys");
    await gm.notifications();
    await gm.click("Place: Mudbank Monkeys");
    expect(await gm.notifications()).toEqual(["Mudbank Monkeys are all on this scene already."]);
    expect(await counts(gm)).toEqual({ items: before.items, actors: before.actors + 8, tokens: before.tokens + 9 });
  });

  it("says so when its files cannot be fetched, and tries again", async () => {
    const table = await openTable({ canvas: false });
    table.allowErrors(/Failed to load resource/);
    const gm = await table.join();
    await gm.page.route("**/gallery/vines.json", (route) => route.fulfill({ status: 404 }), { times: 1 });
    await gm.say("/swv gallery");
    await expect
      .poll(() => gm.notifications())
      .toEqual([expect.stringContaining("data/gallery/vines.json could not be read")]);
    await openGallery(gm);
    await gm.click("Give: Club");
    expect(await gm.notifications()).toEqual([expect.stringContaining("Select the tokens")]);
  });

  it.each(SYSTEMS)("gives the same creatures under %s", async (system) => {
    const table = await openTable({ system, canvas: false, version: SYSTEMS.indexOf(system) % 2 ? 13 : 14 });
    const gm = await table.join();
    const read = await gm.evaluate(async () => {
      const { api } = game.modules.get("sting-wing-vine");
      const ids = (await api.gallery.list()).map(({ id }) => id);
      const [first, second] = await Promise.all([api.gallery.import(ids), api.gallery.import(ids)]);
      const named = (name) => api.creature(first.find((document) => document.name === name));
      const quick = await api.startQuickVines({ teams: ["Greywater Herons", "Ironwood Jaguars"] });
      return {
        same: first.length === second.length && first.every((document, index) => document === second[index]),
        creatures: ["Roc", "Borzu the Ox", "Bombardier", "Sky lancer", "Still Pool"].map(named),
        teams: quick.state.match.teams.map(({ name }) => name),
      };
    });
    expect(read).toMatchObject({ same: true, teams: ["Greywater Herons", "Ironwood Jaguars"] });
    expect(read.creatures).toMatchObject([
      {
        hp: 90,
        ac: 15,
        flySpeed: 110,
        flight: { turnClass: "heavy" },
        weapons: [{ attack: 11, count: 2, natural: true }, { name: "Beak" }],
      },
      {
        hp: 9,
        maxHp: 9,
        ac: 10,
        meleeDamage: 2,
        luck: null,
        poisonSave: { bonus: 1 },
        flySpeed: null,
        club: { attack: -1 },
      },
      { weapons: [{ name: "Javelin", attack: 3, range: [30, 60, 90] }], bombs: [{ name: "Fire pot", quantity: 3 }] },
      { deedDie: 5, luck: 11, actionDice: [20] },
      { vines: { role: "goalie", immune: true, traits: { athletics: 5, dexterity: 4 } } },
    ]);
  });
});
