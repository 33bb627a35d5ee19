// Levels and detached windows, which only V14 has.
import { expect, it } from "vitest";
import { marks, openDogfight } from "../support/dogfight";
import { changeToken, skyWindow } from "../support/moving";
import { eventually, openTable, type Tab } from "../support/table";
import { playerNamed } from "../support/vinesTable";

const UPSTAIRS = "upstairsLevel000";

const addUpstairs = (gm: Tab) =>
  gm.evaluate(async (_id) => {
    const level = { _id, name: "Upstairs", elevation: { bottom: 30, top: 200 } };
    await canvas.scene.createEmbeddedDocuments("Level", [level], { keepId: true });
  }, UPSTAIRS);

async function viewUpstairs(tab: Tab) {
  await tab.evaluate(async (level) => void (await canvas.scene.view({ level })), UPSTAIRS);
  await tab.table.idle();
}

it("does not name to a player a token on a level that is not drawn", async () => {
  const { gm, player } = await openDogfight({ version: 14 });
  await addUpstairs(gm);
  await player.tool("swv-aerial");
  const named = async () => (await skyWindow(player).innerText()).match(/Wyvern|Harpy 1/g)?.sort();
  await eventually(async () => new Set(await named())).toEqual(new Set(["Harpy 1", "Wyvern"]));
  await changeToken(gm, "Wyvern", { level: UPSTAIRS });
  await eventually(async () => new Set(await named())).toEqual(new Set(["Harpy 1"]));
  await viewUpstairs(player);
  await eventually(async () => new Set(await named())).toEqual(new Set(["Wyvern"]));
});

it("places a creature on the floor of the level in view, which is its ground", async () => {
  const gm = await (await openTable({ version: 14, scene: "aerial" })).join();
  await addUpstairs(gm);
  await viewUpstairs(gm);
  const id = await gm.evaluate(async () => {
    await game.modules.get("sting-wing-vine").api.gallery.place("pegasus");
    return canvas.scene.tokens.contents.at(-1).id;
  });
  await gm.table.idle();
  expect(await gm.token(id)).toMatchObject({ level: UPSTAIRS, elevation: 30 });
  expect(await marks(gm)).toEqual([]);

  await gm.select(id);
  await gm.press("Period");
  expect([(await gm.token(id)).elevation, await marks(gm)]).toEqual([40, ["10 ft"]]);
  await gm.press("Comma");
  await gm.press("Comma");
  expect([(await gm.token(id)).elevation, await gm.notifications()]).toEqual([
    30,
    [expect.stringContaining("on the ground")],
  ]);

  await changeToken(gm, "Pegasus", { elevation: 50 });
  await gm.evaluate(
    async (wanted) => void (await canvas.scene.tokens.get(wanted).actor.toggleStatusEffect("unconscious")),
    id,
  );
  await gm.table.idle();
  expect(await gm.cards.last().innerText()).toContain("crashes from 20 ft");
  expect((await gm.token(id)).elevation).toBe(30);
});

it("measures the sky and the arena from the floor of the level where a scene opens", async () => {
  const gm = await (await openTable({ version: 14, scene: "vines", reducedMotion: "reduce" })).join();
  await gm.evaluate(async () => {
    await canvas.level.update({ "elevation.bottom": 100, "elevation.top": 400 });
    const { api } = game.modules.get("sting-wing-vine");
    await api.gallery.place("pegasus");
    await api.startVines({ teams: [{ players: ["Ilsabet"] }, null], scene: canvas.scene.id });
  });
  await gm.table.idle();
  expect((await gm.token("Ilsabet")).elevation).toBe(100 + Math.round((await playerNamed(gm, "Ilsabet")).at.z));
  expect((await gm.token("Pegasus")).elevation).toBe(100);
  await gm.tool("swv-aerial");
  await gm.evaluate(() => void canvas.scene.tokens.getName("Pegasus").object.control());
  await gm.press("Comma");
  expect(await gm.notifications()).toEqual([expect.stringMatching(/Pegasus .*on the ground/)]);
});
