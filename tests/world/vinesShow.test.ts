import { expect, it } from "vitest";
import { openTable, pause, type Tab } from "../support/table";
import { favourIlsabet, stored, yards } from "../support/vinesTable";
import { call } from "../support/world";

const score = (tab: Tab) => tab.page.locator(".swv-match .swv-score b").allInnerTexts();
const banner = (tab: Tab) => tab.evaluate(() => document.querySelector(".swv-show")?.textContent ?? "");
const beats = (tab: Tab) => tab.evaluate(() => heard.splice(0));

async function setUp() {
  const table = await openTable({ scene: "vines", show: "full", reducedMotion: "no-preference" });
  const gm = await table.join();
  await favourIlsabet(gm);
  await gm.evaluate(() => {
    globalThis.heard = [];
    Hooks.on("sting-wing-vine.beat", ({ type }) => heard.push(type));
  });
  await gm.tool("swv-vines");
  return gm;
}

/** Ilsabet has the cordon near the goal, and any dice will score. */
async function beforeGoal(start: string) {
  const gm = await setUp();
  await gm.click(start);
  const id = await gm.evaluate(() => practiceTable.storedMatches().at(-1).id);
  const send = (command: string, input?: object) => call(gm, "send", id, command, input);
  await send("playOn", { until: "turn" });
  const { slot: player, pools } = (await stored(gm)).players.find(({ name }) => name === "Ilsabet");
  await send("place", { player, to: { x: 285, y: 50, z: 25 } });
  await pause(2500);
  await beats(gm);
  await gm.scriptDice([...Array(pools.thrown).fill(10), ...Array(14).fill(2)]);
  return { gm, send, shoot: () => send("move", { player, move: { type: "shoot" } }) };
}

it("holds the score for a goal's banner, and leaves the goal in view and nothing else behind", async () => {
  const { gm, shoot } = await beforeGoal("Start the full match");
  const drawn = () => gm.evaluate(() => [canvas.swvMarks.children.length, canvas.app.ticker.count]);
  const idle = await drawn();
  await shoot();
  expect(await score(gm)).toEqual(["0", "0"]);
  await pause(1000);
  expect(await banner(gm)).toMatch(/Goal! 1–0[^]*Ilsabet scores from 15 yards/);
  expect(await score(gm)).toEqual(["1", "0"]);
  await pause(2000);
  expect(await beats(gm)).toEqual(["shot", "flight", "goal"]);
  expect(await drawn()).toEqual(idle);
  expect(Math.abs((await gm.evaluate(() => canvas.stage.pivot.x)) - yards(300, 50).x)).toBeLessThan(50 * 25);
});

it("queues the steps that follow a goal without a click, however many, and shows every goal", async () => {
  const { gm, send, shoot } = await beforeGoal("Start highlights");
  for (const { slot } of (await stored(gm)).players.filter(({ name }) => name !== "Ilsabet"))
    await send("standing", { player: slot, standing: { control: "coach" } });
  await shoot();
  expect((await stored(gm)).phase).not.toBe("tipOff");
  expect(await score(gm)).toEqual(["0", "0"]);
  await pause(1600);
  expect(await banner(gm)).toContain("Goal! 1–0");
  expect(await beats(gm)).toEqual(["shot", "flight", "goal"]);
  await pause(900);
  expect(await beats(gm)).toContain("lineUp");
  await gm.clickAt(yards(150, 5));
  expect(await score(gm)).toEqual((await stored(gm)).score.map(String));
});

it("gives quick play a finale with a best player, and holds its card until then", async () => {
  const gm = await setUp();
  await gm.click("Play at once");
  expect(await gm.cards.last().innerText()).toContain("Watch the map");
  await pause(4000);
  expect(await banner(gm)).toMatch(/Victory for[^]*Best player/);
  expect(await gm.cards.last().innerText()).not.toContain("Watch the map");
});
