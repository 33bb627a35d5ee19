import { it } from "vitest";
import { seededRoller } from "../../module/rules/dice/seeded";
import { printFigure } from "../../tools/bench/measure";
import { stepShow } from "../../tools/screenshots/strip";
import { put } from "../support/dogfight";
import { callsDuring } from "./samples";
import {
  benchTable,
  callApi,
  finishStep,
  heading,
  matchWindow,
  named,
  openHud,
  percentile,
  SEED,
  Stopwatch,
  storedSize,
  timeSheet,
} from "./stopwatch";

/** The practice table's dogfight already has six fliers. */
const SEATED = 6;
const IDLE_FRAMES = 60;

/** Harpies and wyverns of both sides, anywhere over the map. */
async function addFliers(gm, count: number) {
  const roll = seededRoller(SEED);
  const places = Array.from({ length: count }, (_, index) => ({
    like: roll(4) === 1 ? "Wyvern" : "Harpy 1",
    ...{ name: `Flier ${index + 1}`, x: roll(2400), y: roll(1700), rotation: 60 * roll(6) - 60 },
    ...{ elevation: 10 * roll(30), disposition: roll(2) * 2 - 3 },
  }));
  await gm.evaluate(async (all) => {
    const tokens = all.map(({ like, ...place }) => ({
      ...canvas.scene.tokens.getName(like).toObject(),
      ...place,
      actorLink: false,
    }));
    await canvas.scene.createEmbeddedDocuments("Token", tokens);
    // This token lies on top of the others, so that it can be clicked.
    await canvas.scene.tokens.getName("Wyvern").update({ elevation: 400 });
  }, places);
  await gm.table.idle();
}

async function flyRound(watch: Stopwatch, scope, name: string) {
  const gm = watch.tab;
  await watch.click("window: open the planner", named(matchWindow(gm), "Plan flight: Goldwing"));
  await watch.click("planner: add a leg", named(gm.page.locator(".swv-planner"), "Circle"));
  await watch.click("planner: hand in a plan", named(gm.page.locator(".swv-planner"), "Ready"));
  await watch.click("window: plan for every NPC", named(matchWindow(gm), "Plan NPCs"));
  // Corvin's player has made no plan, so the GM is asked whether to fly without it.
  await gm.click("Fly", scope());
  await watch.click(`${name}: all fly`, named(gm.page.locator(".swv-confirm"), "Fly"));
  await finishStep(gm);
  await attack(watch);
  await watch.click(`${name}: next round`, named(scope(), "Next round"));
}

async function attack(watch: Stopwatch) {
  const gm = watch.tab;
  await gm.evaluate(async () => {
    const { actor } = canvas.scene.tokens.getName("Harpy 2");
    await actor.update({ "system.swv.hp": { value: 500, max: 500 } });
    canvas.tokens.setTargets([canvas.scene.tokens.getName("Harpy 2").id]);
  });
  await put(gm, "Harpy 2", "Harpy 2", [0, 0, 400]);
  await put(gm, "Wyvern", "Harpy 2", [10, 0, 400]);
  const { id } = await gm.token("Wyvern");
  const hud = await watch.time("HUD: open", () => openHud(gm, id));
  await watch.click("HUD: bite and sting", named(hud, /^Bite, Sting/));
  await finishStep(gm);
  await watch.click("card: undo the attack", named(gm.cards.last(), /^Undo/));
  await watch.call("API: the same attack", "attack", { attacker: "Wyvern", target: "Harpy 2" });
  await finishStep(gm);
}

/** For each thing on the module's layers, a text that changes if it is painted. */
const drawings = (gm) =>
  gm.evaluate(() => {
    globalThis.serials ??= new Map();
    const serial = (node) => serials.get(node) ?? serials.set(node, serials.size).get(node);
    const look = (node) => [serial(node), node.text, node.geometry?.dirty, node.children.map(look)];
    const things = [canvas.swvGround, canvas.swvMarks].flatMap(({ children }) =>
      children.flatMap((overlay) => overlay.children),
    );
    return things.map((thing) => JSON.stringify(look(thing)));
  });

async function checkCanvas(gm) {
  await gm.evaluate(() => void (canvas.tokens.releaseAll(), canvas.tokens.setTargets([]), canvas.tokens.hud.close()));
  await gm.page.mouse.move(0, 0);
  const before = await drawings(gm);
  const moving = await callsDuring(gm, () => put(gm, "Harpy 3", "Harpy 3", [20, 10, 130]));
  const changed = (await drawings(gm)).filter((look) => !before.includes(look)).length;
  if (moving === 0 || changed === 0) throw new Error("A flier moved, and the benchmark did not see it");
  const note = `of ${before.length}; a flier has three: its marks, its shadow and its trail`;
  printFigure({
    what: "things painted again when one flier moves",
    value: changed,
    unit: "",
    budget: { atMost: 3 },
    note,
  });

  // The caption of the last attack fades by itself.
  await gm.page.waitForTimeout(2000);
  const frames = (count) =>
    gm.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  const value = await callsDuring(gm, () => frames(IDLE_FRAMES));
  printFigure({ what: `calls into the module in ${IDLE_FRAMES} idle frames`, value, unit: "", budget: { atMost: 0 } });
}

it.each([20, 200])("fights in the air with %i fliers", async (fliers) => {
  heading(`Aerial combat, ${fliers} fliers: the module's own time in the referee's tab`);
  const gm = await benchTable({ scene: "aerial" });
  await addFliers(gm, fliers - SEATED);
  const watch = await Stopwatch.start(gm);
  await timeSheet(watch, "Wyvern", "hp.value");
  const { id } = await watch.call("API: begin rounds", "startAerial", { weather: "calm" });
  for (let round = 0; round < 4; round++) await flyRound(watch, () => matchWindow(gm), "window");
  await callApi(gm, "startAerial", { weather: "gale" });
  await flyRound(watch, () => gm.cards.last(), "card, in a gale");
  await watch.report();
  printFigure({ what: "stored size after five rounds", value: await storedSize(gm, id), unit: "kB" });
  await checkCanvas(gm);

  // This comes last, since it brings fliers down.
  await callApi(gm, "send", id, "fly");
  await finishStep(gm);
  const lastRound = await Stopwatch.start(gm);
  await lastRound.click("window: every NPC attacks", named(matchWindow(gm), "NPCs act"));
  await lastRound.report();
});

const FRAME_MS = 16;

/** The time that each frame of the show takes to be worked out. A test table renders only for a screenshot. */
const showFrames = (gm, count: number): Promise<number[]> =>
  gm.evaluate(
    ([length, ms]) => {
      const { ticker } = canvas.app;
      ticker.speed = 1;
      const times = Array.from({ length }, () => {
        const start = performance.now();
        ticker.update(ticker.lastTime + ms);
        return performance.now() - start;
      });
      Object.assign(ticker, { speed: 0, lastTime: performance.now() });
      return times;
    },
    [count, FRAME_MS],
  );

it.each([20, 200])("shows %i fliers", async (fliers) => {
  heading(`The show, ${fliers} fliers: one tick of the canvas's clock, without rendering`);
  const gm = await benchTable({ scene: "aerial", show: "full", reducedMotion: "no-preference" });
  await addFliers(gm, fliers - SEATED);
  const { id } = await callApi(gm, "startAerial", { weather: "calm" });
  await stepShow(gm, 6000);
  for (const [command, what, ms] of [
    ["fly", "all fly", 900],
    ["npcsAttack", "the NPCs act", 2500],
  ] as const) {
    await callApi(gm, "send", id, command);
    await gm.table.idle();
    const times = await showFrames(gm, Math.floor(ms / FRAME_MS));
    printFigure({ what: `${what}: median frame`, value: percentile(times, 0.5), unit: "ms" });
    const budget = { atMost: FRAME_MS };
    printFigure({ what: `${what}: 95th percentile`, value: percentile(times, 0.95), unit: "ms", budget });
    await finishStep(gm);
    await stepShow(gm, 6000);
  }
});
