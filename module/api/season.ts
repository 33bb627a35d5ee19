// Reading a season does not wait, so this is apart from seasons.ts, which is fetched on first use.
import * as v from "valibot";
import { seasonEntries, seasonEntry, summaryIn } from "../seasons/entries";
import { onlyNamed, read } from "./arguments";
import type { SeasonView } from "./types";

export function season(given: unknown): SeasonView {
  const key = read(v.string(), v.is(v.object({ id: v.string() }), given) ? given.id : given, "season");
  const id = game.journal.has(key) ? key : (onlyNamed(seasonEntries(), key)?.id ?? key);
  return { id, ...summaryIn(seasonEntry(id)) };
}
