import * as v from "valibot";
import { check, decode, encode } from "../data/stored";
import { MODULE_ID, readFlag } from "../foundry/id";
import { asRefusal, t } from "../foundry/words";
import { Refusal, required } from "../rules/refusal";
import { sidelines, type Game } from "./game";
import { historyOf, readSteps, SLOTS, type History } from "./history";
import { gameOf, MatchSchema, type Match } from "./match";
import { isReferee, thisTab } from "./seat";

/** A match as its entry's flags hold it. */
interface Texts {
  match: unknown;
  history: History;
}

const cache = new Map<string, Texts & { read: Match | Refusal }>();

const historyIn = (entry: JournalEntry): History => {
  const slots: Record<number, unknown> = Object(readFlag(entry, "history"));
  return SLOTS.map((slot) => slots[slot]);
};

function parse(id: string, { match, history }: Texts, where: string): Match {
  const stored = decode("match", MatchSchema, match, where);
  const own = Object.fromEntries([...sidelines].map(([name, { schema }]) => [name, v.optional(schema)]));
  const parts = v.object({ state: gameOf(stored).schema, sidelines: v.looseObject(own) });
  const previous = cache.get(id)?.read;
  const steps = readSteps(stored, history, previous instanceof Refusal ? [] : (previous?.steps ?? []), where);
  return { ...stored, id, steps, ...check(parts, stored, (field) => new Refusal("damagedData", { where, field })) };
}

/** The match in a journal entry, why it cannot be read, or null if there is none. Never change what it returns. */
export function readEntry(entry: JournalEntry): Match | Refusal | null {
  const match = readFlag(entry, "match");
  // A player who may write in an entry could put any match there.
  if (match === undefined || !entry.id || entry.hasPlayerOwner) return null;
  const history = historyIn(entry);
  const cached = cache.get(entry.id);
  const isSame =
    cached?.match === match && SLOTS.every((slot) => (cached.history[slot] || "") === (history[slot] || ""));
  let read: Match | Refusal;
  try {
    read = isSame ? cached.read : parse(entry.id, { match, history }, entry.name);
  } catch (error) {
    read = asRefusal(error);
  }
  // The entry's own strings are kept, since a string is compared with itself at once and with a copy letter by letter.
  cache.set(entry.id, { match, history, read });
  return read;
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
export async function saveMatch(draft: Match, name?: string): Promise<Match> {
  const { id, steps, ...rest } = draft;
  const match = encode("match", { ...rest, steps: steps.map((step) => ({ id: step.id })) });
  const history = historyOf(draft);
  const read = parse(id, { match, history }, name ?? id);
  cache.set(id, { match, history, read });

  const old = name ? undefined : required(game.journal.get(id), "matchGone");
  const held = old ? historyIn(old) : [];
  const changed = SLOTS.filter((slot) => history[slot] !== (held[slot] ?? ""));
  const flags: object = {
    [MODULE_ID]: { match, history: Object.fromEntries(changed.map((slot) => [slot, history[slot]])) },
  };
  const signed: object = { [WRITER]: thisTab() };
  const entry = old
    ? await old.update({ flags }, { ...signed, render: false })
    : await JournalEntry.create(
        { _id: id, name: name ?? id, folder: await folderId(), flags },
        { ...signed, keepId: true },
      );
  // Another package can veto a write without an error.
  if (!entry) throw new Refusal("notStored");
  written.set(id, read);
  return read;
}

export const FOLDER_ID = "swvMatchRecords0";

async function folderId(): Promise<string> {
  if (!game.folders.has(FOLDER_ID)) {
    await Folder.create({ _id: FOLDER_ID, name: t("SWV.title"), type: "JournalEntry" }, { keepId: true });
  }
  return FOLDER_ID;
}
