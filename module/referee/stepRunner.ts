import { diceLanded, has3dDice } from "../foundry/dice3d";
import { attempt } from "../foundry/errors";
import { applyWrites, unwrittenActors } from "./applyWrites";
import type { CardQueue } from "./cardQueue";
import { runDeferred } from "./gameCommands";
import { isLive, jsonCopy, latestStep, type Match } from "./match";
import type { MatchWriter } from "./matchWriter";
import type { TaskQueue } from "./queue";
import { updateRecordPage } from "./record";
import { gameOf, loadGame } from "./registry";
import { isForOldMap } from "./resizedMap";
import type { RefereeServices } from "./services";
import { beginStep, placeTokens, redoStep, type Draft } from "./steps";
import { isAtRest, Tidier } from "./tidying";

/** A game that chained steps for ever would hold up every other command. */
const LONGEST_CHAIN = 50;
/** The pauses before each further try at what could not be written. */
const RETRY_MS = [2000, 10_000, 60_000];

interface CompleteOptions {
  /** Stops at a step whose 3D dice have just been thrown, and goes on when they land. */
  waitForDice?: boolean;
  /** The dice that were thrown for an edited step, which is about to be played again. */
  rolls?: Roll[];
}

/** Does what a stored revision leaves to do: posts its card, applies its writes, and plays any step that follows. */
export class StepRunner {
  /** By match id, the latest revision whose writes this tab has applied. */
  readonly #applied = new Map<string, number>();
  /** By match id, how often in a row this tab has failed to complete it. */
  readonly #failures = new Map<string, number>();
  /** By match id, what the GM was last told of those failures. */
  readonly #reported = new Map<string, string>();
  readonly #tidier: Tidier;

  constructor(
    private readonly services: RefereeServices,
    private readonly queue: TaskQueue,
    private readonly writer: MatchWriter,
    private readonly cards: CardQueue,
  ) {
    this.#tidier = new Tidier(services, queue, writer);
  }

  /** Resolves to the match as it then stands. It is safe to call again, and rejects if a write fails. */
  async complete(stored: Match, { waitForDice, rolls }: CompleteOptions = {}): Promise<Match> {
    let match = stored;
    for (let chained = 1; ; chained++) {
      this.services.lock.assertHeld();
      const rolling = waitForDice && match.rolled && has3dDice() ? latestStep(match) : undefined;
      // Sheets and tokens must not give the result away while the dice tumble.
      if (rolling) void diceLanded(rolling.id).then(() => this.completeLater(match));
      await this.cards.flush().catch((error: unknown) => this.#reportAndRetry(match, error));
      if (rolling) return match;

      await this.#applyOutbox(match);
      await attempt(() => updateRecordPage(match, this.writer.hasWritten(match.id)));
      const draft = (await playFollowUp(match, rolls)) ?? correctPlaces(match);
      if (!draft) return match;
      match = await this.writer.commit(chained < LONGEST_CHAIN ? draft : { ...draft, followUp: undefined });
    }
  }

  /** As `complete`, but it never rejects. The command has been stored, so its sender must not be told that it failed. */
  async completeOrRetry(match: Match, rolls?: Roll[]): Promise<void> {
    const completed = await this.complete(match, { waitForDice: true, rolls }).catch((error: unknown) =>
      this.#reportAndRetry(match, error),
    );
    // Merely opening a world changes nothing in it.
    if (completed && this.writer.hasWritten(match.id) && isAtRest(completed)) this.#tidier.tidyLater();
  }

  /** Queues `completeOrRetry`. With a `revision`, it is skipped if a later revision has been stored by then. */
  completeLater({ id, revision }: { id: string; revision?: number }): void {
    const { lock, store } = this.services;
    const task = async (): Promise<void> => {
      if (!lock.isHeld || !store.has(id)) return;
      await this.writer.restoreOverwritten();
      await loadGame(store.get(id));
      const [match, failures] = [store.get(id), this.#failures.get(id)];
      if (revision !== undefined && revision !== match.revision) return;
      await this.completeOrRetry({ ...match, rolled: false });
      if (this.#failures.get(id) === failures) this.#failures.delete(id);
    };
    void attempt(() => this.queue.add(task));
  }

  /** Gives up on the writes of a revision, at the GM's word. */
  skipOutbox({ id, revision }: Match): void {
    this.#applied.set(id, revision);
  }

  /** Applies what other matches still owe to the actors of a scene, whose sheets would otherwise be read out of date. */
  async applyOtherOutboxes(exceptId: string | undefined, scene: Scene | undefined): Promise<void> {
    for (const other of this.services.store.all()) {
      if (other.id === exceptId || this.#isApplied(other)) continue;
      const actors = unwrittenActors(other, this.services.store.pendingWrites(other));
      const isShared = actors.length > 0 && scene?.tokens.some(({ actor }) => actor !== null && actors.includes(actor));
      if (isShared) await this.#applyOutbox(other).catch(() => undefined);
    }
  }

  #isApplied({ id, revision }: Match): boolean {
    return this.#applied.get(id) === revision;
  }

  async #applyOutbox(match: Match): Promise<void> {
    const { store, lock } = this.services;
    const writes = store.pendingWrites(match);
    if (writes.length > 0 && !this.#isApplied(match)) await applyWrites(match, writes, lock);
    this.#applied.set(match.id, match.revision);
    // The stamps on the documents cover a failure here, so it must not hold up the next command.
    if (writes.length > 0)
      await store.markDelivered(match).catch((error: unknown) => this.#reportAndRetry(match, error));
  }

  async #reportAndRetry({ id }: Match, error: unknown): Promise<void> {
    if (!this.services.lock.isHeld) return;
    const failures = this.#failures.get(id) ?? 0;
    this.#failures.set(id, failures + 1);
    if (failures === 0 || this.#reported.get(id) !== String(error)) await attempt(() => Promise.reject(error));
    this.#reported.set(id, String(error));
    const pause = RETRY_MS[failures];
    if (pause) this.services.clock.after(pause, () => this.completeLater({ id }));
    else this.#failures.delete(id);
  }
}

/** Undo may have put tokens back as they stood before the scene was resized, which is near their places but not on them. */
function correctPlaces(match: Match): Draft | undefined {
  const draft = match.outbox.some(isForOldMap) && isLive(match) ? placeTokens(match) : undefined;
  return draft?.writes?.length ? draft : undefined;
}

/** A follow-up that cannot be played is reported and dropped, or it would stand in the way of every later command. */
async function playFollowUp(match: Match, rolls: Roll[] = []): Promise<Draft | undefined> {
  const { followUp } = match;
  if (!followUp) return undefined;
  let draft: Draft = { match };
  await attempt(async () => {
    if (followUp.type === "redo") return void (draft = { ...(await redoStep(match, followUp)), rolls });
    if (followUp.type === "deferred") return void (draft = await runDeferred(match, followUp.commands));
    const [scene, { next }] = [game.scenes.get(match.scene ?? ""), gameOf(match)];
    const step = scene && next?.begin(jsonCopy(match.state), scene, followUp.kind);
    if (step) draft = await beginStep(match, step, followUp.audience);
  });
  return draft;
}
