import { expect, it } from "vitest";
import { firstCharge, seatedTable, storedMatch } from "../support/circle";

it("moves the view only for action under a window, and a button that skips the show still works", async () => {
  const { gm } = await seatedTable({ show: "full", reducedMotion: "no-preference" });
  const { centre } = (await storedMatch(gm)).state;
  const onScreen = () => gm.evaluate((point) => canvas.clientCoordinatesFromCanvas(point), centre);
  const board = gm.page.locator(".swv-match");
  // With its clock stopped, a show can be ended only by a click.
  await gm.evaluate(() => void (canvas.app.ticker.speed = 0));
  const inView = await onScreen();
  await gm.scriptDice(firstCharge(2, [20, 1, 20]));
  await gm.click("Light the scorpion", board);
  expect(await onScreen()).toEqual(inView);
  expect(await gm.cards.last().innerText()).toContain("Watch the map");

  const box = await board.boundingBox();
  await gm.evaluate(
    ([point, under]) => {
      const [there, { pivot }] = [canvas.canvasCoordinatesFromClient(under), canvas.stage];
      canvas.pan({ x: pivot.x + point.x - there.x, y: pivot.y + point.y - there.y });
    },
    [centre, { x: box.x + 100, y: box.y + 100 }],
  );
  await gm.click(gm.cards.last().locator(".swv-primary"));
  expect((await storedMatch(gm)).state.circle.innings).toHaveLength(2);
  expect(await gm.cards.nth(1).innerText()).toContain("Triple");
  expect((await onScreen()).x).toBeGreaterThan(box.x + box.width);

  await gm.page.mouse.click(700, 700);
  await gm.table.idle();
  expect(await gm.cards.last().innerText()).not.toContain("Watch the map");
  const { ok } = await gm.evaluate(async () => ({ ok: (await fetch(practiceTable.sounds[0])).ok }));
  expect(ok).toBe(true);
});
