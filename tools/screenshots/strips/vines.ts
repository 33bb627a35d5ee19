import { it } from "vitest";
import { openTable, type Tab } from "../../../tests/support/table";
import { board, favourIlsabet, stored } from "../../../tests/support/vinesTable";
import { call } from "../../../tests/support/world";
import { stepShow, strip, type StripOptions } from "../strip";

const SCREEN = { x: 0, y: 0, width: 1366, height: 768 };
const MAP = { x: 430, y: 50, width: 640, height: 520 };

/** A match in a new spheroid, before its first tip-off. Ilsabet, who captains the first team, will win that and move first. */
async function vinesTable() {
  const table = await openTable({ scene: "vines", show: "full", reducedMotion: "no-preference" });
  const gm = await table.join();
  await favourIlsabet(gm);
  await gm.tool("swv-vines");
  await gm.page.locator("select[name=arena]").selectOption("spheroid");
  await gm.click("Start the full match");
  await gm.page.waitForTimeout(1500);
  const id = await gm.evaluate(() => practiceTable.storedMatches().at(-1).id);
  const send = (command: string, input?: object) => call(gm, "send", id, command, input);
  const slotOf = async (team: number, role: string) =>
    (await stored(gm)).players.find((player) => player.team === team && player.role === role).slot;
  return { gm, send, slotOf };
}

async function settle(gm: Tab) {
  for (let shows = 0; shows < 6; shows++) await stepShow(gm, 6000);
  await gm.evaluate(() => void (canvas.app.ticker.speed = 1));
  await gm.page.waitForTimeout(900);
}

/** Dice to script, as runs of one face. */
const d10 = (...runs: [count: number, face: number][]) => runs.flatMap(([count, face]) => Array(count).fill(face));

const picture = async (gm: Tab, name: string) => {
  await gm.evaluate(() => practiceTable.pose());
  await gm.page.screenshot({ path: `screenshots/strips/vines-${name}.png` });
};

/** Ilsabet holds the cordon 55 yards from the goal, with a defender in her way and a teammate ahead. */
async function attack() {
  const { gm, send, slotOf } = await vinesTable();
  await gm.click("Tip-off");
  const [player, mate, rival] = [await slotOf(0, "captain"), await slotOf(0, "attacker"), await slotOf(1, "defender")];
  const place = (slot: number, x: number, y: number) => send("place", { player: slot, to: { x, y, z: 25 } });
  await settle(gm);
  await place(player, 245, 50);
  await place(mate, 275, 47);
  await place(rival, 251, 50);
  await settle(gm);
  const { pools } = (await stored(gm)).players[player];
  const play = async (name: string, move: object, dice: number[], options: StripOptions) => {
    await gm.scriptDice(dice);
    await strip(gm, `vines-${name}`, () => send("move", { player, move }), { clip: MAP, ...options });
  };
  return { gm, send, player, mate, rival, place, pools, play };
}

it("vines tip-off", async () => {
  const { gm } = await vinesTable();
  await strip(gm, "vines-tip-off", () => gm.click("Tip-off"), { clip: MAP, ms: 220 });
  await settle(gm);
  await picture(gm, "crowd");
  await gm.click("Whole pitch");
  await settle(gm);
  await picture(gm, "arena");
});

it("vines goal", async () => {
  const { pools, play } = await attack();
  await play("goal", { type: "shoot" }, d10([pools.thrown, 10], [60, 2]), { ms: 300 });
});

it("vines save", async () => {
  const { pools, play, place, rival } = await attack();
  await place(rival, 240, 60);
  await play("save", { type: "shoot" }, d10([2, 7], [pools.thrown - 2, 2], [60, 10]), { ms: 190 });
});

it("vines interception", async () => {
  const { pools, play, mate } = await attack();
  const dice = d10([1, 7], [pools.thrown - 1, 2], [60, 10]);
  await play("interception", { type: "pass", target: mate }, dice, { ms: 150 });
});

it("vines check and fall", async () => {
  const { play, send, player, rival, gm } = await attack();
  await send("standing", { player, standing: { control: "coach" } });
  const { pools } = (await stored(gm)).players[rival];
  const dice = d10([2, 10], [Math.max(pools.athletics, pools.brawl) - 2, 2], [6, 2], [3, 7], [90, 2]);
  await play("check", { type: "leap", to: { x: 257, y: 50, z: 25 } }, dice, { ms: 200, frames: 12, columns: 4 });
});

it("vines Charm", async () => {
  const { gm } = await attack();
  await gm.click("Kingfisher's Eye", board(gm));
  await strip(gm, "vines-charm", () => gm.click(/Tamsin/, board(gm)), { clip: MAP, ms: 190 });
});

it("vines stretch", async () => {
  const { gm, send } = await vinesTable();
  for (const { slot } of (await stored(gm)).players)
    await send("standing", { player: slot, standing: { control: "coach" } });
  await strip(gm, "vines-stretch", () => gm.click("Tip-off"), { clip: MAP, ms: 480, frames: 12, columns: 4 });
});

it("vines finale", async () => {
  const { gm, send } = await vinesTable();
  const options = { from: "result", ms: 1200, frames: 2, columns: 2, clip: SCREEN };
  await strip(gm, "vines-finale", () => send("playOn", { until: "end" }), options);
});
