import { expect, it } from "vitest";
import { cardText, put } from "../support/dogfight";
import { openTable, type Tab } from "../support/table";

const stored = (tab: Tab) => tab.evaluate(() => game.settings.get("sting-wing-vine", "aerialTables"));

it("reports stored tables and injuries that it cannot read, and leaves them as they are", async () => {
  const gm = await (await openTable({ scene: "aerial" })).join();
  gm.table.allowErrors(/newer version/);
  const newer = JSON.stringify({ format: 99 });
  await gm.evaluate(async (text) => {
    await game.settings.set("sting-wing-vine", "aerialTables", text);
    await canvas.scene.tokens.getName("Harpy 1").actor.setFlag("sting-wing-vine", "injuries", text);
  }, newer);
  await put(gm, "Harpy 1", "Wyvern", [-10, 0, 60], { disposition: 1, rotation: 270 });
  await gm.scriptDice({ d20: [20, 15, 2], d10: [7, 7], d6: [2, 2] });
  await gm.click("Bite, Sting → Harpy 1", await gm.openHud("Wyvern"));
  expect(await cardText(gm)).toContain("speed × 3/4");
  const said = (await gm.notifications()).join("\n");
  expect(said).toMatch(/Aerial tables was saved by a newer version.*shipped tables are used meanwhile/);
  expect(said).toMatch(/Harpy.* was saved by a newer version/);
  const flag = await gm.evaluate(() =>
    canvas.scene.tokens.getName("Harpy 1").actor.getFlag("sting-wing-vine", "injuries"),
  );
  expect([await stored(gm), flag]).toEqual([newer, newer]);
});
