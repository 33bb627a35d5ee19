// Makes the animation at the top of the README, from real frames of the show on the practice table.
import { statSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, it } from "vitest";
import { firstCharge, seatedTable, storedMatch } from "../../tests/support/circle";
import { dragonAndHarpies } from "../../tests/support/skyPlays";
import { openTable, type Tab } from "../../tests/support/table";
import { favourIlsabet, stored } from "../../tests/support/vinesTable";
import { call } from "../../tests/support/world";
import { ROOT } from "../build/files";
import { stepShow } from "./strip";

const FILE = join(ROOT, "docs/images/show.webp");
const MOST_BYTES = 2_500_000;
const FRAME_MS = 65;
/** Each game's last frame is held for this long. */
const HOLD_MS = 500;
/** The part of the screen that the show counts as clear of Foundry's controls, where its banners go. */
const CLIP = { x: 90, y: 56, width: 800, height: 450 };
const FILMED = { show: "full", reducedMotion: "no-preference" } as const;
const SIDEBAR_WIDTH = 300;
const MAP_ONLY = `.application:not(#sidebar) { display: none !important } body * { visibility: hidden !important }
  body canvas, body .swv-show, body .swv-show * { visibility: visible !important }`;

const frames: { png: Buffer; delay: number }[] = [];

/** Stops the clock, takes the windows away, and puts a point of the scene a little below the middle of the picture. */
async function frame(gm: Tab, { x, y }: { x: number; y: number }, scale: number) {
  await gm.evaluate(() => void (canvas.tokens.releaseAll(), (canvas.app.ticker.speed = 0)));
  for (let shows = 0; shows < 5; shows++) await stepShow(gm, 6000);
  await gm.page.addStyleTag({ content: MAP_ONLY });
  await gm.page.setViewportSize({ width: CLIP.x + CLIP.width + SIDEBAR_WIDTH, height: CLIP.y + CLIP.height + 70 });
  await gm.page.waitForTimeout(300);
  await gm.evaluate((view) => canvas.pan(view), { x: x - CLIP.x / 2 / scale, y: y - 30 / scale, scale });
  await gm.page.waitForTimeout(300);
}

async function film(gm: Tab, ms: number) {
  for (let time = 0; time < ms; time += FRAME_MS) {
    await gm.evaluate(() => practiceTable.pose());
    const png = await gm.page.screenshot({ clip: CLIP, timeout: 120_000 });
    frames.push({ png, delay: time + FRAME_MS < ms ? FRAME_MS : HOLD_MS });
    await stepShow(gm, FRAME_MS);
  }
}

it("the dragon's breath and a crash", async () => {
  const gm = await (await openTable({ ...FILMED, scene: "aerial" })).join();
  await call(gm, "startAerial", { weather: "breeze" });
  const breathe = await dragonAndHarpies(gm);
  const { centre } = await gm.token("Harpy 1");
  await frame(gm, { x: centre.x - 150, y: centre.y + 30 }, 0.72);
  await breathe();
  await film(gm, 2300);
});

it("the circle's Triple", async () => {
  const { gm } = await seatedTable(FILMED);
  const { id, state } = await storedMatch(gm);
  await frame(gm, state.centre, 150 / state.radius);
  await gm.scriptDice(firstCharge(4, [20, 1, 20]));
  await call(gm, "send", id, "charge");
  await film(gm, 2100);
});

it("a goal in Vines", async () => {
  const gm = await (await openTable({ ...FILMED, scene: "vines" })).join();
  await favourIlsabet(gm);
  await gm.tool("swv-vines");
  await gm.page.locator("select[name=arena]").selectOption("spheroid");
  await gm.click("Start the full match");
  await gm.click("Tip-off");
  const id = await gm.evaluate(() => practiceTable.storedMatches().at(-1).id);
  const { players } = await stored(gm);
  const { slot, pools } = players.find(({ team, role }) => team === 0 && role === "captain");
  await call(gm, "send", id, "place", { player: slot, to: { x: 255, y: 56, z: 25 } });
  const { centre } = await gm.token("Ilsabet");
  const yard = await gm.evaluate(() => canvas.dimensions.distancePixels);
  await frame(gm, { x: centre.x + 21 * yard, y: centre.y - 4 * yard }, 12 / yard);
  await gm.scriptDice([...Array(pools.thrown).fill(10), ...Array(60).fill(2)]);
  await call(gm, "send", id, "move", { player: slot, move: { type: "shoot" } });
  await film(gm, 1900);
});

it("the file", async () => {
  const pictures = frames.map(({ png }) => png);
  await sharp(pictures, { join: { animated: true } })
    .webp({ loop: 0, delay: frames.map(({ delay }) => delay), quality: 90, effort: 4 })
    .toFile(FILE);
  expect(statSync(FILE).size).toBeLessThan(MOST_BYTES);
});
