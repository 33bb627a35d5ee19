import { it } from "vitest";
import { changeActor, put } from "../../../tests/support/dogfight";
import { act, dragonAndHarpies, uuidOf } from "../../../tests/support/skyPlays";
import { openTable, type Tab } from "../../../tests/support/table";
import { call } from "../../../tests/support/world";
import { stepShow, strip, type StripOptions } from "../strip";

const clip = { x: 450, y: 50, width: 616, height: 640 };

async function openSky(weather = "calm") {
  const gm = await (await openTable({ scene: "aerial", show: "full", reducedMotion: "no-preference" })).join();
  const { id } = await call(gm, "startAerial", { weather });
  const send = async (command: string, data?: object) => {
    if ((await call(gm, "send", id, command, data)).question) await call(gm, "send", id, "finish");
  };
  const take = (name: string, play: () => Promise<unknown>, options: StripOptions) =>
    strip(gm, `aerial-${name}`, play, { clip, frames: 8, columns: 4, ...options });
  await gm.evaluate(() => void (canvas.app.ticker.speed = 0));
  return { gm, send, take };
}

/** Lets tokens that have been put somewhere arrive, and moves the view to one. */
async function lookAt(gm: Tab, name: string) {
  await stepShow(gm, 6000);
  const { centre } = await gm.token(name);
  await gm.evaluate(({ x, y }) => canvas.pan({ x: x - 150, y, scale: 0.5 }), centre);
}

async function attack(gm: Tab, attacker: string, target: string, weapon: string) {
  const { id, question } = await call(gm, "attack", { attacker, target, weapon });
  if (question) await call(gm, "send", id, "finish");
}

it("aerial flight, and the NPCs' turns", async () => {
  const { gm, send, take } = await openSky();
  await take("flight", () => send("fly"), { ms: 260, frames: 8 });
  await put(gm, "Wyvern", "Goldwing", [16, 0, 60]);
  await put(gm, "Harpy 1", "Goldwing", [-4, -14, 60]);
  await lookAt(gm, "Goldwing");
  await take("npcs", () => send("npcsAttack"), { ms: 380, frames: 12 });
});

it("aerial storm", async () => {
  const { gm, send, take } = await openSky("storm");
  const weather = [
    { floor: 0, direction: 70, speed: 20, gust: 100, condition: "rain" },
    { floor: 45, direction: 70, speed: 30, gust: 0 },
    { floor: 100, direction: 70, speed: 50, gust: 0, condition: "cloud" },
  ];
  await send("climate", { weather });
  await gm.scriptDice({ d20: [20, 20] });
  await take("storm", () => send("fly"), { from: "wind", ms: 300, frames: 3, columns: 3 });
});

it("aerial breath and crash", async () => {
  const { gm, take } = await openSky();
  const breathe = await dragonAndHarpies(gm);
  await lookAt(gm, "Harpy 1");
  await gm.evaluate(() => canvas.pan({ x: canvas.stage.pivot.x - 110 }));
  await take("breath", breathe, { ms: 205, frames: 12 });
});

it("aerial arrow and stone", async () => {
  const { gm, take } = await openSky();
  await put(gm, "Harpy 1", "Goldwing", [55, -20, 70]);
  await put(gm, "Skyrender", "Catapult", [-30, -45, 50]);
  await put(gm, "Corvin", "Skyrender", [0, 0, 50]);
  await lookAt(gm, "Goldwing");
  await gm.evaluate(() => canvas.pan({ x: canvas.stage.pivot.x + 150 }));
  await gm.scriptDice({ d20: [18, 18, 18, 18], d6: [3] });
  await take("arrow", () => attack(gm, "Aldith", "Harpy 1", "Shortbow"), { ms: 230, frames: 4 });
  await gm.evaluate(() => canvas.pan({ x: 1350, y: 1300 }));
  await take("stone", () => attack(gm, "Catapult", "Skyrender", "Hail of stones"), { ms: 320, frames: 4 });
});

it("aerial bomb", async () => {
  const { gm, take } = await openSky();
  await put(gm, "Catapult", "Skyrender", [3, 2, 0]);
  await lookAt(gm, "Catapult");
  const [attacker, target] = [await uuidOf(gm, "Corvin"), await uuidOf(gm, "Catapult")];
  const bomb = await gm.evaluate(() => canvas.scene.tokens.getName("Corvin").actor.items.getName("Fire pot").id);
  await gm.scriptDice({ d20: [20], d24: [24], d30: [30] });
  await take("bomb", () => act(gm, { type: "bomb", attacker, target, bomb, part: "body" }), { ms: 230 });
});

it("aerial tumble and dive", async () => {
  const { gm, take } = await openSky();
  await lookAt(gm, "Skyrender");
  await changeActor(gm, "Corvin", { "system.abilities.lck.value": 3 });
  const [attacker, target] = [await uuidOf(gm, "Wyvern"), await uuidOf(gm, "Corvin")];
  await gm.scriptDice({ d20: [2, 19] });
  const sleep = { type: "spell", name: "Sleep", attacker, targets: [target], area: null, damage: null, save: null };
  await take("tumble", () => act(gm, { ...sleep, disables: "sleep" }), { ms: 230 });
});
