import { expect, it } from "vitest";
import { cardText, changeActor, mountHp, openDogfight, put } from "../support/dogfight";
import { attackWindow, line, press } from "../support/attacking";

it("attacks with advantage, says what a resistance took off, and lets the GM take the advantage away", async () => {
  const { gm } = await openDogfight({ system: "dnd5e" });
  await put(gm, "Wyvern", "Goldwing", [15, 0, 60]);
  await changeActor(gm, "Goldwing", { "system.swv.resistantTo": "all unless magical" });
  const hp = await mountHp(gm, "Goldwing");
  await press(gm, "Wyvern", "Attack…");
  await attackWindow(gm).getByLabel("Target").selectOption({ label: "Goldwing" });
  await attackWindow(gm).getByLabel("Roll").selectOption("advantage");
  await attackWindow(gm).getByLabel("One attack only").check();
  await gm.scriptDice({ d20: [20, 2, 18], d10: [7] });
  await gm.click("Bite", attackWindow(gm));
  const [, from, into] = /Goldwing resists this attack: (\d+) becomes (\d+)/.exec(await cardText(gm));
  expect(Number(into)).toBe(Math.floor(from / 2));
  expect(await mountHp(gm, "Goldwing")).toBe(hp - into);

  await gm.click(line(gm, "Bite hits").locator(".swv-roll", { hasText: "Advantage" }));
  await gm.page.locator(".application").last().getByLabel("Roll").selectOption("normal");
  await gm.click("Apply");
  expect(await cardText(gm)).toContain("Bite misses");
  expect(await mountHp(gm, "Goldwing")).toBe(hp);
});
