import { describe, expect, it } from "vitest";
import { openTable } from "../support/table";
import { counts, openGallery } from "../support/gallery";

describe("the gallery", () => {
  it("places creatures and hands out gear, by a drag or a click", async () => {
    const table = await openTable({ version: 14, system: "dnd5e", prefix: "/foundry" });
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
});
