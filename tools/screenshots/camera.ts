import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import type { Tab } from "../../tests/support/table";
import { ROOT } from "../build/files";

const JPEG = { type: "jpeg", quality: 78 } as const;
/** Marks on the map settle a moment after their tokens do. */
const SETTLE_MS = 300;
const MAP = { width: 460, height: 430 };

const pathOf = (name: string) => join(ROOT, "docs/images", `${name}.jpg`);

async function pose(tab: Tab) {
  await tab.table.idle();
  await tab.page.waitForTimeout(SETTLE_MS);
  await tab.evaluate(() => practiceTable.pose());
}

/** Saves docs/images/<name>.jpg, of the whole screen or of one window or card. */
export async function picture(tab: Tab, name: string, element?: Locator) {
  await pose(tab);
  await (element ?? tab.page).screenshot({ ...JPEG, ...(element && { quality: 88 }), path: pathOf(name) });
}

export interface Panel {
  title: string;
  colour: string;
  map: Buffer;
  card: Buffer;
}

/** One game's part of the hero: the map around a token, and the latest card. */
export async function panel(tab: Tab, title: string, colour: string, around: { x: number; y: number }): Promise<Panel> {
  await pose(tab);
  const { x, y } = await tab.evaluate((point) => canvas.clientCoordinatesFromCanvas(point), around);
  const clip = { x: x - MAP.width / 2, y: y - MAP.height / 2, ...MAP };
  const map = await tab.page.screenshot({ clip, style: ".application, #hud { visibility: hidden }" });
  return { title, colour, map, card: await tab.cards.last().locator(".swv-card").screenshot() };
}

/** Lays the panels out over a page of the table, whose fonts it borrows. */
export async function hero(page: Page, panels: Panel[]) {
  const image = (png: Buffer) => `data:image/png;base64,${png.toString("base64")}`;
  const columns = panels.map(
    ({ title, colour, map, card }) => `<div style="background: linear-gradient(${colour} 60%, #120f12)">
      <h1>${title}</h1><img src="${image(map)}"><img class="card" src="${image(card)}"></div>`,
  );
  await page.setViewportSize({ width: MAP.width * panels.length, height: 760 });
  // The table's own elements stay, out of sight, since its listeners look for them.
  const layOver = (markup: string): void => {
    for (const child of document.body.children) child.setAttribute("style", "display: none");
    document.body.insertAdjacentHTML("beforeend", markup);
  };
  await page.evaluate(layOver, `${HERO_STYLE}<main>${columns.join("")}</main>`);
  await page.screenshot({ ...JPEG, quality: 86, path: pathOf("hero") });
}

const HERO_STYLE = `<style>
  main { position: fixed; inset: 0; display: flex; }
  main > div { position: relative; flex: 1; overflow: hidden; }
  main > div::after { content: ""; position: absolute; inset: auto 0 0; height: 50px; background: linear-gradient(#0000, #120f12); }
  h1 { margin: 0; color: #fff; font: bold 24px/48px Signika; text-align: center; }
  img { display: block; border: 0; }
  .card { position: relative; margin: -20px auto 0; border-radius: 7px; box-shadow: 0 4px 20px #000; }
</style>`;
