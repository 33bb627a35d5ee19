import { describe, expect, it } from "vitest";
import { call } from "../support/scripts";
import { openTable } from "../support/table";

describe("a card", () => {
  it("opens the journal at the rule that it applies, for a player too", async () => {
    const table = await openTable({ canvas: false });
    const gm = await table.join();
    const player = await table.join("player1");
    await call(gm, "send", (await call(gm, "startScorpion")).id, "charge");
    await player.click("S11");
    await player.page.getByRole("heading", { name: "A charge" }).waitFor();
    expect(await player.page.getByText("The scorpion runs at a conscious player").isVisible()).toBe(true);

    await player.say("/swv rules a16");
    const rule = player.page.getByRole("heading", { name: "A16" });
    await rule.waitFor();
    await expect.poll(async () => (await rule.boundingBox()).y).toBeLessThan(600);
    await player.click(player.page.locator(".content-link", { hasText: "2-4" }).last());
    await player.page.getByRole("heading", { name: "Table 2-4" }).waitFor();
  });
});

it("fetches only the game that a script starts", async () => {
  const gm = await (await openTable({ canvas: false })).join();
  const fetched: string[] = [];
  gm.page.on("request", (request) => void fetched.push(request.url()));
  await call(gm, "startScorpion");
  expect(fetched.join()).toContain("scripts/scorpion-");
  expect(fetched.filter((url) => /scripts\/(aerial|attacks|vines|gallery)-/.test(url))).toEqual([]);
});
