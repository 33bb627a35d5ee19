// Behaviours of Foundry and of other packages that the module has to work round. docs/developers/foundry.md has the evidence.
import { expect, it } from "vitest";
import { seatedTable } from "../support/circle";
import { openTable } from "../support/table";
import { board, yards } from "../support/vinesTable";

it("keeps Tab from Foundry, on a card and in a window", async () => {
  const { gm } = await seatedTable();
  for (const place of [gm.cards.last(), board(gm)]) {
    await place.getByRole("button", { name: "Light the scorpion" }).focus();
    await gm.press("Tab");
    expect(await place.locator("button:focus").innerText()).not.toContain("Light the scorpion");
  }
});

it("leaves a world without an active scene so, and shows the whole of a new arena beside its window", async () => {
  const gm = await (await openTable({ reducedMotion: "reduce" })).join();
  await gm.evaluate(() => game.scenes.active.update({ active: false }).then(() => null));
  await gm.say("/swv demo vines");
  await gm.click("Whole pitch");
  const [left, right] = await gm.evaluate(
    (goals) => goals.map((goal) => canvas.clientCoordinatesFromCanvas(goal).x),
    [yards(0, 50), yards(300, 50)],
  );
  const window = await board(gm).boundingBox();
  expect(left).toBeGreaterThan(window.x + window.width);
  expect(right).toBeLessThan((await gm.page.locator("#sidebar").boundingBox()).x);
  expect(await gm.evaluate(() => game.scenes.active?.name)).toBeUndefined();
});
