import AxeBuilder from "@axe-core/playwright";
import { describe, expect, it } from "vitest";
import { startCircle } from "../support/circle";
import { openTable, type Tab } from "../support/table";
import { worldOf } from "../support/world";
import { begin, open, outcome, windowOf } from "../support/selfCheck";

const viewOf = (tab: Tab) =>
  tab.evaluate(() => ({
    scene: canvas.scene.id,
    pan: [canvas.stage.pivot.x, canvas.stage.pivot.y, canvas.stage.scale.x],
    selected: canvas.tokens.controlled.map(({ id }) => id),
    targeted: [...game.user.targets].map(({ id }) => id),
    windows: [...foundry.applications.instances.keys()].filter((id) => id.startsWith("swv-match")),
    listeners: Object.values(Hooks.events).flat().length,
  }));

describe("the self-check", () => {
  it("passes on V13 behind a route prefix in the middle of a match, unseen by a player, and leaves the world as it was", async () => {
    const table = await openTable({ version: 13, system: "dcc", prefix: "/vtt", reducedMotion: "reduce" });
    const gm = await table.join();
    const player = await table.join("player1");
    // Vines adds its hooks when it is first loaded, and those must not be counted as left behind by the self-check.
    await gm.tool("swv-vines");
    await gm.click(gm.page.locator('.swv-window [data-action="close"]'));
    await startCircle(gm);
    await gm.evaluate(async () => {
      await game.settings.set("sting-wing-vine", "realCoins", true);
      canvas.pan({ x: 900, y: 700, scale: 0.4 });
      canvas.tokens.placeables[0].control();
      canvas.tokens.placeables[1].setTarget(true);
    });
    await player.evaluate(() => {
      globalThis.seen = [];
      for (const hook of ["renderChatMessageHTML", "renderApplicationV2", "canvasReady"]) {
        Hooks.on(hook, (what) => what.hasFrame !== false && seen.push(hook));
      }
    });
    const chunks = () =>
      gm.evaluate(
        () => performance.getEntriesByType("resource").filter(({ name }) => /scripts\/selfCheck/.test(name)).length,
      );
    await gm.evaluate(() => performance.setResourceTimingBufferSize(10_000));
    const [world, view] = [await worldOf(gm), await viewOf(gm)];
    expect(await chunks()).toBe(0);

    await open(gm);
    expect(await chunks()).toBe(1);
    await gm.screenshot("self-check-start", windowOf(gm));
    await begin(gm);
    const { report, passed, failed, skipped } = await outcome(gm);
    expect({ failed, skipped }, report).toEqual({
      failed: [],
      skipped: ["savedRolls", "audience", "noDice", "diceSoNice", "levels", "detached"],
    });
    expect(passed).toEqual(
      expect.arrayContaining(["socket", "walls", "regions", "hudMove", "type.bomb", "vines", "bet", "worker"]),
    );
    expect(report).toMatch(/^sting-wing-vine \d+\.\d+\.\d+\nFoundry VTT 13\.347\nSystem: dcc \d/);

    // A world's first bet with real coins begins its list of held stakes, which stays, empty.
    const after = await worldOf(gm);
    const list = after.documents.find(({ source }) => source.key === "sting-wing-vine.heldStakes");
    expect(JSON.parse(JSON.parse(list.source.value)).matches).toEqual({});
    expect({ ...after, documents: after.documents.filter((other) => other !== list) }).toEqual(world);
    expect(await viewOf(gm)).toEqual(view);
    expect([await player.evaluate(() => seen), await player.notifications()]).toEqual([[], []]);

    await table.context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await gm.click("Copy the report");
    expect(await gm.evaluate(() => navigator.clipboard.readText())).toBe(report);
    const { violations } = await new AxeBuilder({ page: gm.page }).include(".swv-self-check").analyze();
    expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
  });
});
