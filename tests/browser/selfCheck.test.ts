import AxeBuilder from "@axe-core/playwright";
import { describe, expect, it } from "vitest";
import { startCircle } from "../support/circle";
import { openTable, type Tab } from "../support/table";
import { withoutSeat, worldOf } from "../support/world";

const windowOf = (gm: Tab) => gm.page.locator("#swv-self-check");

async function open(gm: Tab) {
  await gm.sidebar("settings");
  await gm.click("Open the self-check");
}

const begin = (gm: Tab) => gm.page.getByRole("button", { name: "Run the self-check" }).click();
const reach = (gm: Tab, id: string) => windowOf(gm).locator(`[data-check="${id}"]`).waitFor({ timeout: 150_000 });

/** The report, once the run has ended, and the ids of the checks with each outcome. */
async function outcome(gm: Tab) {
  await windowOf(gm).getByRole("button", { name: "Copy the report" }).waitFor({ timeout: 150_000 });
  const report = await windowOf(gm).locator("textarea").inputValue();
  const ids = (word) => [...report.matchAll(new RegExp(`^${word} +(\\S+):`, "gm"))].map(([, id]) => id);
  return { report, passed: ids("PASS"), failed: ids("FAIL"), skipped: ids("SKIPPED") };
}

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
  it("passes on V13 in the middle of a match, unseen by a player, and leaves the world as it was", async () => {
    const table = await openTable({ version: 13, system: "dcc", reducedMotion: "reduce" });
    const gm = await table.join();
    const player = await table.join("player1");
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

    expect(await worldOf(gm)).toEqual(world);
    expect(await viewOf(gm)).toEqual(view);
    expect([await player.evaluate(() => seen), await player.notifications()]).toEqual([[], []]);

    await table.context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await gm.click("Copy the report");
    expect(await gm.evaluate(() => navigator.clipboard.readText())).toBe(report);
    const { violations } = await new AxeBuilder({ page: gm.page }).include(".swv-self-check").analyze();
    expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
  });

  it("passes on V14 under a system that refuses our types, behind a route prefix", async () => {
    const gm = await (await openTable({ version: 14, system: "pf2e", prefix: "/vtt", reducedMotion: "reduce" })).join();
    await gm.page.locator("#roll-mode").selectOption("gm");
    const world = await worldOf(gm);
    await open(gm);
    await begin(gm);
    const { report, failed, skipped } = await outcome(gm);
    expect({ failed, skipped }, report).toEqual({
      failed: [],
      skipped: ["socket", "noDice", "diceSoNice"],
    });
    expect(await worldOf(gm)).toEqual(world);
  });

  it("names what is wrong with a broken host, and still clears up", async () => {
    const gm = await (
      await openTable({ version: 14, system: "dnd5e", theme: "light", reducedMotion: "reduce" })
    ).join();
    await gm.evaluate(() => {
      const closest = Element.prototype.closest;
      Element.prototype.closest = function (selector) {
        return selector === ".chat-scroll" ? null : closest.call(this, selector);
      };
      const { updateDocuments } = TokenDocument;
      TokenDocument.updateDocuments = (updates, options) =>
        updateDocuments.call(TokenDocument, updates, { ...options, constrainOptions: undefined });
      Hooks.on("preCreateItem", ({ type }) => !type.endsWith(".bomb"));
      Hooks.on("preUpdateJournalEntry", (_entry, { flags }) => {
        const own = flags["sting-wing-vine"];
        if (own.probe) own.probe = foundry.utils.cleanHTML(own.probe);
      });
      globalThis.Worker = function () {
        throw new Error("Refused to create a worker");
      };
    });
    const world = await worldOf(gm);
    await open(gm);
    await begin(gm);
    const { report, failed } = await outcome(gm);
    expect(failed, report).toEqual(["flags", "type.bomb", "chatLog", "walls", "foes", "worker"]);
    expect(report).toContain("Not found: .chat-scroll.");
    expect(report).toContain("Refused to create a worker");
    expect(await windowOf(gm).locator("li").first().innerText()).toMatch(/^\s*Fail/);
    expect(await worldOf(gm)).toEqual(world);
    await gm.screenshot("self-check-failed", windowOf(gm));
  });

  it("is cleared away after a reload half-way, and when it is stopped", async () => {
    const table = await openTable({ canvas: false, dice3d: true });
    const gm = await table.join();
    const world = withoutSeat(await worldOf(gm));
    await open(gm);
    // The first card of a match never arrives, so the reload finds a match whose card is due.
    await gm.evaluate(() => {
      const { create } = ChatMessage;
      ChatMessage.create = (data, options) =>
        data.flags ? new Promise(() => (globalThis.stuck = true)) : create.call(ChatMessage, data, options);
    });
    await begin(gm);
    await gm.page.waitForFunction(() => globalThis.stuck, null, { timeout: 150_000 });
    expect((await worldOf(gm)).documents.length).toBeGreaterThan(world.documents.length + 10);
    await gm.reload();
    await expect
      .poll(() => gm.notifications(), { timeout: 20_000 })
      .toEqual(["An unfinished self-check has been cleared away."]);
    expect(withoutSeat(await worldOf(gm))).toEqual(world);
    expect(await gm.writes()).not.toContain("create ChatMessage");

    await open(gm);
    await begin(gm);
    await reach(gm, "diceSoNice");
    await gm.page.getByRole("button", { name: "Stop" }).dispatchEvent("click");
    const { failed, skipped, passed } = await outcome(gm);
    expect([failed, skipped.includes("worker")]).toEqual([[], true]);
    expect(passed).toEqual(expect.arrayContaining(["noDice", "diceSoNice", "clearedUp"]));
    expect(withoutSeat(await worldOf(gm))).toEqual(world);
  });

  it("is not offered to a player, needs the referee's seat, and ends tidily when it loses it", async () => {
    const table = await openTable({ canvas: false });
    const gm = await table.join();
    const [assistant, player] = [await table.join("assistant"), await table.join("player1")];
    await player.sidebar("settings");
    expect(await player.page.getByRole("button", { name: "Open the self-check" }).count()).toBe(0);
    await open(assistant);
    expect(
      await windowOf(assistant)
        .getByRole("button", { name: /Run|Referee/ })
        .allInnerTexts(),
    ).toEqual(["Referee here"]);
    await assistant.click("Referee here");

    await open(gm);
    const world = withoutSeat(await worldOf(gm));
    await assistant.setFaults({ latency: 100 });
    await begin(assistant);
    await reach(assistant, "options");
    await gm.page.getByRole("button", { name: "Referee here" }).click();
    const { report, skipped } = await outcome(assistant);
    expect(skipped, report).toContain("worker");
    expect(report).toContain("Another tab took over as referee.");
    await expect.poll(async () => withoutSeat(await worldOf(gm)), { timeout: 20_000 }).toEqual(world);
  });
});
