import { expect, it } from "vitest";
import { deleteToken } from "../support/scripts";
import { openTable } from "../support/table";
import { board, dialog, playerNamed, quickTipOff, unfold, yards } from "../support/vinesTable";

it("puts the wounds on the sheets when a match is abandoned, even those of a deleted token", async () => {
  const { gm, player } = await quickTipOff();
  await gm.drag("Ilsabet", yards(100, 3));
  await gm.scriptDice([7, 7, 2, 2, 2, 2]);
  await player.clickAt(yards(100, -6));
  await player.click("Do it anyway");
  await deleteToken(gm, (await gm.token("Ilsabet")).uuid);
  await gm.click("Abandon", board(gm));
  await gm.click("Abandon", dialog(gm));
  expect(await gm.evaluate(() => game.actors.getName("Ilsabet").system.swv.wounds)).toBe(2);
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
  const { gm, player } = await quickTipOff();
  const cards = await gm.cards.count();
  await player.click("Willpower", board(player));
  await player.click(/^Tamsin/, board(player));
  while ((await gm.cards.count()) > cards + 1) await gm.click("Undo", board(gm));
  await unfold(gm, "Referee");
  await gm.click("Award a stunt", board(gm));
  await gm.click("Stunt +2", dialog(gm));
  expect(await gm.cards.last().innerText()).toMatch(/Stunt \+2[^]*1 Willpower/);
  expect(await board(gm).getByRole("button", { name: "Undo" }).getAttribute("title")).toBe(
    "Undo the whole move, with all its rolls and reactions",
  );

  // Enter presses the default button, and says so if that would change nothing.
  await gm.click("Award a stunt", board(gm));
  expect(await dialog(gm).locator("option").first().textContent()).toContain("(Stunt +2)");
  await gm.press("Enter");
  expect(await gm.cards.last().innerText()).toMatch(/Stunt \+1[^]*1 Willpower/);
  await gm.notifications();
  await gm.click("Award a stunt", board(gm));
  await gm.press("Enter");
  expect(await gm.notifications()).toEqual([expect.stringContaining("already has Stunt +1")]);
});

it("opens the window for a player whose question is on the GM's private card", async () => {
  const { gm, player } = await quickTipOff(async (gm, player) => {
    await gm.page.locator("#roll-mode").selectOption("gmroll");
    await player.click("Close Window", board(player));
  });
  await unfold(gm, "Take this turn");
  await gm.click(/^Leap ahead/, board(gm));
  expect(await gm.cards.last().innerText()).toContain("Carry on through, or Tackle?");
  expect(await board(player).innerText()).toContain("Carry on through, or Tackle?");
});

it("takes a second stunt in one step", async () => {
  const { gm, player } = await quickTipOff();
  await player.click(/^Leap ahead/, board(player));
  await gm.click("Stunt +3", gm.cards.last());
  await gm.scriptDice([...Array(8).fill(10), ...Array(40).fill(2)]);
  await player.click(/^Carry/, board(player));
  await gm.click("Stunt +2", gm.cards.last());
  expect(await board(player).innerText()).toContain("From the GM: Stunt +2.");
  await gm.click("Undo", board(gm));
  expect((await playerNamed(gm, "Ilsabet")).stunt).toBe(3);
});
