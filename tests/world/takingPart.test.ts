import { expect, it } from "vitest";
import { firstCharge, storedMatch } from "../support/circle";
import { call } from "../support/scripts";
import { openTable } from "../support/table";

it("lets a player taunt, and roll the fire and their own initiative", async () => {
  const table = await openTable({ reducedMotion: "reduce" });
  const gm = await table.join();
  const player = await table.join("player1", { canvas: false });
  await gm.tool("swv-scorpion");
  await gm.click(gm.page.locator('[name="taunts"]'));
  await gm.click("Start");
  const { id, state } = await storedMatch(gm);
  const taunt = /^Taunt: Brannoc/;

  expect(await call(player, "send", id, "taunt", { who: state.circle.seats[2].id })).toMatchObject({
    reason: "notYours",
  });
  await player.click(player.cards.last().getByRole("button", { name: taunt }));
  expect(await gm.cards.last().innerText()).toContain("Brannoc taunts the scorpion!");
  await call(gm, "send", id, "undo");
  expect((await storedMatch(gm)).state).toEqual(state);
  await player.click(player.cards.last().getByRole("button", { name: taunt }));

  await gm.scriptDice(firstCharge(1, [20, 1], { d2: [1] }));
  await player.click("Light the scorpion");
  await player.click("Roll the fire");
  await player.click("Roll initiative");
  expect((await storedMatch(gm)).question).toMatchObject({ who: state.circle.seats[0].id, purpose: "swing" });
});
