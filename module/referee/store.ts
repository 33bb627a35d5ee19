import * as v from "valibot";
import { check, decode, encode } from "../data/stored";
import { flagPath, MODULE_ID, readFlag } from "../foundry/id";
import { asRefusal, t } from "../foundry/words";
import { Refusal, required } from "../rules/refusal";
import { sidelines, type Game } from "./game";
import { gameOf, MatchSchema, type Match } from "./match";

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

/** Stores a match, in a new entry if `name` is given. What could not be read back is never written. */
export async function saveMatch({ id, ...stored }: Match, name?: string): Promise<Match> {
  const text = encode("match", stored);
  const read = parse(id, text, name ?? id);
  cache.set(id, { text, read });
  const written = name
    ? await JournalEntry.create(await newEntry(id, name, text), { keepId: true })
    : await required(game.journal.get(id), "matchGone").update({ [flagPath("match")]: text }, { render: false });
  // Another package can veto a write without an error.
  if (!written) throw new Refusal("notStored");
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
