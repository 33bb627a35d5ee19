import { describe, expect, it } from "vitest";
import { versions } from "../support/table";
import { board, dialog, playerNamed, rollSevens, stored, tipOff, unfold, yards } from "../support/vinesTable";

describe("a full match of Vines", () => {
  it.each(versions(13))(
    "goes from tip-off to a goal by a player's clicks, and the coach finishes it (V%i)",
    async (version) => {
      const { gm, player } = await tipOff({ version });
      const card = player.cards.last();
      expect(await card.innerText()).toContain("Your move: Ilsabet has the cordon.");

      // She leaps at the other captain, who checks her, and she answers with the strap.
      await rollSevens(gm);
      await player.clickAt(yards(160, 50));
      expect(await card.innerText()).toContain("Carry on through, or Tackle?");
      await gm.click("Stunt +3", gm.cards.last());
      await player.click(/^Strap tackle/, card);
      expect(await card.innerText()).toMatch(/Stunt \+3[^]*Foul by Ilsabet\. Attacking with the strap/);
      expect((await stored(gm)).cordon.team).toBe(1);

      await gm.click("Wave it off", gm.cards.last());
      expect(await card.innerText()).toContain("No call against Ilsabet");
      expect((await stored(gm)).cordon.holder).toBe(0);

      // The GM moves her into range, with Tamsin in the way.
      const { at } = await playerNamed(gm, "Ilsabet");
      await gm.evaluate(() =>
        canvas.tokens.placeables.find(({ name }) => name === "Ilsabet").document.update({ sort: 9 }),
      );
      await gm.drag(yards(at.x, at.y), yards(270, 50));
      await gm.click("Whole pitch");
      await gm.drag("Tamsin", yards(285, 50));
      const shoot = board(player).getByRole("button", { name: /^Shoot/ });
      expect(await shoot.innerText()).toMatch(/30 yd · difficulty 0\s+Tamsin can intercept/);

      const chance = async () => Number(/(\d+)%/.exec(await shoot.innerText())![1]);
      const unaided = await chance();
      await gm.click("Stunt +3", await gm.openHud("Ilsabet"));
      for (const boost of ["Kingfisher's Eye", "Kingfisher's Eye +1", "Willpower"])
        await player.click(boost, board(player));
      expect(await chance()).toBeGreaterThan(unaided);

      await player.clickAt(yards(300, 50));
      expect(await card.innerText()).toContain("Waiting for Tamsin.");
      await gm.cards.last().getByLabel("Answer so from now on").check();
      await gm.click(/^Intercept/, gm.cards.last());
      expect((await playerNamed(gm, "Tamsin")).standing.answers.intercept).toBe("try");
      expect(await card.innerText()).toMatch(
        /Kingfisher's Eye \+2 \(2 motes\)[^]*1 Willpower[^]*Tamsin cannot reach it[^]*is beaten[^]*Goal for .*, by Ilsabet!/,
      );
      expect((await stored(player)).score).toEqual([1, 0]);

      const cards = await player.cards.count();
      await gm.click("To the end", board(gm));
      const { phase, score } = await stored(player);
      expect(phase).toBe("over");
      expect(await player.cards.count()).toBe(cards + 1);
      expect(await card.innerText()).toContain("Victory for");
      const goals = await board(player).locator(".swv-tally td:nth-child(2)").allInnerTexts();
      expect(goals).toHaveLength(12);
      expect(await board(player).locator(".swv-score b").allInnerTexts()).toEqual(score.map(String));
      expect([...(await gm.notifications()), ...(await player.notifications())]).toEqual([]);
    },
  );

  it("takes a turn from the keyboard, a drag and the HUD, and lets the GM undo, award a stunt and call a foul", async () => {
    const { gm, player } = await tipOff({ version: 14, theme: "light" });
    const start = (await playerNamed(gm, "Ilsabet")).at;

    for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "PageUp", "PageUp", "Enter"]) await player.press(key);
    const leapt = (await playerNamed(gm, "Ilsabet")).at;
    expect([leapt.x - start.x, leapt.z - start.z].map(Math.round)).toEqual([-6, 2]);
    expect((await player.token("Ilsabet")).elevation).toBe(27);

    await gm.click("Undo", board(gm));
    await player.drag("Ilsabet", yards(start.x - 40, start.y));
    expect(await player.notifications()).toEqual(["Ilsabet cannot leap that far."]);
    expect((await player.token("Ilsabet")).centre).toMatchObject(yards(start.x, start.y));

    // Asked on every turn, she still has her leap after the shot, so its card stays the latest.
    await player.click("Standing orders", await player.openHud("Ilsabet"));
    await dialog(player).getByLabel("Ask me").first().selectOption("always");
    await player.click("Apply");
    await player.click(/^Shoot · /, await player.openHud("Ilsabet"));
    expect((await playerNamed(gm, "Ilsabet")).tally.shots).toBe(1);
    await unfold(gm, "Referee");
    await gm.click("Award a stunt", board(gm));
    await gm.click("Stunt +2", dialog(gm));
    expect(await player.cards.last().innerText()).toContain("Stunt +2");
    // The focus is on the list of rolls, which Enter would otherwise open.
    await gm.click("Award a stunt", board(gm));
    await gm.press("Enter");
    expect(await player.cards.last().innerText()).toContain("Stunt +1");

    await gm.click("Foul", board(gm));
    await dialog(gm)
      .getByLabel(/^\s*Player/)
      .selectOption({ label: "Ilsabet" });
    await dialog(gm).getByLabel("Offence").selectOption("bareHands");
    await gm.click("Call the foul", dialog(gm));
    expect(await player.cards.last().innerText()).toContain("Ilsabet is sent off for 60 rounds.");
  });
});
