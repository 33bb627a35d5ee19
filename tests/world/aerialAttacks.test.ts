import { describe, expect, it } from "vitest";
import { cardText, changeActor, marks, mountHp, openDogfight, put, sheetValue } from "../support/dogfight";
import { attackWindow, DCC_HP, line, press, rollFromDccSheet } from "../support/attacking";
import { eventually } from "../support/table";

describe("melee", () => {
  it("throws a rider with a crit, misses the catch, and lets the rider's player choose what the crash breaks", async () => {
    const { gm, player } = await openDogfight({ system: "dcc" });
    await gm.target("Aldith");
    await put(gm, "Wyvern", "Goldwing", [10, 0, 75]);
    await gm.scriptDice({ d20: [15, 20, 3], d10: [2, 10], d6: [1, 1, 1, 1, 6, 1, 1, 1, 1, 6] });
    await press(gm, "Wyvern", "Bite, Sting → Aldith");
    expect(await cardText(player)).toMatch(
      /from above.*Bite crits Aldith.*thrown.*misses the catch at 10 ft.*crashes from 60 ft/,
    );
    expect(await sheetValue(gm, "Aldith", DCC_HP)).toBe(22);
    expect(
      (await marks(player)).filter((text) => text === "60 ft"),
      "one stack of coins",
    ).toHaveLength(1);

    await player.reload();
    await gm.scriptDice({ d10: [9], d20: [2] });
    await player.click("−2 Agility");
    const values = [DCC_HP, "system.abilities.agl.value", "system.abilities.str.value"];
    expect(await Promise.all(values.map((path) => sheetValue(gm, "Aldith", path)))).toEqual([2, 8, 10]);
    expect([(await gm.token("Aldith")).elevation, (await gm.token("Goldwing")).elevation]).toEqual([0, 60]);

    await gm.click(line(gm, "misses the catch").getByRole("button", { name: "Change: DC" }));
    await gm.page.getByLabel("DC", { exact: true }).fill("7");
    await gm.click("Apply");
    expect(await cardText(player)).toContain("Aldith is back in the saddle at 10 ft");
    expect(await Promise.all(values.map((path) => sheetValue(gm, "Aldith", path)))).toEqual([18, 10, 10]);
    expect([(await gm.token("Aldith")).elevation, (await gm.token("Goldwing")).elevation]).toEqual([10, 10]);
  });

  it("fights a head-on pass from the front, with claw, claw and bite on one card, and a strike back", async () => {
    const { gm, player } = await openDogfight({ system: "dnd5e", version: 14, theme: "light" });
    await gm.tool("swv-aerial");
    for (const [tab, name, feet] of [
      [player, "Goldwing", 80],
      [gm, "Wyvern", -70],
    ] as const) {
      const { centre } = await tab.token(name);
      await press(tab, name === "Goldwing" ? "Aldith" : name, "Plan flight");
      await tab.clickAt({ x: centre.x + feet * 12, y: centre.y });
      await tab.click("Ready");
    }
    await gm.click("Fly", gm.page.locator(".swv-match"));
    await gm.click("Fly");
    expect((await gm.token("Goldwing")).x - (await gm.token("Wyvern")).x).toBeGreaterThan(40 * 12);

    await player.target("Wyvern");
    await gm.scriptDice({ d20: [18, 15, 2, 15], d10: [3, 7, 9], d6: [2, 3, 4] });
    const cards = await player.cards.count();
    await press(player, "Aldith", "Goldwing: Claw ×2, Bite → Wyvern");
    expect(await player.cards.count()).toBe(cards + 1);
    expect(await cardText(player)).toMatch(
      /from the front, as they pass.*Claw hits Wyvern's head.*Claw misses Wyvern's wing.*Bite hits Wyvern's body/,
    );
    expect(await mountHp(gm, "Wyvern")).toBe(43);

    // The first claw becomes a miss, and the bite keeps its own dice.
    await gm.click(line(gm, "Claw hits").locator("button.swv-roll").last());
    await gm.page.getByLabel("d20", { exact: true }).fill("3");
    await gm.click("Apply");
    expect(await mountHp(gm, "Wyvern")).toBe(45);

    await gm.scriptDice({ d20: [18, 2, 2], d10: [1, 1] });
    await gm.click("Strike back: Wyvern", gm.cards.last());
    expect(await cardText(player)).toMatch(/Attacks Goldwing from the front.*Bite misses Aldith/);
    await press(player, "Aldith", "Attack…");
    expect(await attackWindow(player).innerText()).toContain("Aldith is in melee this round, and cannot shoot.");
  });
});

describe("from afar", () => {
  it("breathes a cone on a rider and mount, who save separately", async () => {
    const { gm, player } = await openDogfight({ system: "dcc" });
    await put(gm, "Wyvern", "Goldwing", [45, -10, 80]);
    await gm.target("Aldith");
    await press(gm, "Wyvern", "Spell or breath…");
    const form = attackWindow(gm);
    await form.getByLabel("Name").fill("<b>Fire</b>");
    await form.getByLabel("Damage").fill("lots");
    await gm.click("Cast or breathe");
    expect((await gm.notifications()).join()).toContain("is not a sum of dice");
    await form.getByLabel("Damage").fill("2D6 + 1");
    expect(await form.innerText()).toContain("Catches: Aldith, Goldwing");
    expect((await marks(gm)).join()).toMatch(/\d+ ft – \d+ ft/);
    await gm.scriptDice({ d6: [5, 5], d20: [13, 11] });
    await gm.click("Cast or breathe");

    await player.click("Roll Reflex, DC 15");
    await player.click(/^Burn/);
    await player.click("Roll Reflex, DC 15");
    expect(await cardText(player)).toMatch(/<b>Fire<\/b>.*Aldith saves.*Aldith takes 5.*Goldwing saves/);
    expect([await sheetValue(gm, "Aldith", DCC_HP), await mountHp(gm, "Goldwing")]).toEqual([17, 35]);
    expect(await sheetValue(gm, "Aldith", "system.abilities.lck.value")).toBeLessThan(13);

    // A burst whose damage the host has rolled.
    await player.scriptDice([1, 2]);
    await player.evaluate(async () => void (await ChatMessage.create({ rolls: [await new Roll("2d6").evaluate()] })));
    await player.target("Harpy 2", "Harpy 3");
    await press(player, "Aldith", "Spell or breath…");
    await attackWindow(player).getByLabel("Area").selectOption("sphere");
    await attackWindow(player).getByLabel("Use").selectOption({ label: "2d6 = 3" });
    await attackWindow(player).locator("[name=save]").selectOption("");
    await player.click("Cast or breathe");
    expect(await Promise.all([1, 2, 3].map((number) => mountHp(gm, `Harpy ${number}`)))).toEqual([14, 11, 11]);

    // One aimed at a spot on the map, first far below the harpy that is there.
    const { centre, elevation } = await player.token("Harpy 1");
    await press(player, "Aldith", "Spell or breath…");
    await attackWindow(player).getByLabel("Radius (ft)").fill("5");
    await attackWindow(player).getByLabel("Damage").fill("2");
    await attackWindow(player).getByRole("button", { name: "Aim at a spot on the map" }).click();
    await player.clickAt(centre);
    await attackWindow(player).getByLabel("Elevation").fill("-100");
    await eventually(() => attackWindow(player).innerText()).toContain("Nobody is in that area.");
    await attackWindow(player).getByLabel("Elevation").fill(String(elevation));

    await player.click("Cast or breathe");
    expect(await Promise.all([1, 2, 3].map((number) => mountHp(gm, `Harpy ${number}`)))).toEqual([12, 11, 11]);
  });

  it("fires a catapult along a drawn arc, and shows nothing of a hidden one", async () => {
    const { gm, player } = await openDogfight({ system: "pf2e", version: 14 });
    await put(gm, "Harpy 3", "Catapult", [60, 0, 20]);
    await gm.target("Aldith");
    await press(gm, "Catapult", "Attack…");
    await gm.scriptDice({ d10: [9], d20: [19], d6: [2, 2, 2] });
    await gm.click("Hail of stones", attackWindow(gm));
    expect(await cardText(player)).toMatch(
      /The shot peaks at 75 ft.*Hail of stones hits Goldwing's body.*Goldwing takes 6/,
    );
    expect(await marks(player)).toContain("peak 75 ft");

    await gm.reload();
    expect(await marks(gm)).not.toContain("peak 75 ft");

    await put(gm, "Catapult", "Catapult", [0, 0, 0], { hidden: true });
    await eventually(() => marks(player)).not.toContain("peak 75 ft");
    await player.reload();
    expect(await player.page.locator("#chat").innerHTML()).not.toContain("Catapult");
  });

  it("keeps a blind attack's dice, verdict and marks from the player", async () => {
    const { gm, player } = await openDogfight({ dice3d: true });
    await gm.evaluate(() => game.settings.set("core", "rollMode", "blindroll"));
    await put(gm, "Harpy 1", "Wyvern", [-50, 0, 60], { disposition: 1 });
    await gm.target("Harpy 1");
    await press(gm, "Catapult", /^Hail of stones/);
    await eventually(() => marks(gm)).toContain("peak 75 ft");
    expect(await marks(player)).not.toContain("peak 75 ft");
    expect(await player.page.locator("#chat").innerHTML()).not.toMatch(/Harpy|swv-die/);
  });

  it("names why an attack cannot be made, and changes nothing", async () => {
    const { gm, player } = await openDogfight();
    await put(gm, "Wyvern", "Goldwing", [10, 0, 250]);
    await player.target("Wyvern");
    await gm.writes();
    await press(player, "Aldith", "Attack…");
    const form = attackWindow(player);
    expect(await form.innerText()).toMatch(/Wyvern is out of reach: 180 ft away[^]*Wyvern is out of range: 191 ft/);
    await form.getByRole("button", { name: "Lance" }).click({ force: true });
    await player.click("Bomb", form);
    expect(await form.innerText()).toContain("Goldwing has not crossed above Wyvern");
    expect(await gm.writes()).toEqual([]);

    await gm.evaluate(async () => {
      const others = canvas.scene.tokens.filter(({ name }) => !["Aldith", "Goldwing"].includes(name));
      await canvas.scene.deleteEmbeddedDocuments(
        "Token",
        others.map(({ id }) => id),
      );
    });
    await eventually(() => form.innerText()).toContain("There is no target.");
  });
});

describe("harm from elsewhere", () => {
  it("offers the GM table 2-3, and drops a flier that falls asleep", async () => {
    const { gm, player } = await openDogfight();
    await changeActor(gm, "Harpy 1", { "system.swv.hp.value": 13 });
    expect(await gm.page.locator("#chat").innerText()).not.toContain("Where was the hit?");
    await changeActor(player, "Goldwing", { "system.swv.hp.value": 19 });
    expect(await cardText(gm)).toContain("Goldwing has lost 21 HP in the air. Where was the hit?");
    expect(await player.page.locator("#chat").innerText()).not.toContain("Where was the hit?");
    await gm.click(gm.cards.last().getByRole("button", { name: "Tail" }).locator("path"));
    expect(await cardText(player)).toMatch(/Tail, below 75%: one turn fewer.*Tail, below 50%/);
    expect(await mountHp(gm, "Goldwing")).toBe(19);

    await press(gm, "Aldith", "Injuries");
    await gm.click("Clear: Tail, below 50%");
    expect(await gm.page.locator(".swv-window .swv-injuries li").allInnerTexts()).toEqual([
      expect.stringContaining("one turn fewer"),
    ]);

    await gm.scriptDice({ d6: [2, 3] });
    await gm.evaluate(() =>
      canvas.scene.tokens
        .getName("Harpy 3")
        .actor.toggleStatusEffect("sleep")
        .then(() => null),
    );
    await eventually(() => cardText(player)).toMatch(/Harpy 3 is unconscious.*crashes from 20 ft/);
    await gm.table.idle();
    expect([(await gm.token("Harpy 3")).elevation, await mountHp(gm, "Harpy 3")]).toEqual([0, 9]);
  });

  it("follows an attack from a DCC sheet, with its total and damage, our crit table and no damage twice", async () => {
    const { gm, player } = await openDogfight({ system: "dcc" });
    await put(gm, "Wyvern", "Goldwing", [15, 0, 60]);
    await player.target("Wyvern");
    await player.scriptDice({ d20: [20], d5: [3], d8: [4] });
    await gm.scriptDice({ d10: [1] });
    const inTheAir = await rollFromDccSheet(player, "Spear");
    await eventually(() => cardText(player)).toContain("Mighty Deed");
    await player.click(player.cards.last().getByRole("button", { name: "Head" }).locator("path"));
    expect(await cardText(player)).toMatch(/Spear crits Wyvern's head.*= 23.*Wyvern takes 7.*Head crit: −2 to attacks/);
    expect(await player.cards.nth(-2).innerText()).not.toContain("Critical");
    expect(inTheAir).toBeNull();
    expect(await mountHp(gm, "Wyvern")).toBe(45);

    await player.target("Loader");
    await player.scriptDice({ d20: [20], d5: [1], d6: [2] });
    const onTheGround = await rollFromDccSheet(player, "Shortbow");
    await eventually(() => cardText(player)).toContain("Critical");
    expect(onTheGround).toBe("Loader");
  });
});
