import { describe, expect, it } from "vitest";
import { openTable } from "../support/table";
import { counts, openGallery } from "../support/gallery";

const SYSTEMS = ["dcc", "ose", "dnd5e", "shadowdark", "pf2e", "exaltedthird", "exaltedessence", "exalted2e", "plain"];

describe("the gallery", () => {
  it("imports by a click, once, and leaves the GM's changes alone", async () => {
    const table = await openTable({ version: 13, latency: 100 });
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
