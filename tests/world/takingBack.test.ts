// Undo says what it will take back, and a single choice can be changed without it.
import { expect, it } from "vitest";
import { firstCharge, seatedTable, sheetOf, storedMatch } from "../support/circle";
import { call } from "../support/scripts";
import type { Tab } from "../support/table";

const board = (tab: Tab) => tab.page.locator(".swv-match");

async function undoSays(scope): Promise<string> {
  const button = scope.getByRole("button", { name: /^Undo/ });
  expect(await button.getAttribute("title")).toBe(await button.getAttribute("aria-label"));
  return button.getAttribute("title");
}

it("names the step in the circle, also after an Undo, and lets the GM change a burn of Luck", async () => {
  const { gm, others } = await seatedTable({}, "player1");
  const [player] = others;
  const { luck } = await sheetOf(gm, "Brannoc");
  await gm.scriptDice(firstCharge(1, [1, 20, 19, 7, 1]));
  await call(gm, "send", (await storedMatch(gm)).id, "charge");
  await player.click("Save", board(player));
  await player.click(/Burn \d Luck/, board(player));
  await player.click("Swing", board(player));
  const burned = luck - (await sheetOf(gm, "Brannoc")).luck;
  expect(burned).toBeGreaterThan(0);
  expect(await player.cards.last().getByRole("button", { name: "Change: Luck burned" }).count()).toBe(0);

  for (const points of [burned + 1, 0, burned]) {
    await gm.click("Change: Luck burned", gm.cards.last());
    await gm.page.getByLabel("Luck burned", { exact: true }).fill(String(points));
    await gm.click("Apply");
    if ((await storedMatch(gm)).question) await gm.click("Play it out", board(gm));
    const { check } = (await storedMatch(gm)).report.events.find(({ type }) => type === "saved");
    expect([check.roll.faces, check.success]).toEqual([[7], points > 0]);
    expect((await sheetOf(gm, "Brannoc")).luck).toBe(luck - points);
  }

  await gm.click("Play the match", board(gm));
  expect(await undoSays(gm.cards.last())).toBe("Undo all that “Play the match” played");
  await gm.click("Undo", board(gm));
  for (const scope of [board(gm), gm.cards.last()])
    expect(await undoSays(scope)).toBe("Undo the whole charge, with all its rolls and Luck");
});
