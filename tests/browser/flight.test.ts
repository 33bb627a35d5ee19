import { describe, expect, it } from "vitest";
import { marks } from "../support/dogfight";
import { beside, PIXELS_PER_FOOT, skyWindow } from "../support/moving";
import { dogfight, expectSeated, flyAll, gauge, planner, row, title } from "../support/flying";

describe("flying all at once", () => {
  it("names the rule that a leg breaks, and flies it once the GM allows it", async () => {
    const { gm, player } = await dogfight();
    await player.click("Plan flight", await player.openHud("Aldith"));
    const start = await player.token("Goldwing");
    await player.clickAt(await beside(player, "Goldwing", 50));
    expect([await gauge(player, "forward"), await gauge(player, "turns")]).toEqual(["30 ft", "4"]);
    await player.hover(await beside(player, "Goldwing", 20, -30));
    expect((await marks(player)).join()).toContain("A8: Too sharp");
    await player.clickAt(await beside(player, "Goldwing", 100));
    expect(await planner(player).innerText()).toContain("A3 Too far: 100 ft, with a speed of 80 ft.");
    await player.press("Enter");
    await player.click("Ask the GM");

    expect(await row(gm, "Goldwing").innerText()).toContain("Breaks A3");
    await gm.click("Allow anyway");
    await player.reload();
    await flyAll(gm);
    expect((await gm.token("Goldwing")).x).toBe(start.x + 100 * PIXELS_PER_FOOT);
    expect(await gm.cards.last().innerText()).toContain("Allowed by the GM");

    await gm.click("Undo", skyWindow(gm));
    expect((await gm.token("Goldwing")).x).toBe(start.x);
    expect(await title(gm)).toBe("Round 1: 1 of 6 ready");
  });
});

describe("free flight", () => {
  it("climbs, lands, dismounts and mounts from the HUD and the keys", async () => {
    const { gm, player } = await dogfight();
    await player.click("Climb", await player.openHud("Aldith"));
    await player.press("Comma");
    await player.press("Comma");
    expect((await gm.token("Goldwing")).elevation).toBe(50);
    await player.target("Harpy 1");
    expect(await marks(player)).toEqual(
      expect.arrayContaining(["50 ft", expect.stringMatching(/^▲ 40 ft · range \d+ ft$/)]),
    );
    await gm.drag(await beside(gm, "Goldwing", 0, -3.5), await beside(gm, "Goldwing", 20, -3.5));
    await expectSeated(gm);

    await player.click("Land", await player.openHud("Aldith"));
    await player.drag("Aldith", await beside(player, "Aldith", 10));
    expect(await player.cards.last().innerText()).toContain("Aldith dismounts.");
    await player.target();
    await player.click("Sting, Wing & Vine", await player.openHud("Aldith"));
    await player.click("Mount", player.hud);
    await player.click("Take off", await player.openHud("Aldith"));
    expect((await gm.token("Aldith")).elevation).toBe(10);
    await expectSeated(gm);
  });
});
