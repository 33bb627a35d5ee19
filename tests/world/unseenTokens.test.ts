// Hidden and Secret tokens: whose side they are on, and what a player reads of them.
import { expect, it } from "vitest";
import { openDogfight, put } from "../support/dogfight";
import { changeToken } from "../support/scripts";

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
