// What aerial combat says keeps up with the world, and does not contradict itself.
import { expect, it } from "vitest";
import { cardText, changeActor, openDogfight } from "../support/dogfight";
import { planner, row } from "../support/flying";
import { beside } from "../support/moving";
import { call } from "../support/scripts";
import { eventually, openTable, type TableOptions } from "../support/table";

const alone = async (options: TableOptions = {}) => (await openTable({ scene: "aerial", ...options })).join();

it("names a status and a lost ability as the host does", async () => {
  const gm = await alone({ system: "dnd5e" });
  await gm.scriptDice({ d6: [6, 6] });
  await gm.evaluate(() => canvas.scene.tokens.getName("Harpy 3").actor.toggleStatusEffect("unconscious").then(Boolean));
  await eventually(() => cardText(gm)).toMatch(/Harpy 3 is unconscious\..*−1 Strength, −1 Dexterity/);
});

it("offers no room to climb on a path that is already too steep", async () => {
  const gm = await alone({ chat: false });
  await call(gm, "startAerial");
  await gm.click("Plan flight: Goldwing");
  await gm.clickAt(await beside(gm, "Goldwing", 15));
  await gm.click("Climb", planner(gm));
  expect(await planner(gm).innerText()).toContain("room for ▲ 5 ft");
  await gm.click("Climb", planner(gm));
  expect(await planner(gm).innerText()).toMatch(/room for ▲ 0 ft.*Too steep: 20 ft up/s);
});

it("keeps a polymorphed mount and its rider in the sky window while the GM is asked", async () => {
  const { gm, player } = await openDogfight({ system: "dcc" });
  await call(gm, "startAerial");
  await gm.evaluate(async () => {
    await canvas.scene.tokens.getName("Goldwing").update({ actorId: game.actors.getName("Catapult").id });
  });
  await eventually(() => cardText(gm)).toContain("What happens?");
  for (const tab of [gm, player]) expect(await row(tab, "Goldwing").innerText()).toContain("Aldith");
  await gm.click("Land it gently", gm.cards.last());
  expect(await row(gm, "Goldwing").innerText()).toMatch(/ 0 ft$/);
});

it("stops asking about harm in the air once the HP are back or the sky is deleted", async () => {
  const gm = await alone();
  const setHp = (hp: number) => changeActor(gm, "Harpy 1", { "system.swv.hp.value": hp });
  await setHp(3);
  expect(await cardText(gm)).toContain("Where was the hit?");
  await setHp(14);
  await eventually(() => cardText(gm)).toContain("Harpy 1 has those HP back");
  await setHp(3);
  await gm.evaluate(() => JournalEntry.deleteDocuments(game.journal.map(({ id }) => id)).then(Boolean));
  await eventually(() => cardText(gm)).toContain("aerial combat is off");
  expect(await gm.cards.getByRole("button", { name: "No consequence" }).count()).toBe(0);
});
