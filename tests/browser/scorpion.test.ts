import { expect, it } from "vitest";
import { clickToTheEnd, firstCharge, places, sheetOf, startCircle, storedMatch } from "../support/circle";
import { openTable, versions } from "../support/table";

it.each(versions(14))("plays three innings by clicks on V%i, through a reload in mid-charge", async (version) => {
  const table = await openTable({ version });
  const gm = await table.join();
  const player = await table.join("player1");
  const before = await places(gm);
  await startCircle(gm);
  expect(await places(player)).not.toEqual(before);

  await gm.scriptDice(firstCharge(1, [1, 20, 19]));
  await gm.click("Light the scorpion");
  expect(await player.cards.last().innerText()).toContain("Brannoc is stung for 1 damage");
  await gm.reload();
  await player.reload();
  await gm.scriptDice({ d20: [19, 20] });
  await player.click("Save", player.cards.last());
  await player.click("Swing", await player.openHud("Brannoc"));
  expect(await gm.cards.last().innerText()).toContain("A Triple! Brannoc crushes it outright.");
  expect(await gm.cards.count()).toBe(2);
  expect((await sheetOf(player, "Brannoc")).hp).toBe(16);

  await clickToTheEnd(gm, player);
  expect((await storedMatch(player)).state.circle.innings.length).toBeGreaterThanOrEqual(3);
  expect(await player.page.locator(".swv-match").innerText()).toMatch(/Final score[^]*Triples[^]*Brannoc/);
  expect(await places(player)).toEqual(before);
  expect(await gm.evaluate(() => game.scenes.active.tokens.filter(({ actor }) => actor.statuses.size).length)).toBe(0);
  expect([...(await gm.notifications()), ...(await player.notifications())]).toEqual([]);
});

it("sets up: explains uneven teams, benches by drag, fills with nomads, and warns of a fatal sting", async () => {
  const table = await openTable({ reducedMotion: "reduce" });
  const gm = await table.join();
  await gm.evaluate(() => game.scenes.active.tokens.getName("Azrur").actor.update({ "system.attributes.hp.value": 1 }));
  await gm.tool("swv-scorpion");
  const window = gm.page.locator("#swv-scorpion-set-up");
  expect(await window.innerText()).toContain("One sting could kill: Azrur.");
  await window.locator("li", { hasText: "Tiziri" }).dragTo(window.locator(".swv-bench"));
  await gm.page.getByLabel("Roll initiative for the players").check();
  await gm.click("Start");
  expect(await gm.notifications()).toEqual([expect.stringContaining("uneven: 6 against 5")]);
  await gm.click("Fill empty seats");
  await gm.click("Start");
  expect((await storedMatch(gm)).state.nomads).toHaveLength(1);

  await gm.scriptDice(firstCharge(2, [1, 20, 19, 1, 2, 20]));
  await gm.click("Light the scorpion");
  await gm.click("Abandon");
  await gm.click("Abandon");
  expect(await sheetOf(gm, "Azrur")).toMatchObject({ hp: 0, statuses: ["unconscious"] });
  expect(await places(gm)).toHaveLength(12);
});
