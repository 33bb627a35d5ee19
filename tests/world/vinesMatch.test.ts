import { describe, expect, it } from "vitest";
import { board, dialog, playerNamed, stored, tipOff, unfold } from "../support/vinesTable";

describe("a full match of Vines", () => {
  it("keeps standing answers, hides a hidden player, and acts on the GM's secrets", async () => {
    const { gm, player } = await tipOff({ version: 13 }, async (gm) => {
      await unfold(gm, "Referee");
      await gm.click("Secrets", board(gm));
      await dialog(gm).getByLabel("Tamsin: Contraband").fill("100");
      await dialog(gm)
        .getByLabel(/Throws the match/)
        .last()
        .check();
      await gm.click("Keep secret");
    });
    expect((await player.cards.allInnerTexts()).join()).toContain("The inspection finds contraband on Tamsin.");

    const goalie = (await stored(gm)).players[5];
    await unfold(player, "Players");
    expect(await board(player).innerText()).toContain(goalie.name);
    await gm.evaluate(async (uuid) => void (await (await fromUuid(uuid)).update({ hidden: true })), goalie.id);
    await player.click("Orders: Ilsabet", board(player).locator(".swv-tools"));
    expect(await board(player).locator('[data-from="side"] .swv-dot').count()).toBe(11);

    await dialog(player).getByLabel("When checked").selectOption("tackle");
    await dialog(player).getByLabel("Without the cordon").selectOption("defend");
    await dialog(player).getByLabel("Stop before every roll").check();
    await player.click("Apply");
    expect((await playerNamed(gm, "Ilsabet")).standing).toMatchObject({ order: "defend", answers: { meet: "tackle" } });
    await gm.evaluate(() => game.modules.get("sting-wing-vine").api.gallery.give("gibbon", "Ilsabet"));
    await gm.table.idle();
    await player.click(/^Leap ahead/, board(player));
    expect(await player.cards.last().innerText()).toContain("Ilsabet is about to roll Athletics.");
    await player.click("Gibbon's Grace", board(player));
    await player.click("Roll 8 dice", board(player));
    expect((await player.cards.allInnerTexts()).join()).toMatch(/Ilsabet tackles[^]*Gibbon's Grace \+1 \(1 mote\)/);
  });
});
