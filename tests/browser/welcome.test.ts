import { describe, expect, it } from "vitest";
import { openTable } from "../support/table";
import { matchesHere, removeDemos, startDemo } from "../support/welcome";

describe("the welcome card", () => {
  it("plays a demonstration again, and keeps what the GM has adopted", async () => {
    const table = await openTable({ welcome: true });
    const gm = await table.join();
    await startDemo(gm, "scorpion");
    await gm.evaluate(async () => {
      const { api } = game.modules.get("sting-wing-vine");
      await api.send(api.matches({ game: "scorpion" })[0], "abandon");
      const copied = game.actors.getName("Kadesh").toObject();
      await Actor.create({ ...copied, name: "Kadesh (copy)" });
      const token = await game.actors.getName("Harrow").getTokenDocument({ x: 0, y: 0 });
      await game.scenes.active.createEmbeddedDocuments("Token", [token.toObject()]);
    });
    await startDemo(gm, "scorpion");
    await expect.poll(() => matchesHere(gm)).toMatchObject([{ status: "playing", steps: 1 }]);

    await removeDemos(gm);
    const folders = await gm.evaluate(() =>
      ["Kadesh", "Kadesh (copy)", "Harrow"].map((name) => game.actors.getName(name)?.folder.name),
    );
    expect(folders).toEqual([undefined, "Red Dune Drovers", "Saltpan Hunters"]);
    await gm.click("Remove the demonstrations");
    await expect.poll(() => gm.notifications()).toEqual(["There is no demonstration to remove."]);
  });
});
