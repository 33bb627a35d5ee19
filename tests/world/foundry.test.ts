// Behaviours of Foundry and of other packages that the module has to work round. docs/developers/foundry.md has the evidence.
import { expect, it } from "vitest";
import { firstCharge, seatedTable, startCircle, storedMatch } from "../support/circle";
import { openTable } from "../support/table";
import { board } from "../support/vinesTable";

const AT_BRANNOC = firstCharge(1, [20, 1, 19]);

it.each([13, 14] as const)("seats everyone past their foes under dnd5e on V%i", async (version) => {
  const { gm } = await seatedTable({ system: "dnd5e", version });
  const { centre, radius, circle } = (await storedMatch(gm)).state;
  for (const { name } of circle.seats) {
    const seat = (await gm.token(name)).centre;
    expect(Math.hypot(seat.x - centre.x, seat.y - centre.y), name).toBeCloseTo(radius, -1);
  }
});

it("does not wait for 3D dice that are not thrown on this screen", async () => {
  const { gm, others } = await seatedTable({ dice3d: true }, "player1");
  const [player] = others;
  await gm.evaluate(() => game.settings.set("core", "rollMode", "gmroll"));
  // With its timers stopped, the player's tab cannot give up waiting either.
  await player.evaluate(() => {
    const { setTimeout } = window;
    Object.assign(window, { setTimeout: (work, delay) => (delay >= 5000 ? 0 : setTimeout(work, delay)) });
  });
  await gm.scriptDice(AT_BRANNOC);
  await gm.click("Light the scorpion");
  expect(await board(player).locator(".swv-yours").count()).toBe(1);
});

it("opens the window for a player who is asked while the chat log is out of sight", async () => {
  const { gm, others } = await seatedTable({}, "player1", "player2");
  for (const player of others) {
    await player.sidebar("combat");
    await player.click("Close Window", board(player));
  }
  await gm.scriptDice(AT_BRANNOC);
  await gm.click("Light the scorpion");
  expect(await Promise.all(others.map((player) => board(player).count()))).toEqual([1, 0]);
});

it("makes tokens on a level that the scene has, once the default one is deleted", async () => {
  const gm = await (await openTable({ version: 14 })).join();
  await gm.evaluate(async () => {
    await canvas.scene.createEmbeddedDocuments("Level", [{ _id: "theOnlyLevelLeft", name: "Sand" }], { keepId: true });
    await canvas.scene.deleteEmbeddedDocuments("Level", ["defaultLevel0000"]);
    canvas.tokens.releaseAll();
  });
  await startCircle(gm);
  expect((await gm.token("Blue scorpion")).level).toBe("theOnlyLevelLeft");
});
