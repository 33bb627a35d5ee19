// Levels and detached windows, which only V14 has.
import { expect, it } from "vitest";
import { openTable } from "../support/table";

it("goes on drawing a detached window while the main one is hidden, and hears its keys", async () => {
  const table = await openTable({ version: 14, scene: "aerial" });
  const gm = await table.join();
  const detach = async (selector: string) => {
    const opened = gm.page.waitForEvent("popup");
    await gm.evaluate((wanted) => {
      [...foundry.applications.instances.values()].find(({ element }) => element.matches(wanted)).detachWindow();
    }, selector);
    return opened;
  };
  await gm.tool("swv-aerial");
  await gm.click("Plan flight", await gm.openHud("Harpy 1"));
  const planner = await detach(".swv-planner");
  const closed = planner.waitForEvent("close");
  await planner.keyboard.down("Escape").catch(() => "The window may close before the browser has answered.");
  await closed;

  const sky = await detach(".swv-match");
  await gm.evaluate(() => void Object.assign(window, { requestAnimationFrame: () => 0 }));
  await sky.getByRole("button", { name: "Begin rounds" }).click();
  await expect.poll(() => sky.locator(".swv-banner").innerText()).toContain("Round 1");
});
