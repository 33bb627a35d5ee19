import { describe, expect, it } from "vitest";
import { eventually, openTable, type Tab } from "../support/table";
import { matchesHere, removeDemos, startDemo } from "../support/welcome";

const world = (gm: Tab) =>
  gm.evaluate(() =>
    ["actors", "items", "scenes", "journal", "folders", "messages", "combats"].flatMap((kind) =>
      game[kind].map((document) => JSON.stringify(document.toObject())).sort(),
    ),
  );

describe("the welcome card", () => {
  it("is posted once, for GMs only", async () => {
    const table = await openTable({ welcome: true, canvas: false });
    const player = await table.join("player1");
    const gm = await table.join();
    await table.join("assistant");
    await gm.reload();
    expect([await gm.cards.count(), await player.cards.count()]).toEqual([1, 0]);

    await gm.evaluate(() => game.messages.contents[0].delete());
    await gm.reload();
    expect(await gm.cards.count()).toBe(0);

    await gm.sidebar("settings");
    await gm.click(/Open the gallery/);
    await gm.page.locator("#swv-gallery").waitFor();
  });

  it.each([
    { version: 13, system: "dcc" },
    { version: 14, system: "pf2e" },
  ] as const)("sets up each game, and takes away exactly what it made (V$version, $system)", async (switches) => {
    const table = await openTable({ ...switches, welcome: true });
    const gm = await table.join();
    await gm.evaluate(() => game.modules.get("sting-wing-vine").api.gallery.import(["griffon", "herons"]));
    const before = await world(gm);

    await startDemo(gm, "scorpion");
    await gm.click("Light the scorpion");
    await startDemo(gm, "scorpion");
    expect(await matchesHere(gm)).toMatchObject([
      { steps: 2, state: { circle: { teams: ["Saltpan Hunters", "Red Dune Drovers"] } } },
    ]);

    await startDemo(gm, "aerial");
    const [{ state: sky }] = await matchesHere(gm);
    expect(sky.phase).toBe("declare");
    expect(Object.values(sky.tracks).filter(({ mount }) => mount)).toHaveLength(1);
    await gm.click("Fly");
    await eventually(async () => (await gm.token("Young dragon")).x).toBeLessThan(1800);
    await gm.click("NPCs act");
    expect(await gm.cards.last().innerText()).toMatch(/Young dragon, Fire breath/);

    await startDemo(gm, "vines");
    expect((await matchesHere(gm))[0].state.match.players).toHaveLength(12);
    await gm.click("Tip-off");
    expect(await gm.evaluate(() => game.scenes.active.name)).toBe("Desert camp");

    await removeDemos(gm);
    expect(await world(gm)).toEqual(before);
    expect(await gm.evaluate(() => canvas.scene.name)).toBe("Desert camp");
  });
});
