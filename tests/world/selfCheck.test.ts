import { describe, expect, it } from "vitest";
import { eventually, openTable, type Tab } from "../support/table";
import { withoutRefereeLock, worldOf } from "../support/world";
import { begin, open, outcome, windowOf } from "../support/selfCheck";

const reach = (gm: Tab, id: string) => windowOf(gm).locator(`[data-check="${id}"]`).waitFor({ timeout: 150_000 });

/** Node loads no styles, so this sets the one property that the self-check looks for. */
async function openInNode(gm: Tab) {
  await gm.evaluate(() => document.body.style.setProperty("--swv-paper", "white"));
  await open(gm);
}

describe("the self-check", () => {
  it("passes on V14 under a system that refuses our types", async () => {
    const gm = await (await openTable({ version: 14, system: "pf2e", reducedMotion: "reduce" })).join();
    await gm.page.locator("#roll-mode").selectOption("gm");
    const world = await worldOf(gm);
    await openInNode(gm);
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
    await openInNode(gm);
    await begin(gm);
    const { report, failed } = await outcome(gm);
    expect(failed, report).toEqual(["flags", "type.bomb", "chatLog", "walls", "foes", "worker"]);
    expect(report).toContain("Not found: .chat-scroll.");
    expect(report).toContain("Refused to create a worker");
    expect(await windowOf(gm).locator("li").first().innerText()).toMatch(/^\s*Fail/);
    expect(await worldOf(gm)).toEqual(world);
  });

  it("is cleared away after a reload half-way, and when it is stopped", async () => {
    const table = await openTable({ canvas: false, dice3d: true });
    const gm = await table.join();
    const world = withoutRefereeLock(await worldOf(gm));
    await openInNode(gm);
    // The first card of a match never arrives, so the reload finds a match whose card is due.
    await gm.evaluate(() => {
      const { create } = ChatMessage;
      ChatMessage.create = (data, options) =>
        data.flags ? new Promise(() => (globalThis.stuck = true)) : create.call(ChatMessage, data, options);
    });
    await begin(gm);
    await eventually(() => gm.evaluate(() => globalThis.stuck)).toBe(true);
    expect((await worldOf(gm)).documents.length).toBeGreaterThan(world.documents.length + 10);
    await gm.reload();
    await eventually(() => gm.notifications()).toEqual(["An unfinished self-check has been cleared away."]);
    expect(withoutRefereeLock(await worldOf(gm))).toEqual(world);
    expect(await gm.writes()).not.toContain("create ChatMessage");

    await openInNode(gm);
    await begin(gm);
    await reach(gm, "diceSoNice");
    await gm.page.getByRole("button", { name: "Stop" }).click();
    const { failed, skipped, passed } = await outcome(gm);
    expect([failed, skipped.includes("worker")]).toEqual([[], true]);
    expect(passed).toEqual(expect.arrayContaining(["noDice", "diceSoNice", "clearedUp"]));
    expect(withoutRefereeLock(await worldOf(gm))).toEqual(world);
  });

  it("is not offered to a player, runs only in the referee's tab, and ends tidily when another takes over", async () => {
    const table = await openTable({ canvas: false });
    const gm = await table.join();
    const [assistant, player] = [await table.join("assistant"), await table.join("player1")];
    await player.sidebar("settings");
    expect(await player.page.getByRole("button", { name: "Open the self-check" }).count()).toBe(0);
    await openInNode(assistant);
    expect(
      await windowOf(assistant)
        .getByRole("button", { name: /Run|Referee/ })
        .allInnerTexts(),
    ).toEqual(["Referee here"]);
    await assistant.click("Referee here");

    await openInNode(gm);
    const world = withoutRefereeLock(await worldOf(gm));
    await assistant.setFaults({ latency: 100 });
    await begin(assistant);
    await reach(assistant, "options");
    await gm.page.getByRole("button", { name: "Referee here" }).click();
    const { report, skipped } = await outcome(assistant);
    expect(skipped, report).toContain("worker");
    expect(report).toContain("Another tab took over as referee.");
    await eventually(async () => withoutRefereeLock(await worldOf(gm))).toEqual(world);
  });
});
