// A season is one journal entry that players can read: its data in a flag, and a page that is drawn from the data.
import { applyPatch, type Operation } from "fast-json-patch/module/core";
import * as v from "valibot";
import { decode, encode } from "../data/stored";
import { attempt } from "../foundry/errors";
import { escapeEnrichers, t } from "../foundry/i18n";
import { flagPath, MODULE_ID, readFlag } from "../foundry/id";
import { unusedName } from "../foundry/names";
import { matchIn, referee } from "../referee";
import { requireGM } from "../referee/command";
import { jsonCopy, rewindTo, snapshotOf, UNDO_DEPTH } from "../referee/match";
import { ensureFolder } from "../referee/matchStore";
import { TaskQueue } from "../referee/queue";
import { at } from "../rules/lists";
import { Refusal, required } from "../rules/refusal";
import { resultOf, SeasonSchema, type Season } from "../rules/seasons/season";
import { tableOf } from "../rules/seasons/table";
import { onMatchDisplayed } from "../ui/displayedMatches";
import { refreshViews } from "../ui/refresh";
import { html, templatesLoaded } from "../ui/templates";
import { seasonEntries, seasonEntry, seasonOfMatch, setSummariser, type Summary } from "./entries";
import { seasonRecord } from "./record";
import { sportOf } from "./sports";

const PAGE_ID = "swvSeasonRecord0";

const CHANGES = ["round", "correction", "transfer", "bribe"] as const;
type Change = (typeof CHANGES)[number];

const StoredSchema = v.object({
  season: SeasonSchema,
  /** What Undo can take back, oldest first, each as a JSON patch. */
  history: v.array(v.object({ change: v.picklist(CHANGES), rewind: v.array(v.custom<Operation>(Boolean)) })),
});
type Stored = v.InferOutput<typeof StoredSchema>;

/** Takes in the matches at the table as they now stand, so that their Undo and their changed dice reach the season. */
function takeInMatches(season: Season): void {
  for (const [key, link] of Object.entries(season.links)) {
    const entry = game.journal.get(link.match);
    const match = entry && matchIn(entry);
    // A result outlasts its match's journal entry. One that cannot be read just now is left as it was.
    if (!entry) Reflect.deleteProperty(season.links, key);
    if (!match) continue;
    const { status } = snapshotOf(match);
    const played = status === "over" ? sportOf(season).played(match) : null;
    link.replay = (played?.winner === null && season.kind === "knockout") || undefined;
    if (played && !link.replay) season.results[key] = resultOf(link.sides, link.players, played);
    else Reflect.deleteProperty(season.results, key);
    if (status === "abandoned") Reflect.deleteProperty(season.links, key);
  }
}

/** A fresh copy. Refuses if the season is gone, damaged or from a newer version. */
export function readSeason(id: string): Stored {
  const entry = seasonEntry(id);
  const stored = decode("season", StoredSchema, readFlag(entry, "season"), entry.name);
  takeInMatches(stored.season);
  return stored;
}

function summaryOf(season: Season): Summary {
  const { rows, champion } = tableOf(season);
  const nameOf = (index: number): string => at(season.teams, index).name;
  const standings = rows.map(({ index, played, won, drawn, lost, scored, conceded }) => {
    return { team: nameOf(index), played, won, drawn, lost, scored, conceded };
  });
  return { champion: champion === null ? null : nameOf(champion), standings };
}

/** Parsing puts the keys in one order, so that a season that has not changed is never written again. */
const textOf = (stored: Stored): string =>
  encode("season", { ...v.parse(StoredSchema, stored), summary: summaryOf(stored.season) });

async function pageOf(season: Season): Promise<{ _id: string; name: string; text: { content: string } }> {
  await templatesLoaded();
  const content = html("seasons/page", seasonRecord(season, escapeEnrichers)).replace(/>\s*\n\s*</g, "><");
  return { _id: PAGE_ID, name: t("SWV.season.page"), text: { content } };
}

/** Resolves to the id of the new season. */
export async function createSeason(name: string, season: Season): Promise<string> {
  requireGM(game.user);
  const flags: object = { [MODULE_ID]: { season: textOf({ season, history: [] }) } };
  const entry = await JournalEntry.create({
    name: unusedName(name, game.journal.contents),
    ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER },
    folder: await ensureFolder(),
    flags,
  });
  // Another package can veto a write without an error.
  const made = required(entry, "notStored");
  await made.createEmbeddedDocuments("JournalEntryPage", [await pageOf(season)], { keepId: true });
  return made.id ?? "";
}

const queue = new TaskQueue();

/** Writes what `change` leaves, unless it refuses. Writes are queued, since each reads what the last one wrote. */
export async function updateSeason(id: string, change: (stored: Stored) => unknown): Promise<void> {
  requireGM(game.user);
  await queue.add(async () => {
    const stored = readSeason(id);
    await change(stored);
    const [entry, text] = [seasonEntry(id), textOf(stored)];
    if (text === readFlag(entry, "season")) return;
    const page = await pageOf(stored.season);
    if (!(await entry.update({ [flagPath("season")]: text }, { render: false }))) throw new Refusal("notStored");
    if (entry.pages.has(PAGE_ID)) await entry.updateEmbeddedDocuments("JournalEntryPage", [page]);
    else await entry.createEmbeddedDocuments("JournalEntryPage", [page], { keepId: true });
  });
}

/** A change that Undo can take back. */
export const changeSeason = (id: string, change: Change, make: (season: Season) => void): Promise<void> =>
  updateSeason(id, (stored) => {
    const before = jsonCopy(stored.season);
    make(stored.season);
    const rewind = rewindTo(before, jsonCopy(stored.season));
    if (rewind.length > 0) stored.history = [...stored.history, { change, rewind }].slice(-UNDO_DEPTH);
  });

export const undoChange = (id: string): Promise<void> =>
  updateSeason(id, (stored) => {
    const { rewind } = required(stored.history.pop(), "nothingToUndo");
    stored.season = v.parse(SeasonSchema, applyPatch(jsonCopy(stored.season), rewind).newDocument);
    takeInMatches(stored.season);
  });

/** The referee's tab writes the results of matches at the table into their season. */
function catchUp(entries: JournalEntry[]): void {
  for (const { id } of referee.isActive ? entries : []) void attempt(() => updateSeason(id ?? "", () => undefined));
}

let isFollowing = false;

export function followMatches(): void {
  if (isFollowing) return;
  isFollowing = true;
  setSummariser((entry) => summaryOf(readSeason(entry.id ?? "").season));
  catchUp(seasonEntries());
  referee.lock.onChange(() => catchUp(seasonEntries()));
  onMatchDisplayed((id, match, previous) => {
    const isUnderWay = (one: typeof match): boolean => one !== undefined && snapshotOf(one).status === "playing";
    const entry = isUnderWay(match) && isUnderWay(previous) ? undefined : seasonOfMatch(id);
    if (!entry) return;
    catchUp([entry]);
    refreshViews();
  });
}
