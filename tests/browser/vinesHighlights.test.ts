import { expect, it } from "vitest";
import { call } from "../support/scripts";
import { AS_SHIPPED, openTable } from "../support/table";
import { board, setUp, unfold } from "../support/vinesTable";

it("plays highlights by two players' clicks, with a Charm that is paid for and given back by Undo", async () => {
  const table = await openTable({ ...AS_SHIPPED, scene: "vines", reducedMotion: "reduce" });
  const [gm, ilsabet, tamsin] = [await table.join(), await table.join("player1"), await table.join("player2")];
  const people = new Map([
    [(await gm.token("Ilsabet")).uuid, ilsabet],
    [(await gm.token("Tamsin")).uuid, tamsin],
  ]);
  const now = async () => (await call(gm, "matches", { game: "vines", ended: true }))[0];
  const motes = async () => (await call(gm, "creature", (await gm.token("Ilsabet")).uuid)).vines.motes;
  // The Charm must help at the tip-off, which is the one question that every match has.
  await gm.evaluate(() =>
    game.actors
      .getName("Ilsabet")
      .items.getName("Kingfisher's Eye")
      .update({ "system.swv.helps.athletics": true })
      .then(Boolean),
  );

  await gm.select("Ilsabet", "Tamsin");
  await gm.tool("swv-vines");
  expect(await setUp(gm).locator(".swv-starts button").first().innerText()).toContain("Start highlights");
  await unfold(gm, "Match options", setUp(gm));
  await setUp(gm).getByLabel("Rounds a half").fill("10");
  await gm.click("Start highlights");
  await gm.click("Tip-off", board(gm));

  expect(await ilsabet.cards.last().innerText()).toContain("go up for the cordon");
  await ilsabet.click("Kingfisher's Eye", ilsabet.cards.last());
  await ilsabet.click(/^Roll/, ilsabet.cards.last());
  expect(await motes()).toBe(19);
  while ((await now()).state.match.phase !== "ready") await gm.click("Undo", board(gm));
  expect(await motes()).toBe(20);

  const clicks = new Map([gm, ilsabet, tamsin].map((tab) => [tab, 0]));
  for (let match = await now(); match.status === "playing"; match = await now()) {
    const tab = people.get(match.waitingFor) ?? gm;
    // A player is asked on the card, until they press something in another place.
    if (tab === gm) await gm.click("Tip-off", board(gm));
    else await tab.click(tab.cards.last().locator(".swv-offers button").first());
    clicks.set(tab, clicks.get(tab)! + 1);
  }
  // The GM starts each half, and presses nothing else.
  expect(clicks.get(gm)).toBe(2);
  for (const tab of people.values()) {
    expect(clicks.get(tab)).toBeGreaterThan(1);
    expect(clicks.get(tab)).toBeLessThan(15);
    expect(await tab.cards.last().innerText()).toContain("Victory for");
  }
});
