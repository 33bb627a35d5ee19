import { expect, it } from "vitest";
import { marks, openDogfight } from "../support/dogfight";
import { planner } from "../support/flying";
import { beside, skyWindow } from "../support/moving";

it("draws a tower in three clicks, which the planner and the side view then show", async () => {
  const { gm } = await openDogfight();
  await gm.tool("swv-aerial");
  await gm.click("Obstacles", skyWindow(gm));
  await gm.page.getByLabel("Height (ft)").fill("80");
  await gm.clickAt(await beside(gm, "Goldwing", 25, -10));
  await gm.hover(await beside(gm, "Goldwing", 45, 10));
  await gm.screenshot("obs1");
  await gm.clickAt(await beside(gm, "Goldwing", 45, 10));
  expect(await marks(gm)).toContain("Tower · 80 ft");
  await gm.evaluate(() =>
    canvas.scene.createEmbeddedDocuments("Region", [{ name: "Swamp", shapes: [] }]).then(() => null),
  );
  await gm.table.idle();
  await gm.screenshot("obs2");
  await gm.click("Done");
  expect(await skyWindow(gm).locator(".swv-side-obstacle").textContent()).toBe("Tower, 80 ft");

  await gm.click("Plan flight", await gm.openHud("Aldith"));
  await gm.clickAt(await beside(gm, "Goldwing", 55));
  expect(await planner(gm).innerText()).toContain("Tower is in the way");
  await gm.screenshot("obs3");
  await gm.press("Escape");
  await gm.click("Weather and rules", skyWindow(gm));
  await gm.click("Gale");
  await gm.page.getByLabel("Air").nth(1).selectOption("cloud");
  await gm.screenshot("obs4");
  await gm.click("Save");
  await gm.click("Sting, Wing & Vine", await gm.openHud("Loader"));
  await gm.screenshot("obs5");
  await gm.click("Grant flight…", gm.hud);
  await gm.screenshot("obs6");
});
