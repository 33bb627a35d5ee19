import { expect, it } from "vitest";
import { stepShow } from "../../tools/screenshots/strip";
import { firstCharge, seatedTable } from "../support/circle";
import type { Tab } from "../support/table";

/** How many pixels of the show are as bright as the heart of a flash. */
const glare = (tab: Tab) =>
  tab.evaluate(() => {
    const pixels = canvas.app.renderer.extract.pixels(canvas.swvMarks.children.at(-1));
    let bright = 0;
    for (let at = 0; at < pixels.length; at += 4) if (pixels[at] > 245 && pixels[at + 1] > 215) bright++;
    return bright;
  });

it("leaves out a blast's flash and the confetti in photosensitive mode", async () => {
  const { gm } = await seatedTable({ show: "full", reducedMotion: "no-preference" });
  await gm.evaluate(() => void (canvas.app.ticker.speed = 0));
  const reach = async (type: string) => {
    for (let time = 0; !(await stepShow(gm, 50)).includes(type); time += 50) expect(time).toBeLessThan(6000);
    await stepShow(gm, 100);
  };
  const watch = async (isOn: boolean) => {
    await gm.evaluate((value) => game.settings.set("core", "photosensitiveMode", value), isOn);
    await gm.scriptDice(firstCharge(2, [20, 1, 20]));
    await gm.click("Light the scorpion");
    await reach("triple");
    const flash = await glare(gm);
    await gm.click("Undo");
    await gm.click("Play the match");
    await reach("result");
    const confetti = await gm.page.locator('.swv-show [style*="--across"]').count();
    await gm.click("Undo");
    return { flash, confetti };
  };
  const [usual, gentle] = [await watch(false), await watch(true)];
  expect(usual.confetti).toBeGreaterThan(0);
  expect(gentle.confetti).toBe(0);
  expect(gentle.flash).toBeLessThan(usual.flash / 3);
});
