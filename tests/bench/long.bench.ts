import { it } from "vitest";
import { LIMITS } from "../../module/rules/limits";
import { printFigure } from "../../tools/bench/measure";
import { sum } from "./samples";
import { benchTable, callApi, heading, pressOn, Stopwatch, storedSize } from "./stopwatch";

/** Steps differ from one another, so "the same" is a mean of this many, within a quarter. */
const SAMPLED_STEPS = 100;
const SAME = { atMost: 1.25 };
const CARDS = 2000;
const FINISHED_MATCHES = 100;

/** The coach plays turns until the match has so many steps. */
const playUntil = (gm, id: string, steps: number) =>
  gm.evaluate(
    async ([matchId, wanted]) => {
      const { api } = game.modules.get("sting-wing-vine");
      let match = api.match(matchId);
      while (match.steps < wanted) match = await api.send(match, "playOn", { until: "turn" });
    },
    [id, steps],
  );

async function costAt(gm, id: string, step: number) {
  await playUntil(gm, id, step - SAMPLED_STEPS);
  const watch = await Stopwatch.start(gm);
  const sizes = [];
  for (let left = SAMPLED_STEPS - 10; left >= 0; left -= 10) {
    await watch.time("ten steps", () => playUntil(gm, id, step - left));
    sizes.push(await storedSize(gm, id));
  }
  return { ms: sum((await watch.stop()).map(({ own }) => own)) / SAMPLED_STEPS, kB: sum(sizes) / sizes.length };
}

/** Copies the documents of a collection until it has so many. */
const multiply = (gm, collection: string, ids: string[] | null, count: number) =>
  gm.evaluate(
    async ([name, only, wanted]) => {
      const originals = game[name].filter(({ id }) => only?.includes(id) ?? true);
      const copies = Array.from(
        { length: wanted - originals.length },
        (_, index) => originals[index % originals.length],
      );
      await originals[0].constructor.createDocuments(copies.map((original) => original.toObject()));
    },
    [collection, ids, count],
  );

it("plays on and on", async () => {
  heading("One Vines match at step 200 and at step 2,000");
  const gm = await benchTable({ scene: "vines" });
  const scene = await gm.evaluate(() => canvas.scene.id);
  const { id } = await callApi(gm, "startVines", { teams: [null, null], scene, halfRounds: LIMITS.halfRounds });
  // A log that is out of sight is not laid out, so this measures the match alone.
  await gm.sidebar("actors");
  const [early, late] = [await costAt(gm, id, 200), await costAt(gm, id, 2000)];
  for (const [what, unit] of [
    ["stored size", "kB"],
    ["the module's own time for a step", "ms"],
  ]) {
    printFigure({ what: `${what}, at 200`, value: early[unit], unit });
    printFigure({ what: `${what}, at 2,000`, value: late[unit], unit });
    printFigure({ what: "ratio", value: late[unit] / early[unit], unit: "times", budget: SAME });
  }

  heading(`The scorpion circle after ${CARDS} cards and ${FINISHED_MATCHES} finished matches`);
  await callApi(gm, "send", id, "playOn", { until: "end" });
  await multiply(gm, "messages", null, CARDS);
  await multiply(gm, "journal", [id], FINISHED_MATCHES);
  await gm.table.idle();
  await gm.sidebar("chat");
  const watch = await Stopwatch.start(gm);
  await watch.call("API: start a match", "startScorpion", { tokens: [], innings: 30 });
  await pressOn(
    watch,
    "card: a charge, a save or a swing",
    () => gm.page.locator("#chat .chat-message:last-child"),
    25,
  );
  await watch.report();

  const loading = await Stopwatch.start(gm);
  await loading.time("loading that world", () => gm.reload());
  await loading.report();
});
