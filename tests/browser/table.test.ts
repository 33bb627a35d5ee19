import { describe, expect, it } from "vitest";
import { openTable } from "../support/table";

// These test the practice table itself, so most run with the module off.
const bare = { module: false, system: "plain" };

describe("the practice table", () => {
  it("shares one world between tabs, in one order, and keeps it through a reload", async () => {
    const table = await openTable({ ...bare, latency: 20, prefix: "/foundry" });
    const [gm, assistant] = [await table.join(), await table.join("assistant")];
    const race = (tab) =>
      tab.evaluate(() => {
        globalThis.seen = [];
        Hooks.on("updateActor", (actor) => seen.push(actor.flags.world.last));
        globalThis.go = () =>
          [1, 2, 3].map((n) => game.actors.getName("Pim").setFlag("world", "last", game.user.name + n));
      });
    await Promise.all([gm, assistant].map(race));
    await Promise.all([gm, assistant].map((tab) => tab.evaluate(() => void go())));
    await table.idle();

    const order = await gm.evaluate(() => seen);
    expect(order).toHaveLength(6);
    expect(await assistant.evaluate(() => seen)).toEqual(order);
    await gm.reload();
    expect(await gm.evaluate(() => game.actors.getName("Pim").flags.world.last)).toBe(order.at(-1));

    const activeGm = () => assistant.evaluate(() => game.users.activeGM.name);
    expect(await activeGm()).toBe("Gamemaster");
    await gm.close();
    await expect.poll(activeGm).toBe("Assistant");
  });

  it("selects, targets, drags and deletes tokens with the mouse and the keyboard", async () => {
    const gm = await (await openTable(bare)).join();
    const selected = () => gm.evaluate(() => canvas.tokens.controlled.map(({ name }) => name));
    expect(await selected()).toHaveLength(12);
    await gm.drag({ x: 1150, y: 450 }, { x: 1550, y: 650 });
    expect(await selected()).toEqual(["Azrur", "Damya"]);

    await gm.target("Idir", "Kella");
    expect(await gm.evaluate(() => [...game.user.targets].map(({ name }) => name))).toEqual(["Idir", "Kella"]);

    await gm.select("Brannoc");
    await gm.drag("Brannoc", { x: 1060, y: 540 });
    expect(await gm.token("Brannoc")).toMatchObject({ x: 1000, y: 500, rotation: 270 });
    await gm.evaluate(() => Hooks.on("preMoveToken", () => false));
    await gm.drag("Brannoc", { x: 1050, y: 950 });
    expect(await gm.token("Brannoc")).toMatchObject({ x: 1000, y: 500 });

    await gm.click("Hide from players", await gm.openHud("Brannoc"));
    expect((await gm.token("Brannoc")).hidden).toBe(true);
    expect(await (await gm.openSheet("Pim")).innerText()).toContain("health.value");
    await gm.press("Escape");
    await gm.press("Delete");
    await expect(gm.token("Pim")).rejects.toThrow("No token is named Pim");
  });

  it("opens as a newcomer sees it, and draws the map only when it changes", async () => {
    const table = await openTable({ hurry: false, hint: true, viewport: { width: 1000, height: 600 } });
    const gm = await table.join();
    expect(await gm.page.locator("#hint").innerText()).toContain("Scorpion circle");
    const drawings = await gm.evaluate(async () => {
      let count = 0;
      canvas.app.renderer.on("postrender", () => count++);
      const inTenFrames = async () => {
        count = 0;
        for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
        return count;
      };
      const still = await inTenFrames();
      canvas.tokens.releaseAll();
      return [still, await inTenFrames()];
    });
    expect(drawings).toEqual([0, 1]);
  });
});
