// Reading a season does not wait, so this is apart from seasons.ts, which is fetched on first use.
import * as v from "valibot";
import { seasonEntry, summaryIn } from "../seasons/entries";
import { read } from "./arguments";
import type { SeasonView } from "./types";

export function season(given: unknown): SeasonView {
  const id = read(v.string(), v.is(v.object({ id: v.string() }), given) ? given.id : given, "season");
  return { id, ...summaryIn(seasonEntry(id)) };
}
