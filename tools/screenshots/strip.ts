// Makes a strip of frames from a show. The show's clock is stopped and then stepped, so a busy machine gives the same frames.
import { join } from "node:path";
import type { Tab } from "../../tests/support/table";
import { ROOT } from "../build/files";

export interface StripOptions {
  /** The strip starts as this type of beat begins, or else with the show. */
  from?: string;
  frames?: number;
  /** The time between frames. */
  ms?: number;
  columns?: number;
  /** The part of the screen in each frame. */
  clip?: { x: number; y: number; width: number; height: number };
}

const SHEET_WIDTH = 1800;
const SEARCH_MS = 16;

/** Moves the show on, and returns the types of the beats that have begun. */
export function stepShow(tab: Tab, ms: number): Promise<string[]> {
  return tab.evaluate((wanted) => {
    const { ticker } = canvas.app;
    const begun = [];
    const hook = Hooks.on("sting-wing-vine.beat", ({ type }) => begun.push(type));
    ticker.speed = 1;
    ticker.update(ticker.lastTime + wanted);
    Object.assign(ticker, { speed: 0, lastTime: performance.now() });
    Hooks.off("sting-wing-vine.beat", hook);
    return begun;
  }, ms);
}

/** Saves screenshots/strips/<name>.png, of the show that `act` starts. Open the table with `show: "full"`. */
export async function strip(tab: Tab, name: string, act: () => Promise<unknown>, options: StripOptions = {}) {
  const { from, frames = 6, ms = 150, columns = 3, clip = { x: 450, y: 30, width: 620, height: 680 } } = options;
  await tab.evaluate(() => void (canvas.app.ticker.speed = 0));
  await act();
  for (let time = 0; from && !(await stepShow(tab, SEARCH_MS)).includes(from); time += SEARCH_MS)
    if (time > 6000) throw new Error(`The show has no beat "${from}" after its first.`);

  const cells: string[] = [];
  for (let frame = 0; frame < frames; frame++) {
    const begun = frame > 0 ? await stepShow(tab, ms) : [from ?? ""];
    await tab.table.idle();
    await tab.evaluate(() => practiceTable.pose());
    const png = await tab.page.screenshot({ clip, timeout: 120_000 });
    cells.push(
      `<div><img src="data:image/png;base64,${png.toString("base64")}">${frame * ms} ms ${begun.join(", ")}</div>`,
    );
  }
  await stepShow(tab, 6000);

  const sheet = await tab.page.context().newPage();
  await sheet.setViewportSize({ width: SHEET_WIDTH, height: 100 });
  const grid = `display: grid; grid-template-columns: repeat(${columns}, 1fr); gap: 4px; margin: 0`;
  const style = `body { ${grid}; background: #111; color: #eee; font: 15px sans-serif } img { display: block; width: 100% }`;
  await sheet.setContent(`<style>${style}</style>${cells.join("")}`);
  await sheet.screenshot({ path: join(ROOT, "screenshots/strips", `${name}.png`), fullPage: true, timeout: 120_000 });
  await sheet.close();
}
