// Hidden and Secret tokens: whose side they are on, and what a player reads of them.
import { expect, it } from "vitest";
import { firstCharge, seatedTable } from "../support/circle";
import { cardText, openDogfight, put } from "../support/dogfight";
import { call, changeToken } from "../support/scripts";

const SECRET = -2;

it("keeps a Secret token on the hostile side, unless a player owns it", async () => {
  const { gm } = await openDogfight({ chat: false });
  await put(gm, "Wyvern", "Goldwing", [15, 0, 60]);
  await put(gm, "Harpy 1", "Wyvern", [5, 0, 60]);
  const oneClick = async (name: string) => {
    const hud = await gm.openHud(name);
    if (!(await hud.locator(".swv-palette").count())) await gm.click("Sting, Wing & Vine", hud);
    return /→ (Goldwing|Wyvern|Harpy)/.exec(await hud.innerText())?.[1];
  };
  await changeToken(gm, (await gm.token("Wyvern")).uuid, { disposition: SECRET });
  expect(await oneClick("Wyvern")).toBe("Goldwing");
  await changeToken(gm, (await gm.token("Aldith")).uuid, { disposition: SECRET });
  expect(await oneClick("Aldith")).toBe("Wyvern");
  expect(await oneClick("Wyvern")).toBe("Goldwing");
});

it("tells a player that something unseen has attacked them, and names it once it is revealed", async () => {
  const { gm, player } = await openDogfight();
  await put(gm, "Wyvern", "Goldwing", [10, 0, 60], { disposition: SECRET });
  await gm.scriptDice({ d20: [18, 18, 18] });
  await call(gm, "attack", { attacker: "Wyvern", target: "Goldwing", single: true });
  expect(await cardText(player)).toMatch(/Attack.*Goldwing is attacked by someone unseen\..*takes/i);
  expect(await cardText(player)).not.toMatch(/Wyvern|In trouble/i);
  expect(await cardText(gm)).not.toContain("unseen");

  await changeToken(gm, (await gm.token("Wyvern")).uuid, { disposition: -1 });
  await player.reload();
  expect(await cardText(player)).toContain("Wyvern");
});

it("tells the players that the scorpion has escaped past a hidden player", async () => {
  const { gm, others } = await seatedTable({}, "player1");
  const [{ id }] = await call(gm, "matches", { game: "scorpion" });
  await changeToken(gm, (await gm.token("Azrur")).uuid, { hidden: true });
  // Azrur misses and is missed, and the scorpion is then quicker than both neighbours.
  await gm.scriptDice(firstCharge(2, [20, 1, 2, 2, 2, 3, 20]));
  await call(gm, "send", id, "charge");
  expect(await cardText(gm)).toContain("It escapes past Azrur!");
  expect(await cardText(others[0])).toMatch(/It charges someone unseen!.*It escapes past someone unseen!/);
  expect(await cardText(others[0])).not.toContain("Azrur");
});
