import { expect } from "vitest";
import { openDogfight } from "./dogfight";
import { skyWindow } from "./moving";
import type { Tab, TableOptions } from "./table";

export const planner = (tab: Tab) => tab.page.locator(".swv-planner");
export const dialog = (tab: Tab) => tab.page.locator(".swv-confirm, .swv-window:not(.swv-match, .swv-planner)");
export const row = (tab: Tab, name: string) =>
  skyWindow(tab).locator(`.swv-fliers > li:has(> .swv-flier-name[title="${name}"])`);
export const title = (tab: Tab) => skyWindow(tab).locator(".swv-banner").innerText();
export const gauge = (tab: Tab, name: string) => planner(tab).locator(`[data-gauge=${name}] b`).innerText();

export async function dogfight(options: TableOptions = {}, grid?: object) {
  const { gm, player } = await openDogfight(options);
  if (grid) await gm.evaluate((changes) => canvas.scene.update({ grid: changes }).then(() => null), grid);
  await gm.table.idle();
  await gm.tool("swv-aerial");
  return { gm, player };
}

/** Corvin's player is away, so that griffon holds course. */
export async function flyAll(gm: Tab) {
  await gm.click("Fly", skyWindow(gm));
  await gm.click("Fly", dialog(gm));
}

export async function expectSeated(tab: Tab) {
  const [rider, mount] = [await tab.token("Aldith"), await tab.token("Goldwing")];
  expect(Math.hypot(rider.centre.x - mount.centre.x, rider.centre.y - mount.centre.y)).toBeLessThan(2);
  expect([rider.elevation, rider.rotation]).toEqual([mount.elevation, mount.rotation]);
}
