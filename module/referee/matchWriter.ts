import { orRefusal } from "../rules/orRefusal";
import { Refusal } from "../rules/refusal";
import type { CardQueue } from "./cardQueue";
import { planWrites } from "./effects";
import { isLive, jsonCopy, latestCard, snapshotOf, type Match } from "./match";
import type { SaveOptions } from "./matchStore";
import { extensionsOf } from "./registry";
import type { RefereeServices } from "./services";
import type { Draft } from "./steps";

export const REMEMBERED_REQUESTS = 100;

/** Stores each new revision of a match, and defends it against late writes and imports. */
export class MatchWriter {
  /** What this tab last wrote of each match since it became the referee. */
  readonly #written = new Map<string, Match>();
  /** Each match as it was when this tab became the referee. */
  #found = new Map<string, Match>();
  /** The ids of the matches that someone else may have written over. */
  readonly #overwritten = new Set<string>();

  constructor(
    private readonly services: RefereeServices,
    private readonly cards: CardQueue,
  ) {}

  /** Once this has stored a draft, its command has happened. The card and the effects follow from what is stored. */
  async commit({ match, writes = [], rolls, undoneStep, followUp, name }: Draft, requestId?: string): Promise<Match> {
    const extensions = jsonCopy(match.extensions);
    const effects = extensionsOf(match).flatMap((extension) =>
      extension.beforeSave((extensions[extension.id] ??= extension.initial()), snapshotOf(match)),
    );

    const { lock, clock } = this.services;
    lock.assertHeld();
    const revised = {
      ...match,
      revision: match.revision + 1,
      rolled: Boolean(rolls?.length && match.report !== null),
      writtenAt: clock.now(),
      outbox: [...writes, ...planWrites(effects)],
      followUp,
      requests: requestId ? [...match.requests, requestId].slice(-REMEMBERED_REQUESTS) : match.requests,
      extensions,
    };
    const stored = await this.#save(revised, { name, isLast: match.abandoned });
    // If another tab became the referee meanwhile, that tab decides whether this write stands.
    lock.assertHeld();

    if (undoneStep) this.cards.remove(undoneStep);
    if (rolls) this.cards.add(stored, rolls);
    return stored;
  }

  /** Stores an old match without what only Undo, an edit or a delivery needs. Its latest report stays on its card. */
  async archive(match: Match): Promise<void> {
    const lastCard = isLive(match) ? undefined : latestCard(match);
    const dropped = { steps: [], report: null, rolled: false, outbox: [] };
    await this.#save({ ...match, ...dropped, lastCard, revision: match.revision + 1 }, { isLast: true });
  }

  /**
   * Judges a write that the previous referee made after losing the lock. It stands only if this tab has not written the
   * match yet. Otherwise nothing is lost by dropping it: its effects were not applied, and its request is sent again.
   */
  acceptLateWrite(id: string): boolean {
    // Even an accepted write is checked again later, because a first write by this tab may already be on its way.
    this.#overwritten.add(id);
    return !this.hasWritten(id);
  }

  /** Refuses an earlier revision that has been imported over a match, since its bets and wounds would happen again. */
  acceptImport(imported: Match): boolean {
    const latest = this.#written.get(imported.id) ?? this.#found.get(imported.id);
    if (!latest || latest.revision <= imported.revision) return true;
    this.#written.set(latest.id, latest);
    this.#overwritten.add(latest.id);
    return false;
  }

  /** Puts back this tab's own revision of each match that has been written over. */
  async restoreOverwritten(): Promise<void> {
    const { store } = this.services;
    for (const id of this.#overwritten) {
      const [own, stored] = [this.#written.get(id), orRefusal(() => store.get(id))];
      const isReplaced =
        stored instanceof Refusal ? stored.reason === "damagedData" : JSON.stringify(stored) !== JSON.stringify(own);
      if (own && isReplaced) await this.#save(own);
      else this.#overwritten.delete(id);
    }
  }

  /** Whether this tab has written a match since it became the referee. */
  hasWritten(id: string): boolean {
    return this.#written.has(id);
  }

  /** Call it when this tab becomes the referee. */
  reset(): void {
    this.#written.clear();
    this.#overwritten.clear();
    this.#found = new Map(this.services.store.all().map((match) => [match.id, match]));
  }

  async #save(match: Match, options?: SaveOptions): Promise<Match> {
    const stored = await this.services.store.save(match, this.services.lock.tab, options);
    this.#written.set(stored.id, stored);
    return stored;
  }
}
