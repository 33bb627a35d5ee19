import { expect, it } from "vitest";
import { openDogfight } from "../support/dogfight";
import { dragonAndHarpies } from "../support/skyPlays";
import { pause, type Tab } from "../support/table";
import { call } from "../support/world";

const MOVING = { show: "full", reducedMotion: "no-preference" } as const;

const listen = (tab: Tab) =>
  tab.evaluate(() => {
    globalThis.heard = [];
    Hooks.on("sting-wing-vine.beat", ({ type }) => heard.push(type));
  });
const heard = (tab: Tab) => tab.evaluate(() => heard.splice(0));
const sounds = (tab: Tab) => tab.evaluate(() => practiceTable.sounds.splice(0).map((src) => /(\w+)\.wav/.exec(src)[1]));
const sizeOf = (tab: Tab, name: string) =>
  tab.evaluate((wanted) => {
    const { mesh, w } = canvas.scene.tokens.getName(wanted).object;
    return mesh.width / w;
  }, name);

it("shows a hidden dragon's breath to the GM alone, and the crash to everyone", async () => {
  const { gm, player } = await openDogfight(MOVING);
  const breathe = await dragonAndHarpies(gm);
  await gm.evaluate(async () => void (await canvas.scene.tokens.getName("Dragon").update({ hidden: true })));
  await player.press("Shift");
  await Promise.all([gm, player].map(listen));
  expect(await sizeOf(player, "Harpy 1")).toBeGreaterThan(await sizeOf(player, "Harpy 3"));
  await breathe();
  await pause(2600);
  const seen = ["damage", "saved", "damage", "fall", "crash", "damage"];
  expect(await heard(gm)).toEqual(["windUp", "breath", ...seen]);
  expect(await heard(player)).toEqual(seen);
  expect(await sounds(player)).toEqual(["dive", "crash"]);
  expect(await sizeOf(player, "Harpy 1")).toBeCloseTo(1);
});

it("paints a storm once, and nothing in a calm", async () => {
  const { gm } = await openDogfight(MOVING);
  const state = () =>
    gm.evaluate(() => ({ weather: canvas.swvGround.children[0].children.length, ticking: canvas.app.ticker.count }));
  await call(gm, "startAerial", { weather: "calm" });
  const calm = await state();
  expect(calm.weather).toBe(0);
  await call(gm, "startAerial", { weather: "storm" });
  expect(await state()).toEqual({ ...calm, weather: 1 });
  await call(gm, "startAerial", { weather: "calm" });
  expect(await state()).toEqual(calm);
});
