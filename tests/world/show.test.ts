import { expect, it } from "vitest";
import { firstCharge, seatedTable, storedMatch } from "../support/circle";
import { call } from "../support/world";
import { pause, type Tab } from "../support/table";

const MOVING = { show: "full", reducedMotion: "no-preference" } as const;
/** Azrur, in the second seat, wins the initiative and rolls a 20. */
const TRIPLE = firstCharge(2, [20, 1, 20]);

const listen = (tab: Tab) =>
  tab.evaluate(() => {
    globalThis.heard = [];
    Hooks.on("sting-wing-vine.beat", ({ type, replay }) => heard.push(replay ? `${type} again` : type));
    Hooks.on("sting-wing-vine.step", () => heard.push("step"));
  });
const heard = (tab: Tab) => tab.evaluate(() => heard.splice(0));
const sounds = (tab: Tab) => tab.evaluate(() => practiceTable.sounds.splice(0).map((src) => /(\w+)\.wav/.exec(src)[1]));
const score = (tab: Tab) => tab.page.locator(".swv-match .swv-score b").allInnerTexts();
const card = (tab: Tab) => tab.cards.last().innerText();

/** All that a show could leave behind. */
const traces = (tab: Tab) =>
  tab.evaluate(() => ({
    unpainted: canvas.tokens.placeables.filter((token) => !token.renderable || !token.mesh.renderable).length,
    drawn: canvas.swvMarks.children.length,
    ticking: canvas.app.ticker.count,
    banners: document.querySelectorAll(".swv-show").length,
  }));

async function charge(gm: Tab, dice = TRIPLE) {
  await gm.scriptDice(dice);
  await gm.click("Light the scorpion");
}

it("holds the score and the card for their beat, but not the hook or the buttons, and replays", async () => {
  const { gm } = await seatedTable(MOVING);
  const idle = await traces(gm);
  await listen(gm);
  await charge(gm);
  expect(await heard(gm)).toEqual(["oil", "step"]);
  expect(await card(gm)).toMatch(/Watch the map[^]*Light the next/);
  expect(await score(gm)).toEqual(["0", "0"]);
  await pause(1600);
  expect(await gm.page.locator(".swv-show").innerText()).toMatch(/Triple![^]*Azrur/);
  expect(await card(gm)).toContain("Triple");
  expect(await score(gm)).toEqual(["0", "3"]);
  await pause(900);
  expect(await heard(gm)).toEqual(["lit", "charge", "swing", "triple"]);
  expect(await sounds(gm)).toEqual(["oil", "ignite", "skitter", "swing", "crush", "cheer"]);
  expect(await traces(gm)).toEqual(idle);

  await gm.writes();
  await gm.click("Replay");
  expect(await score(gm)).toEqual(["0", "3"]);
  await pause(2500);
  expect((await heard(gm)).at(-1)).toBe("triple again");
  expect(await gm.writes()).toEqual([]);
});

it("ends at once, leaving nothing, on a click, an Undo, a hidden tab or another scene", async () => {
  const { gm } = await seatedTable(MOVING);
  const idle = await traces(gm);
  const { id } = await storedMatch(gm);
  const interruptions = [
    () => gm.clickAt({ x: 900, y: 900 }),
    () => gm.evaluate(() => document.dispatchEvent(new Event("visibilitychange"))),
    () => gm.evaluate(() => canvas.draw().then(() => null)),
    () => call(gm, "send", id, "undo"),
  ];
  for (const interrupt of interruptions) {
    await gm.scriptDice(TRIPLE);
    await call(gm, "send", id, "charge");
    await pause(300);
    expect((await traces(gm)).unpainted).toBeGreaterThan(0);
    await interrupt();
    await gm.table.idle();
    expect(await traces(gm)).toEqual(idle);
    expect(await card(gm)).not.toContain("Watch the map");
    if (interrupt !== interruptions.at(-1)) await call(gm, "send", id, "undo");
  }
});

it("shows a player nothing of a hidden token or a private roll, and goes on after their own swing", async () => {
  const { gm, others } = await seatedTable(MOVING, "player1");
  const [player] = others;
  await player.press("Shift");
  await listen(player);
  const hide = (hidden) =>
    gm.evaluate(async (change) => void (await canvas.scene.tokens.getName("Azrur").update(change)), { hidden });
  await hide(true);
  await charge(gm);
  await pause(2500);
  expect(await heard(player)).toEqual(["oil", "step", "lit"]);
  expect(await sounds(player)).toEqual(["oil", "ignite"]);
  await gm.click("Undo");
  await hide(false);
  await gm.table.idle();

  await charge(gm, firstCharge(1, [20, 1]));
  await pause(2500);
  expect(await heard(player)).toEqual(["oil", "lit", "charge"]);
  await gm.scriptDice({ d20: [20] });
  await player.click("Swing", player.cards.last());
  await pause(2500);
  expect(await heard(player)).toEqual(["swing", "step", "triple"]);
  await gm.click("Undo");

  await sounds(player);
  await gm.evaluate(() => game.settings.set("core", "rollMode", "gmroll"));
  await charge(gm, firstCharge(4, [20, 1, 20]));
  await pause(2500);
  expect([await heard(player), await sounds(player)]).toEqual([["step"], []]);
});

it("ends a match with a finale, and holds nothing back from a user with no canvas", async () => {
  const { table, gm } = await seatedTable(MOVING);
  const player = await table.join("player1", { canvas: false });
  await gm.click("Play the match");
  expect(await card(player)).toContain("win");
  await pause(4000);
  expect(await gm.page.locator(".swv-show").innerText()).toMatch(/Victory for[^]*Best player/);
  await pause(2000);
  expect(await traces(gm)).toMatchObject({ unpainted: 0, banners: 0 });
  expect(await gm.notifications()).toEqual([]);
});

it("shows an edited step as it now stands, briefly and silently for a user who has chosen that", async () => {
  const { gm } = await seatedTable({ ...MOVING, show: "brief" });
  await gm.evaluate(() => game.settings.set("sting-wing-vine", "showSounds", false));
  const idle = await traces(gm);
  await listen(gm);
  await charge(gm);
  await gm.click(gm.cards.last().locator("button.swv-roll").last());
  await gm.page.getByLabel("d20", { exact: true }).fill("18");
  await gm.click("Apply");
  await pause(1300);
  expect((await heard(gm)).filter((type) => type !== "step")).toEqual(["triple", "single"]);
  expect(await score(gm)).toEqual(["0", "1"]);
  expect(await sounds(gm)).toEqual([]);
  expect(await traces(gm)).toEqual(idle);
});
