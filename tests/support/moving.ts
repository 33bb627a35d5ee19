import type { Tab } from "./table";

export const PIXELS_PER_FOOT = 12;

/** A point of the dogfight's map, so many feet east and south of a token. */
export async function beside(tab: Tab, name: string, east: number, south = 0) {
  const { centre } = await tab.token(name);
  return { x: centre.x + east * PIXELS_PER_FOOT, y: centre.y + south * PIXELS_PER_FOOT };
}

/** Updates a token as a macro would. */
export async function changeToken(tab: Tab, name: string, changes: object) {
  await tab.evaluate(
    async ([wanted, data]) => void (await canvas.scene.tokens.getName(wanted).update(data)),
    [name, changes],
  );
  await tab.table.idle();
}

export async function typeElevation(tab: Tab, name: string, elevation: number) {
  await (await tab.openHud(name)).getByLabel("Elevation").fill(String(elevation));
  await tab.press("Tab");
}

/** A region with one behaviour, which runs from the top of the map to the bottom. */
export async function addStrip(gm: Tab, x: number, type = "executeScript") {
  const shapes = [{ type: "rectangle", x, y: 0, width: 30, height: 1e5 }];
  await gm.evaluate(async (region) => void (await canvas.scene.createEmbeddedDocuments("Region", [region])), {
    name: "Strip",
    shapes,
    behaviors: [{ type }],
  });
  await gm.table.idle();
}

export const skyWindow = (tab: Tab) => tab.page.locator(".swv-match");

/** Begins rounds in turn order, without a grid, so that a drag goes exactly as far as it is meant to. */
export async function beginInTurn(gm: Tab) {
  await gm.evaluate(async () => void (await canvas.scene.update({ "grid.type": 0 })));
  await gm.table.idle();
  await gm.tool("swv-aerial");
  await gm.click("Weather and rules");
  await gm.page.locator(".swv-window [name=movement]").selectOption("inTurn");
  await gm.click("Save");
  await gm.click("Begin rounds", skyWindow(gm));
}

/** How far a rider is from the middle of the mount, in pixels, and how high above it. */
export async function seatOf(tab: Tab, rider = "Aldith", mount = "Goldwing") {
  const [over, under] = [await tab.token(rider), await tab.token(mount)];
  const off = Math.hypot(over.centre.x - under.centre.x, over.centre.y - under.centre.y);
  return { off: Math.round(off), above: over.elevation - under.elevation };
}
