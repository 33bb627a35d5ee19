// Bytes are the same in any browser and under any load, so these play in Node.
import { it } from "vitest";
import { printFigure, rounded } from "../../tools/bench/measure";
import { openTable, type Tab } from "../support/table";
import * as workloads from "../support/workloads";
import { call } from "../support/world";
import { heading, SEED } from "./stopwatch";

const { attacks, leftByDeletedScene, median, newSky, play, startCamp, storedBytes, swings, turns } = workloads;

const MATCHES = 100;
const SKIES = 30;
/** So many steps of each match are played one by one, which fills half its undo history. */
const STEPS = 10;

const quietTable = async () => (await openTable({ seed: SEED, canvas: false, chat: false })).join();

const printSize = (what: string, bytes: number, atMost: number, note?: string) =>
  printFigure({ what, value: bytes / 1000, unit: "kB", budget: { atMost }, note });

function printWrites(what: string, sizes: number[], atMost: number) {
  const over = sizes.filter((bytes) => bytes > 1000 * atMost).length;
  const note = `largest of ${sizes.length} ${rounded(Math.max(...sizes) / 1000)}, and ${over} over the budget`;
  printSize(what, median(sizes), atMost, note);
}

it("counts what a click writes", async () => {
  heading("Bytes written, to every document");
  printWrites("a charge, a swing or a save in the circle", await swings(await quietTable(), 120), 10);
  printWrites("a turn of Vines", await turns(await quietTable(), 120), 10);
  for (const [fliers, budget] of [
    [6, 10],
    [200, 15],
  ]) {
    const gm = await quietTable();
    const sky = await newSky(gm, fliers, SEED);
    printWrites(`a bite and a sting among ${fliers} fliers`, await attacks(gm, sky, 10), budget);
    printSize("left by that sky when its scene is deleted", await leftByDeletedScene(gm, sky), 10);
  }
});

async function playCircle(gm: Tab) {
  let match = await call(gm, "match", await startCamp(gm, 3));
  for (let step = 1; match.status === "playing"; step++) {
    const isLevel = match.state.circle.phase !== "playing";
    match = await play(gm, match.id, isLevel ? "draw" : step <= STEPS ? "charge" : "match");
  }
}

async function playVines(gm: Tab) {
  const { id } = await call(gm, "startVines", { teams: [null, null] });
  for (let step = 0; step < STEPS; step++) await play(gm, id, "playOn", { until: "turn" });
  await play(gm, id, "playOn", { until: "end" });
}

const playQuick = (gm: Tab) => call(gm, "startQuickVines", { teams: [null, null] });

it("counts what a campaign leaves", async () => {
  heading(`Stored after ${MATCHES} matches and ${SKIES} skies`);
  const gm = await quietTable();
  const kinds = [playCircle, playVines, playCircle, playQuick];
  for (let played = 0; played < MATCHES; played++) await kinds[played % kinds.length](gm);
  for (let played = 0; played < SKIES; played++) {
    const sky = await newSky(gm);
    await attacks(gm, sky, 3);
    await play(gm, sky, "stop");
  }
  const count = (name: string) => gm.evaluate((collection) => game[collection].size, name);
  printSize("the journal", await storedBytes(gm, "journal"), 2000, `${await count("journal")} entries`);
  printSize("the chat", await storedBytes(gm, "messages"), 3000, `${await count("messages")} cards`);
  const arenas = await gm.evaluate(
    () => game.scenes.filter((scene) => scene.getFlag("sting-wing-vine", "asMade")).length,
  );
  printFigure({ what: "arenas made", value: arenas, unit: "", budget: { atMost: 1 } });
});
