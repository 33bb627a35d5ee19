import * as v from "valibot";
import { decode, parseOrRefuse } from "../data/stored";
import { asRefusal } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { flagPath, MODULE_ID, readFlag } from "../foundry/id";
import { unusedName } from "../foundry/names";
import { Refusal, required } from "../rules/refusal";
import type { Question } from "../rules/steps/replay";
import { renaming } from "./entryName";
import { readSteps, SLOTS } from "./history";
import { isLive, StoredMatchSchema, type Match } from "./match";
import { flagsOf, flagsUpdate, readMatchFlags, type MatchFlags } from "./matchFlags";
import { extensionsOf, gameOf, isLoaded } from "./registry";
import { joinText } from "./textParts";
import type { Write } from "./writes";

/** The journal folder in which new matches and seasons are kept. */
export const FOLDER_ID = "swvMatchRecords0";

/** An option of every write of a match, which tells each client what tab made it. */
const WRITER = "swvWriter";

export const writerOf = (options: object): unknown => foundry.utils.getProperty(options, WRITER);

/**
 * For the hook `preCreateJournalEntry`. Only the referee makes a match, so an entry with one that anybody else makes is
 * a duplicate or an import. It is kept as a record, and is never played, even if it has the original's id.
 */
export function markIfCopy(entry: JournalEntry, options: object): void {
  if (readFlag(entry, "match") !== undefined && !writerOf(options)) entry.updateSource({ [flagPath("copy")]: true });
}

/** The schema of the parts of a match that its game and its extensions own. */
function ownedParts(match: { game: string }): v.GenericSchema<unknown, Pick<Match, "state" | "extensions">> {
  const extensions = extensionsOf(match).map(({ id, schema }) => [id, v.optional(schema)]);
  return v.object({ state: gameOf(match).schema, extensions: v.looseObject(Object.fromEntries(extensions)) });
}

/** What is known of the journal entry in which a match is kept. */
interface Home {
  id: string;
  name: string;
  /** Foundry has noted that it was made from another entry. */
  hasSource?: boolean;
}

export interface SaveOptions {
  /** For a new match, the name of its entry. */
  name?: string;
  /** No step of it can be undone any more, so the entry is left with nothing but the match. */
  isLast?: boolean;
}

/** Keeps each match in the flags of a journal entry of its own. Never change a match that it returns. */
export class MatchStore {
  /** By entry id. `isChecked` is false while the game has not been loaded, so that its schema could not be applied. */
  readonly #cache = new Map<string, Omit<MatchFlags, "parts"> & { read: Match; isChecked: boolean }>();
  /** By entry id, each match as it was last read while only GMs could write it. */
  readonly #trusted = new Map<string, Match>();

  has(id: string): boolean {
    const entry = game.journal.get(id);
    return entry !== undefined && this.read(entry) !== null;
  }

  /** The match in a journal entry, or why it cannot be read, or null if the entry holds none or only a copy of one. */
  read(entry: JournalEntry): Match | Refusal | null {
    const { id, name, _stats } = entry;
    if (!id || readFlag(entry, "match") === undefined || readFlag(entry, "copy")) return null;
    const flags = readMatchFlags(entry);
    const cached = this.#cache.get(id);
    const isCurrent =
      cached !== undefined &&
      cached.match === flags.match &&
      SLOTS.every((slot) => (cached.history[slot] || "") === (flags.history[slot] || "")) &&
      cached.isChecked === isLoaded(cached.read);
    try {
      const hasSource = Boolean(_stats?.duplicateSource ?? _stats?.compendiumSource);
      const read = isCurrent ? cached.read : this.#parse({ id, name, hasSource }, flags);
      if (!read) return null;
      // The cache takes the entry's own strings, because comparing a string with a copy of it reads every letter.
      this.#remember(flags, read);
      // A player who may write in an entry could put any match there.
      if (entry.hasPlayerOwner) return new Refusal("matchNotKept", { where: name });
      this.#trusted.set(id, read);
      return read;
    } catch (error) {
      return asRefusal(error);
    }
  }

  /**
   * The match that has gone with a deleted entry. One that players owned is taken as it was before they did. If this tab
   * never saw that, a GM who deletes the entry vouches for it, as they would by taking the ownership away.
   */
  readDeleted(entry: JournalEntry, byGM: boolean): Match | Refusal | null {
    const [id, read] = [entry.id ?? "", this.read(entry)];
    if (!(read instanceof Refusal) || !entry.hasPlayerOwner) return read;
    const vouched = byGM && read.reason === "matchNotKept" ? this.#cache.get(id)?.read : undefined;
    return this.#trusted.get(id) ?? vouched ?? read;
  }

  /** Refuses if there is no such match, or if it cannot be read. */
  get(id: string): Match {
    const entry = required(game.journal.get(id), "matchGone");
    const read = required(this.read(entry), "notAMatch", { where: entry.name });
    if (read instanceof Refusal) throw read;
    return read;
  }

  /** Every match that can be read. */
  all(): Match[] {
    const entries = game.journal.contents.map((entry) => this.read(entry));
    return entries.filter((read): read is Match => read !== null && !(read instanceof Refusal));
  }

  /** The matches that are whole, and cannot be played only because players own their entries. */
  ownedByPlayers(): Match[] {
    const entries = game.journal.filter((entry) => readFlag(entry, "match") !== undefined && entry.hasPlayerOwner);
    return entries.flatMap((entry) => (this.read(entry) && this.#cache.get(entry.id ?? "")?.read) || []);
  }

  /** Why each of the other matches cannot be read. */
  faults(): Refusal[] {
    return game.journal.contents.map((entry) => this.read(entry)).filter((read) => read instanceof Refusal);
  }

  /** The writes of a match's latest revision, unless they are on record as having been applied. */
  pendingWrites({ id, revision, outbox }: Match): Write[] {
    const entry = game.journal.get(id);
    return entry && readFlag(entry, "delivered") !== revision ? outbox : [];
  }

  /** Records that a revision's writes have been applied, so that they never are again, whatever becomes of the actors. */
  async markDelivered({ id, revision }: Match): Promise<void> {
    await game.journal.get(id)?.update({ [flagPath("delivered")]: revision }, { render: false });
  }

  /** A match that could not be read back is refused. */
  async save(draft: Match, writer: string, { name, isLast = false }: SaveOptions = {}): Promise<Match> {
    const { id } = draft;
    const next = flagsOf(draft);
    const read = required(this.#parse({ id, name: name ?? id }, next), "notStored");
    this.#remember(next, read);

    const old = name ? undefined : required(game.journal.get(id), "matchGone");
    const renamed = renaming(old ?? { name: name ?? id }, read);
    const own = { ...flagsUpdate(readMatchFlags(old), next, isLast), ...(renamed && { nameEnding: renamed.ending }) };
    const changes: object = { ...(renamed && { name: renamed.name }), flags: { [MODULE_ID]: own } };
    const options: object = { [WRITER]: writer };
    const entry = old
      ? await old.update(changes, { ...options, render: renamed !== undefined })
      : await JournalEntry.create(
          { _id: id, name: unusedName(name ?? id, game.journal.contents), folder: await ensureFolder(), ...changes },
          { ...options, keepId: true },
        );
    // Another package can veto a write without an error.
    if (!entry) throw new Refusal("notStored");
    return read;
  }

  #remember({ match, history }: MatchFlags, read: Match): void {
    this.#cache.set(read.id, { match, history, read, isChecked: isLoaded(read) });
  }

  /** Returns null for a copy of another entry's match. */
  #parse({ id, name: where, hasSource }: Home, flags: MatchFlags): Match | null {
    const text = joinText(flags.match, flags.parts);
    const { sidelines: extensions, sequel: followUp, ...stored } = decode("match", StoredMatchSchema, text, where);
    // A match from 0.1.0 does not know its own id.
    if (stored.id === null ? hasSource : stored.id !== id) return null;

    const steps = readSteps(stored, flags, this.#cache.get(id)?.read.steps ?? [], where);
    const match = { ...stored, question: stored.question as Question | null, id, steps, extensions, followUp };
    const damaged = (field: string): Refusal =>
      new Refusal("damagedData", { where, field: field.replace(/^extensions/, "sidelines") });
    if (isLoaded(match)) Object.assign(match, parseOrRefuse(ownedParts(match), match, damaged));
    // 0.1.0 kept no record of delivery, so its finished matches would pay again whenever an actor was replaced.
    return isLive(match) || stored.id !== null ? match : { ...match, outbox: [] };
  }
}

export async function ensureFolder(): Promise<string> {
  if (!game.folders.has(FOLDER_ID)) {
    await Folder.create({ _id: FOLDER_ID, name: t("SWV.title"), type: "JournalEntry" }, { keepId: true });
  }
  return FOLDER_ID;
}
