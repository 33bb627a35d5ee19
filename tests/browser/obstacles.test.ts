import { expect, it } from "vitest";
import { marks } from "../support/dogfight";
import { planner } from "../support/flying";
import { beside, skyWindow } from "../support/moving";
import { openTable } from "../support/table";

it("draws a tower in three clicks, which the planner and the side view then show", async () => {
  const gm = await (await openTable({ scene: "aerial" })).join();
  await gm.tool("swv-aerial");
  await gm.click("Obstacles", skyWindow(gm));
  await gm.page.getByLabel("Height (ft)").fill("80");
  await gm.clickAt(await beside(gm, "Goldwing", 25, -10));
  await gm.hover(await beside(gm, "Goldwing", 45, 10));
  await gm.clickAt(await beside(gm, "Goldwing", 45, 10));
  expect(await marks(gm)).toContain("Tower · 80 ft");
  await gm.click("Done");
  expect(await skyWindow(gm).locator(".swv-side-obstacle").textContent()).toBe("Tower, 80 ft");

  await gm.click("Plan flight", await gm.openHud("Aldith"));
  await gm.clickAt(await beside(gm, "Goldwing", 55));
  expect(await planner(gm).innerText()).toContain("Tower is in the way");
});
