import { it } from "vitest";
import { openTable, type Tab } from "../../../tests/support/table";
import { favourIlsabet, stored } from "../../../tests/support/vinesTable";
import { call } from "../../../tests/support/world";
import { stepShow, strip, type StripOptions } from "../strip";

const SCREEN = { x: 0, y: 0, width: 1366, height: 768 };
const MAP = { x: 430, y: 50, width: 640, height: 520 };

/** A match in a new spheroid, before its first tip-off. Ilsabet, who captains the first team, will win that and move first. */
export async function vinesTable() {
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

/** Tens for the first pool and whatever follows it. */
const d10 = (...runs: [count: number, face: number][]) => runs.flatMap(([count, face]) => Array(count).fill(face));

it("vines plays", async () => {
  const { gm, send, slotOf } = await vinesTable();
  const take = async (name: string, act: () => Promise<unknown>, options: StripOptions) => {
    if (!process.env.ONLY || process.env.ONLY.includes(name))
      await strip(gm, `vines-${name}`, act, { clip: MAP, ...options });
    else await act();
    await settle(gm);
  };
  await take("tip-off", () => gm.click("Tip-off"), { ms: 200 });
  const [player, mate, rival] = [await slotOf(0, "captain"), await slotOf(0, "attacker"), await slotOf(1, "defender")];
  const place = (slot: number, x: number, y: number) => send("place", { player: slot, to: { x, y, z: 25 } });
  await place(player, 245, 50);
  await place(mate, 272, 38);
  await place(rival, 251, 51);
  await settle(gm);
  await gm.page.screenshot({ path: "screenshots/strips/vines-turn.png" });
  const { pools } = (await stored(gm)).players[player];
  const play = async (name: string, move: object, dice: number[], options: StripOptions) => {
    await gm.scriptDice(dice);
    const steps = () => gm.evaluate(() => practiceTable.storedMatches().at(-1).stepCount);
    const before = await steps();
    await take(name, () => send("move", { player, move }), options);
    if (name === "goal") await gm.page.screenshot({ path: "screenshots/strips/vines-after-goal.png" });
    while ((await steps()) > before) await send("undo");
    await settle(gm);
  };
  await play("goal", { type: "shoot" }, d10([pools.thrown, 10], [60, 2]), { ms: 240, frames: 9 });
  await play("pass", { type: "pass", target: mate }, d10([pools.thrown, 10], [60, 2]), { ms: 140 });
  await play("interception", { type: "pass", target: mate }, d10([1, 7], [pools.thrown - 1, 2], [60, 10]), { ms: 150 });
  await place(rival, 240, 60);
  await play("save", { type: "shoot" }, d10([1, 7], [pools.thrown - 1, 2], [60, 10]), { ms: 170 });
  await place(rival, 251, 51);
  await gm.evaluate(() => null);
  const leap = { type: "leap", to: { x: 256, y: 50, z: 25 } };
  await play("check", leap, d10([5, 10], [pools.athletics + 3, 2], [2, 7], [90, 2]), {
    ms: 190,
    frames: 12,
    columns: 4,
  });
});

it("vines finale", async () => {
  const { gm, send } = await vinesTable();
  await gm.click("Whole pitch");
  await settle(gm);
  await gm.page.screenshot({ path: "screenshots/strips/vines-arena.png" });
  await gm.click("Follow");
  await settle(gm);
  await strip(gm, "vines-finale", () => send("playOn", { until: "end" }), { ms: 750, columns: 2, clip: SCREEN });
});
