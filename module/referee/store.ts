import * as v from "valibot";
import { check, decode, encode } from "../data/stored";
import { flagPath, MODULE_ID, readFlag } from "../foundry/id";
import { asRefusal, t } from "../foundry/words";
import { Refusal, required } from "../rules/refusal";
import { sidelines, type Game } from "./game";
import { gameOf, MatchSchema, type Match } from "./match";
import { isReferee, thisTab } from "./seat";

const cache = new Map<string, { text: unknown; read: Match | Refusal }>();

function parse(id: string, text: unknown, where: string): Match {
  const stored = decode("match", MatchSchema, text, where);
  const own = Object.fromEntries([...sidelines].map(([name, { schema }]) => [name, v.optional(schema)]));
  const parts = v.object({ state: gameOf(stored).schema, sidelines: v.looseObject(own) });
  return { ...stored, id, ...check(parts, stored, (field) => new Refusal("damagedData", { where, field })) };
}

/** The match in a journal entry, why it cannot be read, or null if there is none. Never change what it returns. */
export function readEntry(entry: JournalEntry): Match | Refusal | null {
  const text = readFlag(entry, "match");
  // A player who may write in an entry could put any match there.
  if (text === undefined || !entry.id || entry.hasPlayerOwner) return null;
  let cached = cache.get(entry.id);
  if (cached?.text !== text) {
    try {
      cached = { text, read: parse(entry.id, text, entry.name) };
    } catch (error) {
      cached = { text, read: asRefusal(error) };
    }
    cache.set(entry.id, cached);
  }
  return cached.read;
}

export function loadMatch(id: string): Match {
  const entry = required(game.journal.get(id), "matchGone");
  const read = required(readEntry(entry), "matchNotKept", { where: entry.name });
  if (read instanceof Refusal) throw read;
  return read;
}

export function allMatches(): Match[] {
  return game.journal.contents.map(readEntry).filter((read): read is Match => !!read && !(read instanceof Refusal));
}

export function isOf<State, Report>(
  definition: Game<State, unknown, unknown, Report>,
  match: Match,
): match is Match<State, Report> {
  return match.game === definition.id;
}

/** An option of every write, which reaches each client with it. */
const WRITER = "swvWriter";

/** What this tab last wrote of each match since it took the seat, and those that another tab has written since. */
const written = new Map<string, Match>();
const overwritten = new Set<string>();

export function forgetWrites(): void {
  written.clear();
  overwritten.clear();
}

/**
 * For a write by a referee who had lost the seat: the match if it can stand, or null if it was made without knowing of
 * one of ours, which is to be put back. Its maker has made none of its effects, and its request is sent again.
 */
export function noteLateWrite(entry: JournalEntry, options: object): Match | null | undefined {
  const writer = foundry.utils.getProperty(options, WRITER);
  const read = isReferee() && writer && writer !== thisTab() ? readEntry(entry) : null;
  if (!read || read instanceof Refusal) return undefined;
  if (!written.has(read.id)) return read;
  overwritten.add(read.id);
  return null;
}

export async function restoreOverwritten(): Promise<void> {
  for (const id of overwritten) {
    const own = written.get(id);
    if (own && game.journal.has(id) && JSON.stringify(loadMatch(id)) !== JSON.stringify(own)) await saveMatch(own);
    else overwritten.delete(id);
  }
}

/** Stores a match, in a new entry if `name` is given. What could not be read back is never written. */
export async function saveMatch({ id, ...stored }: Match, name?: string): Promise<Match> {
  const text = encode("match", stored);
  const read = parse(id, text, name ?? id);
  cache.set(id, { text, read });
  const signed: object = { [WRITER]: thisTab() };
  const entry = name
    ? await JournalEntry.create(await newEntry(id, name, text), { ...signed, keepId: true })
    : await required(game.journal.get(id), "matchGone").update({ [flagPath("match")]: text }, { ...signed, render: false });
  // Another package can veto a write without an error.
  if (!entry) throw new Refusal("notStored");
  written.set(id, read);
  return read;
}

export const FOLDER_ID = "swvMatchRecords0";

async function newEntry(id: string, name: string, text: string): Promise<JournalEntry.CreateData> {
  if (!game.folders.has(FOLDER_ID)) {
    await Folder.create({ _id: FOLDER_ID, name: t("SWV.title"), type: "JournalEntry" }, { keepId: true });
  }
  const flags: object = { [MODULE_ID]: { match: text } };
  return { _id: id, name, folder: FOLDER_ID, flags };
}
