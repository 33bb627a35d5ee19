import { describe, expect, it } from "vitest";
import { cardText, marks, mountHp, openDogfight, put } from "../support/dogfight";
import { attackWindow, press } from "../support/attacking";

describe("melee", () => {
  it("lands a Deed on the wing, which slows the next plan until the wing heals", async () => {
    const { gm, player } = await openDogfight({ system: "dcc", version: 13 });
    await put(gm, "Wyvern", "Goldwing", [15, 0, 60]);
    await gm.scriptDice({ d5: [4], d20: [15], d12: [12] });
    await press(player, "Aldith", "Aldith: Lance → Wyvern");
    expect(await cardText(gm)).toContain("Attacks Wyvern from the front");
    expect(await player.cards.last().getByRole("button", { name: "Tail" }).count()).toBe(0);
    await player.click(player.cards.last().getByRole("button", { name: "Wing" }).locator("path").last());

    expect(await cardText(player)).toMatch(/Lance hits Wyvern's wing.*Wyvern takes 16.*Wing, below 75%: speed × 3\/4/);
    expect(await cardText(player)).not.toContain("36/52");
    expect(await mountHp(gm, "Wyvern")).toBe(36);
    await press(gm, "Wyvern", "Plan flight");
    expect(await gm.page.locator(".swv-planner [data-gauge=forward] b").innerText()).toMatch(/^5[23]/);
    await gm.press("Escape");

    const sheet = await gm.openSheet("Wyvern");
    await expect
      .poll(() => sheet.locator(".swv-mount").innerText())
      .toMatch(/52\.5 ft[^]*× 3\/4: Wing, below 75%[^]*lifts at 39 HP/);
    for (const hp of ["39", "38"]) {
      await sheet.locator('[data-field="hp.value"]').fill(hp);
      await gm.press("Tab");
      await expect.poll(() => sheet.locator(".swv-mount").innerText()).toContain("No injuries");
    }
  });
});

describe("from afar", () => {
  it("drops a bomb that misses wildly and strikes someone below", async () => {
    const { gm, player } = await openDogfight();
    await put(gm, "Wyvern", "Goldwing", [5, 0, 40]);
    await put(gm, "Harpy 2", "Goldwing", [10, 15, 20]);
    await put(gm, "Harpy 3", "Goldwing", [15, -10, 10]);
    await press(player, "Aldith", "Bomb…");
    await gm.scriptDice({ d30: [1, 14], d20: [12, 2, 3], d5: [1], d10: [2], d8: [3], d6: [2, 3] });
    await attackWindow(player).getByRole("button", { name: "Wing" }).focus();
    await player.press("Enter");

    expect(await cardText(player)).toMatch(
      /It misses Wyvern wildly.*Harpy 2 is not in its way.*Harpy 3 does not see it.*2 ft right: it strikes the wing/,
    );
    expect(await Promise.all(["Wyvern", "Harpy 1", "Harpy 2", "Harpy 3"].map((name) => mountHp(gm, name)))).toEqual([
      52, 14, 14, 9,
    ]);
    expect(await marks(player)).toContain("2 ft");
    const pots = () =>
      gm.evaluate(() => canvas.scene.tokens.getName("Aldith").actor.items.getName("Fire pot").system.swv.quantity);
    expect(await pots()).toBe(1);
    await gm.click("Undo", gm.cards.last());
    expect([await pots(), await mountHp(gm, "Harpy 3")]).toEqual([2, 14]);
    expect(await marks(player)).not.toContain("2 ft");
  });
});
