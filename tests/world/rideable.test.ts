import { describe, expect, it } from "vitest";
import { openDogfight, sheetValue } from "../support/dogfight";
import { beginInTurn, beside, changeToken, seatOf, skyWindow, typeElevation } from "../support/moving";

const HP = "system.attributes.hp.value";

describe.each([
  ["disallow", 13],
  ["dismount", 14],
  ["moveridden", 14],
] as const)("with Rideable set to %s (V%i)", (rideable, version) => {
  it("keeps a rider's moves to the rules, and lets the rider fall once, alone", async () => {
    const { gm, player } = await openDogfight({ rideable, version });
    await beginInTurn(gm);
    await changeToken(gm, "Goldwing", { elevation: 0 });
    await changeToken(gm, "Aldith", { y: (await gm.token("Aldith")).y + 120 });
    await gm.evaluate(async () => {
      const [rider, mount] = ["Aldith", "Goldwing"].map((name) => canvas.scene.tokens.getName(name));
      await game.Rideable.Mount([rider], mount);
    });
    await gm.table.idle();
    await changeToken(gm, "Goldwing", { elevation: 20 });
    const [seat, start] = [await seatOf(gm), await gm.token("Goldwing")];
    expect(seat.above).toBe(5);

    await typeElevation(player, "Aldith", 200);
    expect(await player.notifications()).toEqual([expect.stringContaining("Goldwing cannot fly that way")]);
    await player.evaluate(() => void canvas.tokens.hud.close());
    await player.drag("Aldith", await beside(player, "Aldith", 50));
    await player.click(player.page.locator(".swv-window:not(.swv-match) .swv-primary"));
    const flown = await gm.token("Goldwing");
    expect([Math.round((flown.x - start.x) / 60), flown.elevation, await seatOf(gm)]).toEqual([10, 20, seat]);

    const [hp, cards] = [await sheetValue(gm, "Aldith", HP), await gm.cards.count()];
    await gm.notifications();
    await gm.scriptDice({ d6: [2, 3] });
    await player.drag("Aldith", await beside(player, "Aldith", 0, 15));
    await player.click("Jump");
    const fallen = await gm.token("Aldith");
    expect(fallen).toMatchObject({ elevation: 0, flags: { Rideable: { RidingFlag: false } } });
    expect(fallen.centre.y).toBeGreaterThan(flown.centre.y + 120);
    expect(await gm.token("Goldwing")).toMatchObject({ x: flown.x, y: flown.y, elevation: 20 });
    expect([await sheetValue(gm, "Aldith", HP), await gm.cards.count()]).toEqual([hp - 5, cards + 1]);
    expect(await gm.notifications()).toEqual([]);

    await gm.click("Undo", skyWindow(gm));
    expect([await sheetValue(gm, "Aldith", HP), await seatOf(gm)]).toEqual([hp, seat]);
  });
});
