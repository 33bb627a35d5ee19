import { expect, it } from "vitest";
import { openTable } from "../support/table";
import { board, quickTipOff, rollSevens, squad } from "../support/vinesTable";

it("shows a dragged actor by its token's name and who is hurt, and names what is wrong in the set-up", async () => {
  const gm = await (await openTable({ scene: "vines" })).join();
  await gm.evaluate(() => game.actors.getName("Azrur").update({ "prototypeToken.name": "Hooded stranger" }));
  await gm.evaluate(() => game.actors.getName("Ilsabet").update({ "system.swv.wounds": 7 }));
  await gm.evaluate(() => game.actors.getName("Tamsin").update({ "system.swv.wounds": 3 }));
  await gm.tool("swv-vines");
  expect(await squad(gm, 0).innerText()).toMatch(/Ilsabet 20 motes\s+incapacitated[^]*Tamsin\s+hurt 3/);
  await gm.sidebar("actors");
  await gm.page.locator("#actors [data-entry-id]", { hasText: "Azrur" }).dragTo(squad(gm, 1));
  await gm.sidebar("chat");

  await gm.click(gm.page.locator(".swv-starts summary"));
  for (const [name, typed, reason] of [
    ["halfRounds", "0", "Rounds a half: “0” is not a number from 1 to 1000"],
    ["length", "120 yd", "This arena has its size already"],
    ["name 1", await gm.page.locator('[name="name 0"]').inputValue(), "Both teams are called"],
  ]) {
    const input = gm.page.locator(`[name="${name}"]`);
    const usual = await input.inputValue();
    await input.fill(typed);
    await input.blur();
    await gm.click("Start the full match");
    expect(await gm.notifications()).toEqual([expect.stringContaining(reason)]);
    await input.fill(usual);
    await input.blur();
  }
  await gm.click("Start the full match");
  expect(await gm.cards.last().innerText()).toContain("Hooded stranger (C)");
});

it("tells how far a tackler got and what became of a wide shot, and leaves no empty card", async () => {
  const { gm, player } = await quickTipOff();
  await rollSevens(gm);
  await player.click(/^Leap ahead/, board(player));
  await player.click(/^Strap tackle/, board(player));
  expect(await gm.cards.last().innerText()).toMatch(/carries the cordon [1-9] yd/);

  await gm.click("Undo", board(gm));
  await player.click(/^Tamsin/, board(player));
  await gm.click(/^Shoot/, board(gm));
  const shown = await gm.cards.filter({ visible: true }).allInnerTexts();
  expect(shown.join()).toMatch(/goes wide[^]*gathers it/);
  expect(shown.filter((text) => /0–0\s*$/.test(text))).toEqual([]);
});
