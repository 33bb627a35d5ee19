// What is known of the world's seasons before the rest of their code has been fetched.
import * as v from "valibot";
import { decode } from "../data/stored";
import { readFlag } from "../foundry/id";
import { required } from "../rules/refusal";

/** What a script is told of a season. It is stored with the season, and made afresh from the results at every write. */
const SummarySchema = v.object({
  champion: v.nullable(v.string()),
  standings: v.array(
    v.object({
      team: v.string(),
      played: v.number(),
      won: v.number(),
      drawn: v.number(),
      lost: v.number(),
      scored: v.number(),
      conceded: v.number(),
    }),
  ),
});
export type Summary = v.InferOutput<typeof SummarySchema>;

export const seasonEntries = (): JournalEntry[] =>
  game.journal.filter((entry) => readFlag(entry, "season") !== undefined);

export const seasonEntry = (id: string): JournalEntry =>
  required(
    seasonEntries().find((entry) => entry.id === id),
    "seasonGone",
  );

/** The entry of the season that has this match as a fixture. Ids are random, so the text need not be parsed. */
export const seasonOfMatch = (matchId: string): JournalEntry | undefined =>
  seasonEntries().find((entry) => String(readFlag(entry, "season")).includes(`"${matchId}"`));

let summarise = (entry: JournalEntry): Summary =>
  decode("season", v.object({ summary: SummarySchema }), readFlag(entry, "season"), entry.name).summary;

export const summaryIn = (entry: JournalEntry): Summary => summarise(entry);

/** Once the seasons' code has been fetched, a summary also counts a result that has not been written to the season yet. */
export const setSummariser = (summariser: typeof summarise): void => void (summarise = summariser);
