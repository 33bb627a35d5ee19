import { gzipSync } from "node:zlib";
import { it } from "vitest";
import { printFigure } from "../../tools/bench/measure";
import type { Tab } from "../support/table";
import { callsDuring, sum } from "./samples";
import { benchTable, heading } from "./stopwatch";

const PICTURE = /\.(svg|png|webp|jpe?g)$/;

/** The module's files, but for pictures, that a tab fetches as it starts. */
async function fetchedAtStart(tab: Tab): Promise<string[]> {
  const paths: string[] = [];
  tab.page.on("request", (request) => void paths.push(request.url()));
  await tab.reload();
  return paths.filter((url) => url.includes("/modules/sting-wing-vine/") && !PICTURE.test(new URL(url).pathname));
}

/** The calls into the module while Brannoc is moved across a cell at this elevation, with nobody's pointer on the map. */
async function callsForMove(gm: Tab, elevation: number): Promise<number> {
  const move = async (changes: object) => {
    await gm.evaluate(async (more) => {
      const token = canvas.scene.tokens.getName("Brannoc");
      await token.update({ x: token.x + canvas.grid.size, ...more }, { animate: false });
    }, changes);
    await gm.table.idle();
  };
  await move({ elevation });
  return callsDuring(gm, () => move({}));
}

async function compareMoves(gm: Tab, when: string) {
  const [onGround, raised] = [await callsForMove(gm, 0), await callsForMove(gm, 10)];
  const budget = { atMost: onGround };
  printFigure({
    what: `calls for a move at elevation 10, ${when}`,
    value: raised,
    unit: "",
    budget,
    note: "as on the ground",
  });
}

it("starts in a world that plays none of the games", async () => {
  heading("A world that plays none of the games");
  const gm = await benchTable({ scene: "desert" });
  // The practice table comes with a sky. Its tokens stay in the air.
  await gm.evaluate(async () => void (await JournalEntry.deleteDocuments(game.journal.map(({ id }) => id))));
  await gm.table.idle();
  const files = await fetchedAtStart(gm);
  const note = files.map((url) => url.split("/").at(-1)).join(", ");
  printFigure({
    what: "files fetched at the start, besides pictures",
    value: files.length,
    unit: "",
    budget: { atMost: 10 },
    note,
  });
  const scripts = files.filter((url) => new URL(url).pathname.endsWith(".js"));
  const sizes = await Promise.all(scripts.map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length));
  printFigure({ what: "their script, gzipped", value: sum(sizes) / 1000, unit: "kB", budget: { atMost: 130 } });

  await compareMoves(gm, "at the start");
  // This loads aerial combat.
  await gm.openHud("Sable");
  await gm.evaluate(() => void (canvas.tokens.releaseAll(), canvas.tokens.hud.close()));
  await gm.page.mouse.move(0, 0);
  await compareMoves(gm, "after using a HUD");
});
