import { it } from "vitest";
import { printFigure } from "../../tools/bench/measure";
import { benchTable, heading, Stopwatch, storedSize } from "./stopwatch";

it("a season of 16 teams", async () => {
  heading("A Vines league of 16 teams");
  const gm = await benchTable({ scene: "vines" });
  const watch = await Stopwatch.start(gm);
  const season = await watch.call("API: start it", "startSeason", { teams: 16, format: "league" });
  for (let round = 0; round < 15; round++) await watch.call("API: a round of eight", "playSeasonRound", season.id);
  await watch.report();
  const value = await storedSize(gm, season.id);
  printFigure({ what: "stored size at the end, with its page", value, unit: "kB", budget: { atMost: 100 } });
});
