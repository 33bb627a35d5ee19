// Undo says what it will take back, and a single choice can be changed without it.
import { expect, it } from "vitest";
import { firstCharge, seatedTable, sheetOf, storedMatch } from "../support/circle";
import { call, lineUpVines } from "../support/scripts";
import { openTable, type Tab } from "../support/table";

const board = (tab: Tab) => tab.page.locator(".swv-match");

async function undoSays(scope): Promise<string> {
  const button = scope.getByRole("button", { name: /^Undo/ });
  expect(await button.getAttribute("title")).toBe(await button.getAttribute("aria-label"));
  return button.getAttribute("title");
}

it("names the step in the circle, also after an Undo, and lets the GM change a burn of Luck", async () => {
  const { gm, others } = await seatedTable({}, "player1");
  const [player] = others;
  const { luck } = await sheetOf(gm, "Brannoc");
  await gm.scriptDice(firstCharge(1, [1, 20, 19, 7, 1]));
  await call(gm, "send", (await storedMatch(gm)).id, "charge");
  await player.click("Save", board(player));
  await player.click(/Burn \d Luck/, board(player));
  await player.click("Swing", board(player));
  const burned = luck - (await sheetOf(gm, "Brannoc")).luck;
  expect(burned).toBeGreaterThan(0);
  expect(await player.cards.last().getByRole("button", { name: "Change: Luck burned" }).count()).toBe(0);

  for (const points of [burned + 1, 0, burned]) {
    await gm.click("Change: Luck burned", gm.cards.last());
    await gm.page.getByLabel("Luck burned", { exact: true }).fill(String(points));
    await gm.click("Apply");
    if ((await storedMatch(gm)).question) await gm.click("Play it out", board(gm));
    const { check } = (await storedMatch(gm)).report.events.find(({ type }) => type === "saved");
    expect([check.roll.faces, check.success]).toEqual([[7], points > 0]);
    expect((await sheetOf(gm, "Brannoc")).luck).toBe(luck - points);
  }

  await gm.click("Play the match", board(gm));
  expect(await undoSays(gm.cards.last())).toBe("Undo all that “Play the match” played");
  await gm.click("Undo", board(gm));
  for (const scope of [board(gm), gm.cards.last()])
    expect(await undoSays(scope)).toBe("Undo the whole charge, with all its rolls and Luck");
});

it("lets the GM change a person's Vines move and reaction from the card, and keeps the dice", async () => {
  const table = await openTable({ scene: "vines", canvas: false });
  const [gm, player] = [await table.join(), await table.join("player1")];
  const { id } = await lineUpVines(gm);
  const { players } = (await call(gm, "send", id, "playOn")).state.match;
  const TAMSIN = players.findIndex(({ name }) => name === "Tamsin");
  const near = (x: number) => ({ ...players[0].at, x: players[0].at.x + x });
  await call(gm, "send", id, "place", { player: TAMSIN, to: near(1) });
  for (const mate of [1, 2]) await call(gm, "send", id, "place", { player: mate, to: near(3 + mate) });
  // Ilsabet still has her leap after the pass, so the coach does not play on past its card.
  for (const slot of [0, TAMSIN])
    await call(gm, "send", id, "standing", {
      player: slot,
      standing: { control: "always", answers: { defend: "coach" } },
    });
  await call(gm, "send", id, "move", { player: 0, move: { type: "pass", target: 1 } });
  await call(gm, "answer", id, { value: "letGo" });
  const events = async (type: string) => (await storedMatch(gm)).report.events.filter((event) => event.type === type);
  const [first] = await events("pass");
  const change = async (label: string, option: string) => {
    await gm.click(`Change: ${label}`, gm.cards.last());
    const list = gm.page.locator(".swv-window select").last();
    await list.selectOption(await list.locator("option", { hasText: option }).getAttribute("value"));
    await gm.click("Apply");
  };
  expect(await gm.cards.last().innerText()).toContain("Tamsin's reaction: Let it go");
  expect(await player.cards.last().innerText()).not.toContain("'s reaction");

  await change("Ilsabet's move", `Pass to ${players[2].name}`);
  if ((await storedMatch(gm)).question) await call(gm, "answer", id, { value: "letGo" });
  expect(await events("pass")).toMatchObject([{ target: 2, roll: { roll: { faces: first.roll.roll.faces } } }]);
  expect((await events("intercept")).filter((event) => event.player === TAMSIN)).toEqual([]);
  await change("Tamsin's reaction", "Intercept");
  expect(await events("intercept")).toContainEqual(expect.objectContaining({ player: TAMSIN }));
  expect(await gm.notifications()).toEqual([]);
});
