import * as v from "valibot";
import { parseOrRefuse, decode, encode } from "../data/stored";
import { asRefusal } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { MODULE_ID, readFlag } from "../foundry/id";
import { Refusal, required } from "../rules/refusal";
import type { Question } from "../rules/steps/replay";
import { historyOf, readSteps, SLOTS, type History } from "./history";
import { StoredMatchSchema, type Match } from "./match";
import { extensionsOf, gameOf, isLoaded, isOver } from "./registry";

/** The journal folder in which new matches are kept. */
export const FOLDER_ID = "swvMatchRecords0";

/** An option of every write of a match, which tells each client what tab made it. */
const WRITER = "swvWriter";

export const writerOf = (options: object): unknown => foundry.utils.getProperty(options, WRITER);

/** A match as its journal entry's flags hold it. */
interface StoredTexts {
  match: unknown;
  history: History;
}

function historyIn(entry: JournalEntry): History {
  const slots: Record<number, unknown> = Object(readFlag(entry, "history"));
  return SLOTS.map((slot) => slots[slot]);
}

/** The schema of the parts of a match that its game and its extensions own. */
function ownedParts(match: { game: string }): v.GenericSchema<unknown, Pick<Match, "state" | "extensions">> {
  const extensions = extensionsOf(match).map(({ id, schema }) => [id, v.optional(schema)]);
  return v.object({ state: gameOf(match).schema, extensions: v.looseObject(Object.fromEntries(extensions)) });
}

/** Keeps each match in the flags of a journal entry of its own. Never change a match that it returns. */
export class MatchStore {
  /** By entry id. `unchecked` names a game that had not been loaded, so that its schema could not be applied. */
  readonly #cache = new Map<string, StoredTexts & { read: Match | Refusal; unchecked?: { game: string } }>();

  has(id: string): boolean {
    return game.journal.has(id);
  }

  /** The match in a journal entry, or why it cannot be read, or null if the entry holds none. */
  read(entry: JournalEntry): Match | Refusal | null {
    const match = readFlag(entry, "match");
    // A player who may write in an entry could put any match there.
    if (match === undefined || !entry.id || entry.hasPlayerOwner) return null;
    const history = historyIn(entry);
    const cached = this.#cache.get(entry.id);
    const isCurrent =
      cached?.match === match &&
      SLOTS.every((slot) => (cached.history[slot] || "") === (history[slot] || "")) &&
      !(cached.unchecked && isLoaded(cached.unchecked));
    let read: Match | Refusal;
    try {
      read = isCurrent ? cached.read : this.#parse(entry.id, { match, history }, entry.name);
    } catch (error) {
      read = asRefusal(error);
    }
    const unchecked = read instanceof Refusal || isLoaded(read) ? undefined : read;
    // The cache takes the entry's own strings, because comparing a string with a copy of it reads every letter.
    this.#cache.set(entry.id, { match, history, read, unchecked });
    return read;
  }

  /** Refuses if there is no such match, or if it cannot be read. */
  get(id: string): Match {
    const entry = required(game.journal.get(id), "matchGone");
    const read = required(this.read(entry), "matchNotKept", { where: entry.name });
    if (read instanceof Refusal) throw read;
    return read;
  }

  /** Every match that can be read. */
  all(): Match[] {
    const entries = game.journal.contents.map((entry) => this.read(entry));
    return entries.filter((read): read is Match => read !== null && !(read instanceof Refusal));
  }

  /** Why each of the other matches cannot be read. */
  faults(): Refusal[] {
    return game.journal.contents.map((entry) => this.read(entry)).filter((read) => read instanceof Refusal);
  }

  /** Stores a match, in a new entry if `name` is given. A match that could not be read back is refused. */
  async save(draft: Match, writer: string, name?: string): Promise<Match> {
    const { id, steps, extensions: sidelines, followUp: sequel, ...rest } = draft;
    const match = encode("match", { ...rest, sidelines, sequel, steps: steps.map((step) => ({ id: step.id })) });
    const history = historyOf(draft);
    const read = this.#parse(id, { match, history }, name ?? id);
    this.#cache.set(id, { match, history, read });

    const old = name ? undefined : required(game.journal.get(id), "matchGone");
    const held = old ? historyIn(old) : [];
    const changed = SLOTS.filter((slot) => history[slot] !== (held[slot] ?? ""));
    const flags: object = {
      [MODULE_ID]: { match, history: Object.fromEntries(changed.map((slot) => [slot, history[slot]])) },
    };
    const options: object = { [WRITER]: writer };
    const entry = old
      ? await old.update({ flags }, { ...options, render: false })
      : await JournalEntry.create(
          { _id: id, name: name ?? id, folder: await ensureFolder(), flags },
          { ...options, keepId: true },
        );
    // Another package can veto a write without an error.
    if (!entry) throw new Refusal("notStored");
    return read;
  }

  #parse(id: string, texts: StoredTexts, where: string): Match {
    const {
      sidelines: extensions,
      sequel: followUp,
      ...stored
    } = decode("match", StoredMatchSchema, texts.match, where);
    const previous = this.#cache.get(id)?.read;
    const steps = readSteps(stored, texts.history, previous instanceof Refusal ? [] : (previous?.steps ?? []), where);
    const match = { ...stored, question: stored.question as Question | null, id, steps, extensions, followUp };
    if (isLoaded(match)) {
      const damaged = (field: string): Refusal =>
        new Refusal("damagedData", { where, field: field.replace(/^extensions/, "sidelines") });
      return { ...match, ...parseOrRefuse(ownedParts(match), match, damaged) };
    }
    // This refuses a game that the module does not have.
    isOver(match);
    return match;
  }
}

async function ensureFolder(): Promise<string> {
  if (!game.folders.has(FOLDER_ID)) {
    await Folder.create({ _id: FOLDER_ID, name: t("SWV.title"), type: "JournalEntry" }, { keepId: true });
  }
  return FOLDER_ID;
}
