import { expect, it } from "vitest";
import { deleteToken } from "../support/scripts";
import { openTable, type Tab } from "../support/table";
import { board, dialog, favourIlsabet, playerNamed, rollSevens, squad, unfold, yards } from "./vinesTable";

/** The four characters with eight generated players, and Ilsabet to move. */
async function tipOff(beforePlay?: (gm: Tab, player: Tab) => Promise<unknown>) {
  const table = await openTable({ scene: "vines", reducedMotion: "reduce" });
  const [gm, player] = [await table.join(), await table.join("player1")];
  await favourIlsabet(gm);
  await gm.tool("swv-vines");
  await gm.click("Start the full match");
  await beforePlay?.(gm, player);
  await gm.click("Tip-off");
  return { gm, player };
}

it("puts the wounds on the sheets when a match is abandoned, even those of a deleted token", async () => {
  const { gm, player } = await tipOff();
  await gm.drag("Ilsabet", yards(100, 3));
  await gm.scriptDice([7, 7, 2, 2, 2, 2]);
  await player.clickAt(yards(100, -6));
  await player.click("Do it anyway");
  await deleteToken(gm, (await gm.token("Ilsabet")).uuid);
  await gm.click("Abandon", board(gm));
  await gm.click("Abandon", dialog(gm));
  expect(await gm.evaluate(() => game.actors.getName("Ilsabet").system.swv.wounds)).toBe(2);
});

it("shows a dragged actor by its token's name and who is hurt, and names what is wrong in the set-up", async () => {
  const gm = await (await openTable({ scene: "vines" })).join();
  await gm.evaluate(() => game.actors.getName("Azrur").update({ "prototypeToken.name": "Hooded stranger" }));
  await gm.evaluate(() => game.actors.getName("Ilsabet").update({ "system.swv.wounds": 7 }));
  await gm.evaluate(() => game.actors.getName("Tamsin").update({ "system.swv.wounds": 3 }));
  await gm.tool("swv-vines");
  expect(await squad(gm, 0).innerText()).toMatch(/Ilsabet\s+incapacitated[^]*Tamsin\s+hurt 3/);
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

it("takes an unlinked token's contraband to the arena, and brings its coma home", async () => {
  const gm = await (await openTable({ reducedMotion: "reduce" })).join();
  await gm.select("Guide");
  await gm.say("/swv gallery");
  await gm.click("Vines", gm.page.locator("#swv-gallery"));
  await gm.click("Give: Enchanted oil");
  await gm.click("Give: Strap");
  const gear = await gm.evaluate(() => canvas.scene.tokens.getName("Guide").actor.items.map(({ name }) => name));
  expect(gear).toEqual(expect.arrayContaining(["Strap", "Climbing claw", "Flask of oil", "Tinted goggles"]));
  await gm.click("Close Window", gm.page.locator("#swv-gallery"));
  await gm.tool("swv-vines");
  await gm.click("Start the full match");
  await unfold(gm, "Referee");
  await gm.click("Secrets", board(gm));
  expect(await dialog(gm).getByLabel("Guide: Contraband").inputValue()).toBe("1");
  await dialog(gm).getByLabel("Guide: Contraband").fill("0");
  await gm.click("Keep secret");

  await gm.click("Next turn", board(gm));
  await gm.click("Foul", board(gm));
  await dialog(gm)
    .getByLabel(/^\s*Player/)
    .selectOption({ label: "Guide" });
  await dialog(gm).getByLabel("Offence").selectOption("bareHands");
  await gm.click("Call the foul", dialog(gm));
  await gm.click("Abandon", board(gm));
  await gm.click("Abandon", dialog(gm));
  const statuses = await gm.evaluate(() => [
    ...game.scenes.getName("Desert camp").tokens.getName("Guide").actor.statuses,
  ]);
  expect(statuses).toEqual(["unconscious"]);
});

it("lets the GM undo back to a player's pass, and add a stunt to its Willpower", async () => {
  const { gm, player } = await tipOff();
  const cards = await gm.cards.count();
  await player.click("Willpower", board(player));
  await player.click(/^Tamsin/, board(player));
  while ((await gm.cards.count()) > cards + 1) await gm.click("Undo", board(gm));
  await unfold(gm, "Referee");
  await gm.click("Award a stunt", board(gm));
  await gm.click("Stunt +2", dialog(gm));
  expect(await gm.cards.last().innerText()).toMatch(/Stunt \+2[^]*1 Willpower/);
});

it("opens the window for a player whose question is on the GM's private card", async () => {
  const { gm, player } = await tipOff(async (gm, player) => {
    await gm.page.locator("#roll-mode").selectOption("gmroll");
    await player.click("Close Window", board(player));
  });
  await unfold(gm, "Take this turn");
  await gm.click(/^Leap ahead/, board(gm));
  expect(await gm.cards.last().innerText()).toContain("Carry on through, or Tackle?");
  expect(await board(player).innerText()).toContain("Carry on through, or Tackle?");
});

it("takes a second stunt in one step", async () => {
  const { gm, player } = await tipOff();
  await player.click(/^Leap ahead/, board(player));
  await gm.click("Stunt +3", gm.cards.last());
  await gm.scriptDice([...Array(8).fill(10), ...Array(40).fill(2)]);
  await player.click(/^Carry/, board(player));
  await gm.click("Stunt +2", gm.cards.last());
  expect(await board(player).getByRole("button", { name: "Stunt +2" }).getAttribute("aria-pressed")).toBe("true");
  await gm.click("Undo", board(gm));
  expect((await playerNamed(gm, "Ilsabet")).stunt).toBe(3);
});

it("tells how far a tackler got and what became of a wide shot, and leaves no empty card", async () => {
  const { gm, player } = await tipOff();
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
