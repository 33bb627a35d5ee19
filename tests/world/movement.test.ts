// Foundry's own ways of moving tokens and counting rounds. docs/developers/foundry.md has the evidence.
import { expect, it } from "vitest";
import { openDogfight } from "../support/dogfight";
import { addStrip, beginInTurn, beside, changeToken, seatOf, skyWindow, typeElevation } from "../support/moving";
import { openTable, pause, versions } from "../support/table";
import { favourIlsabet, playerNamed, yards } from "../support/vinesTable";

const SEATED = { off: 0, above: 0 };

it.each(versions(13))("checks an elevation typed into the HUD, and not one set by a macro (V%i)", async (version) => {
  const { gm, player } = await openDogfight({ version });
  await beginInTurn(gm);
  const seat = await seatOf(gm);
  await typeElevation(player, "Aldith", 200);
  expect(await player.notifications()).toEqual([expect.stringContaining("Goldwing cannot fly that way")]);
  expect([(await gm.token("Goldwing")).elevation, await seatOf(gm)]).toEqual([60, seat]);

  await pause(1000);
  await player.openHud("Aldith");
  await player.evaluate(() => void canvas.scene.tokens.getName("Goldwing").object.control({ releaseOthers: false }));
  await changeToken(player, "Goldwing", { elevation: 200 });
  expect([(await gm.token("Goldwing")).elevation, await seatOf(gm)]).toEqual([200, SEATED]);
});

it("takes a rider's typed elevation once, though the HUD submits it twice", async () => {
  const { gm } = await openDogfight();
  await (await gm.openHud("Aldith")).getByLabel("Elevation").fill("100");
  await gm.evaluate(() => {
    const box = document.querySelector("#token-hud [name=elevation]");
    box.dispatchEvent(new Event("change", { bubbles: true }));
    box.form.requestSubmit();
  });
  await gm.table.idle();
  expect([(await gm.token("Goldwing")).elevation, await seatOf(gm)]).toEqual([100, SEATED]);
});

it.each(versions(14))("ends a flight where the rules say, though a region pauses the game (V%i)", async (version) => {
  const { gm, player } = await openDogfight({ version });
  await beginInTurn(gm);
  const start = await gm.token("Goldwing");
  await addStrip(gm, (await beside(gm, "Goldwing", 20)).x, "pauseGame");
  await player.drag(await beside(player, "Goldwing", 0, -3.5), await beside(player, "Goldwing", 50, -3.5));
  expect(await player.evaluate(() => game.paused)).toBe(true);
  expect([Math.round(((await gm.token("Goldwing")).x - start.x) / 12), await seatOf(gm)]).toEqual([50, SEATED]);
  expect(await gm.notifications()).toEqual([]);

  await gm.evaluate(() => void Hooks.on("preMoveToken", ({ name }) => name !== "Goldwing"));
  expect(await skyWindow(gm).getByRole("button", { name: "Undo" }).getAttribute("title")).toBe("Undo the last move");
  await gm.click("Undo", skyWindow(gm));
  expect(await gm.notifications()).toEqual([expect.stringContaining("Something has kept Goldwing from moving")]);
});

it("keeps a rider on a mount whose move is split, and lets a walking rider reach the end of one", async () => {
  const { gm } = await openDogfight();
  await addStrip(gm, (await beside(gm, "Goldwing", 10)).x);
  const start = await gm.token("Goldwing");
  await changeToken(gm, "Goldwing", { x: start.x + 360, elevation: 0 });
  expect([(await gm.token("Goldwing")).x - start.x, await seatOf(gm)]).toEqual([360, SEATED]);

  const rider = await gm.token("Aldith");
  await addStrip(gm, (await beside(gm, "Aldith", 2)).x);
  await changeToken(gm, "Aldith", { x: rider.x + 240 });
  expect((await gm.token("Aldith")).x - rider.x).toBe(240);
  expect(await gm.cards.last().innerText()).toContain("Aldith dismounts.");
});

it("takes the end of a Vines drag for the leap, and not its first waypoint, and moves at the match's pace", async () => {
  const gm = await (await openTable({ scene: "vines", reducedMotion: "reduce" })).join();
  await favourIlsabet(gm);
  await gm.evaluate(() =>
    game.modules
      .get("sting-wing-vine")
      .api.startVines({ teams: [{ players: ["Ilsabet"] }, null], scene: canvas.scene.id })
      .then(() => null),
  );
  await gm.table.idle();
  await gm.evaluate(
    async (points) => {
      globalThis.paces = [];
      Hooks.on("preMoveToken", (_token, _movement, { animation }) => void paces.push(animation?.duration));
      const path = points.map(({ x, y }) => ({ x: x - 50, y: y - 50, checkpoint: true }));
      await canvas.scene.tokens.getName("Ilsabet").move(path, { method: "dragging" });
    },
    [yards(40, 20), yards(80, 70)],
  );
  await gm.table.idle();
  expect((await playerNamed(gm, "Ilsabet")).at).toMatchObject({ x: 80, y: 70 });
  expect(await gm.evaluate(() => [...new Set(paces)])).toEqual([600]);

  await typeElevation(gm, "Ilsabet", 12);
  expect((await playerNamed(gm, "Ilsabet")).at.z).toBe(12);
});

it("counts rounds by the encounter that the fliers are in", async () => {
  const gm = await (await openTable({ scene: "aerial" })).join();
  const begin = async (...names: string[]) => {
    const id = await gm.evaluate(async (wanted) => {
      const { scene } = canvas;
      const combatants = wanted.map((name) => ({ sceneId: scene.id, tokenId: scene.tokens.getName(name).id }));
      const combat = await Combat.create({ scene: scene.id, combatants });
      await combat.activate();
      await combat.startCombat();
      return combat.id;
    }, names);
    await gm.table.idle();
    return id;
  };
  const advance = async (id: string) => {
    await gm.evaluate(async (wanted) => {
      await game.combats.get(wanted).activate();
      await game.combats.get(wanted).nextRound();
    }, id);
    await gm.table.idle();
    return (await skyWindow(gm).locator(".swv-banner").innerText()).split(":")[0];
  };
  const brawl = await begin("Catapult", "Loader");
  const dogfight = await begin("Aldith", "Wyvern");
  await beginInTurn(gm);
  const harpies = await begin("Harpy 1");
  expect([await advance(brawl), await advance(dogfight), await advance(harpies)]).toEqual([
    "Round 1",
    "Round 2",
    "Round 2",
  ]);
  await gm.click("Next round", skyWindow(gm));
  expect(await gm.evaluate(() => game.combats.map(({ round }) => round))).toEqual([2, 3, 2]);

  // The old encounter is left open, and a new one is begun for the same fliers.
  expect(await advance(await begin("Aldith", "Harpy 2"))).toBe("Round 2");
});
