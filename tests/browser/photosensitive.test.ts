import { expect, it } from "vitest";
import { UNDER_TOKENS } from "../../module/show/drawing/painter";
import { stepShow } from "../../tools/screenshots/strip";
import { firstCharge, seatedTable } from "../support/circle";
import type { Tab } from "../support/table";

/** How many pixels of the latest blast are as bright as the heart of a flash. */
const glare = (tab: Tab) =>
  tab.evaluate((under) => {
    const blast = canvas.swvMarks.children.at(-1).children.findLast(({ zIndex }) => zIndex === under);
    const pixels = canvas.app.renderer.extract.pixels(blast);
    let bright = 0;
    for (let at = 0; at < pixels.length; at += 4) if (pixels[at] > 245 && pixels[at + 1] > 215) bright++;
    return bright;
  }, UNDER_TOKENS);

it("leaves out a blast's flash and the confetti in photosensitive mode", async () => {
  const { gm } = await seatedTable({ show: "full", reducedMotion: "no-preference" });
  await gm.evaluate(() => void (canvas.app.ticker.speed = 0));
  /** Measures a show just after one of its beats has begun, first as it usually is and then replayed in the mode. */
  const compare = async (button: string, type: string, ms: number, measure: () => Promise<number>) => {
    const found = [];
    for (const isOn of [false, true]) {
      await gm.evaluate((value) => game.settings.set("core", "photosensitiveMode", value), isOn);
      await (isOn ? gm.click("Replay", gm.cards.last()) : gm.click(button));
      for (let time = 0; !(await stepShow(gm, ms)).includes(type); time += ms) expect(time).toBeLessThan(6000);
      await stepShow(gm, 60);
      found.push(await measure());
      await stepShow(gm, 6000);
    }
    return found;
  };
  await gm.scriptDice(firstCharge(2, [20, 1, 20]));
  const [flash, gentle] = await compare("Light the scorpion", "triple", 100, () => glare(gm));
  expect(gentle).toBeLessThan(flash / 3);
  const confetti = () => gm.page.locator(".swv-show-confetti i").count();
  expect(await compare("Play the match", "result", 500, confetti)).toEqual([90, 0]);
});
