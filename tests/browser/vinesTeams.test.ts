import { describe, expect, it } from "vitest";
import { openTable } from "../support/table";
import { unfold } from "../support/vinesTable";

describe("a Vines player's sheet", () => {
  it("rolls a pool less its wounds and with a boost, and never holds contraband", async () => {
    const table = await openTable({ scene: "vines", version: 14, system: "dnd5e" });
    const gm = await table.join();
    const sheet = await gm.openSheet("Ilsabet");
    await sheet.getByLabel("Dexterity").fill("4");
    await sheet.getByLabel("Thrown", { exact: true }).fill("3");
    await gm.press("Tab");
    await gm.click(sheet.locator(".swv-track button").nth(3));
    await gm.click("Stunt +1", sheet);
    await gm.click("Willpower", sheet);
    await gm.scriptDice([10, 7, 6, 1, 2, 3]);
    await gm.click(/^6\s*Thrown/, sheet);
    expect(await gm.cards.last().innerText()).toMatch(/4 successes[^]*Stunt \+1[^]*1 Willpower/);
    expect(await sheet.getByRole("button", { name: /^5\s*Thrown/ }).count()).toBe(1);

    const carried = await gm.evaluate(async () => {
      const actor = game.actors.getName("Ilsabet");
      const knife = { name: "Knife", type: "sting-wing-vine.vinesGear", system: { swv: { kind: "contraband" } } };
      await actor.createEmbeddedDocuments("Item", [knife]);
      return actor.items.filter(({ name }) => name === knife.name).length;
    });
    expect(carried).toBe(0);
    await gm.click(sheet.locator('[data-action="close"]'));
    await gm.select("Ilsabet");
    await gm.tool("swv-vines");
    await gm.click("Start the full match");
    await unfold(gm, "Referee");
    await gm.click("Secrets");
    expect(await gm.page.getByLabel("Ilsabet: Contraband").inputValue()).toBe("1");
  });
});
