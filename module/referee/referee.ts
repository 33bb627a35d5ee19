import { attempt } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { deleteMessage } from "../foundry/messages";
import { notify } from "../foundry/notifications";
import { findToken } from "../foundry/tokens";
import { Refusal } from "../rules/refusal";
import { applyWrites, type BatchKey } from "./applyWrites";
import { CardQueue } from "./cardQueue";
import { readPayload } from "./command";
import { copyOf, keepDeleted } from "./deletedDocuments";
import { planWrites } from "./effects";
import { isLive, latestStep, snapshotOf, type Match } from "./match";
import { MatchWriter } from "./matchWriter";
import { TaskQueue } from "./queue";
import type { RefereeLock } from "./refereeLock";
import { gameOf, isLoaded, loadGame } from "./registry";
import { requestFor, RequestSchema, type Request } from "./request";
import { RequestChannel } from "./requestChannel";
import { RequestHandler } from "./requestHandler";
import type { RefereeServices } from "./services";
import { StepRunner } from "./stepRunner";
import { mayNeedToken } from "./undo";
import type { Write } from "./writes";

/** Time for a write that the previous referee began, before it learnt that it had been replaced, to arrive here. */
const HANDOVER_MS = 400;
/** The card of a step older than this is not posted again: if it is missing, someone deleted it on purpose. */
const RECENT_MS = 5 * 60_000;

/**
 * Every tab has a Referee, through which it submits requests. The one GM tab that holds the lock also carries them all
 * out, one at a time, and is the only writer of matches.
 */
export class Referee {
  readonly lock: RefereeLock;
  readonly #queue = new TaskQueue();
  readonly #cards: CardQueue;
  readonly #writer: MatchWriter;
  readonly #runner: StepRunner;
  readonly #channel: RequestChannel;
  /** Copies of deleted documents are gathered, so that a whole flock that is deleted at once takes one write. */
  readonly #unstoredCopies = new Map<Match, Map<string, Write[]>>();

  constructor(private readonly services: RefereeServices) {
    this.lock = services.lock;
    this.#cards = new CardQueue(services.lock);
    this.#writer = new MatchWriter(services, this.#cards);
    this.#runner = new StepRunner(services, this.#queue, this.#writer, this.#cards);
    const handler = new RequestHandler(services, this.#writer, this.#runner);
    this.#channel = new RequestChannel(services, (request, sender) =>
      this.enqueue(async () => handler.handle(readPayload(RequestSchema, request), sender)),
    );
  }

  /** Whether this tab is the one that carries out requests. */
  get isActive(): boolean {
    return this.lock.isHeld;
  }

  /** Begins to listen. The newest tab of the active GM takes the lock. */
  start(): void {
    const { lock } = this;
    this.#channel.listen();
    let [wasActive, previous] = [false, lock.holderUser];
    lock.onChange(() => {
      const isHandOver = previous?.active ?? false;
      if (this.isActive && !wasActive) void this.enqueue(() => this.#resume(isHandOver));
      [wasActive, previous] = [this.isActive, lock.holderUser];
    });
    if (lock.user.isActiveGM) void attempt(() => lock.take());
  }

  /** Sends a request to whichever tab is active. Resolves to the id of its match, or rejects with a Refusal. */
  submit(request: Request): Promise<string> {
    return this.#channel.submit(request);
  }

  /** Runs a task between two requests. It must never wait for a person or an animation. */
  enqueue<T>(task: () => Promise<T>): Promise<T> {
    return this.#queue.add(task);
  }

  /** Applies writes that belong to no revision of a match. A document that has had those of this key is skipped. */
  applyWrites(key: BatchKey, writes: Write[]): Promise<void> {
    return applyWrites(key, writes, this.lock);
  }

  handleUserLeft(): void {
    if (this.lock.user.isActiveGM && !this.lock.holderUser?.active) void attempt(() => this.lock.take());
  }

  /**
   * Sees to a write of a match that this tab did not make. The previous referee's can arrive after the hand-over, and
   * one with no `writer` is a GM's import. `match` is undefined if what is now stored cannot be read.
   */
  handleMatchWritten(id: string, match: Match | undefined, writer: unknown): void {
    if (!this.isActive || writer === this.lock.tab) return;
    if (!writer) {
      if (!match || this.#writer.acceptImport(match)) return;
      notify("warn", t("SWV.match.importRefused"));
    } else if (this.#writer.acceptLateWrite(id) && match) this.#cards.add(match);
    this.#runner.completeLater({ id });
  }

  /** A match is left alone while players own its entry, so it may have missed a write or a deletion. */
  handleOwnersChanged({ id }: Match): void {
    this.#runner.completeLater({ id });
    this.handleDeletedScenes();
    this.handleDeletedTokens();
  }

  /** Abandons each unfinished match whose scene has been deleted, which also gives its stakes back. */
  handleDeletedScenes(): void {
    if (!this.isActive) return;
    for (const match of this.services.store.all().filter(isLive)) {
      if (match.scene === null || game.scenes.has(match.scene)) continue;
      const abandon = async (): Promise<void> => {
        await this.submit(requestFor(match, "abandon"));
        notify("info", t("SWV.match.sceneDeleted", { game: t(`SWV.game.${match.game}`) }));
      };
      void attempt(() => abandon().catch(ignoreEndedMatch));
    }
  }

  /** Has each match on a scene that has been resized put its tokens in their places. */
  handleResizedScene(id: string | null): void {
    if (!this.isActive) return;
    for (const match of this.services.store.all().filter(isLoaded).filter(isLive)) {
      if (match.scene !== id || !gameOf(match).placeTokens) continue;
      void attempt(() => this.submit(requestFor(match, "placeTokens")).catch(ignoreEndedMatch));
    }
  }

  /** Deleting the journal entry of an unfinished match is one more way to abandon it. */
  handleMatchDeleted(match: Match): void {
    if (!this.isActive) return;
    const abandon = async (): Promise<void> => {
      // An unfinished step never reaches the sheets, so its card goes with it.
      if (match.question) await attempt(() => deleteMessage(latestStep(match)?.id ?? ""));
      await loadGame(match);
      const { status, state } = snapshotOf(match);
      const effects = status === "playing" ? (gameOf(match).abandon?.(state) ?? []) : [];
      await this.applyWrites({ id: match.id, revision: "deleted" }, planWrites(effects));
    };
    // The writes are bound to fail if the scene is being deleted too.
    void this.enqueue(abandon).catch((error: unknown) =>
      attempt(() => game.scenes.has(match.scene ?? "") && Promise.reject(error)),
    );
  }

  /** Keeps a copy of a document that has just been deleted, so that Undo can bring it back. */
  keepForUndo(match: Match, deleted: TokenDocument | Combat): void {
    const copies = this.#unstoredCopies.get(match) ?? new Map<string, Write[]>();
    this.#unstoredCopies.set(match, copies.set(deleted.uuid, copyOf(deleted)));
    const store = async (): Promise<void> => {
      this.#unstoredCopies.delete(match);
      await keepDeleted(match, copies);
    };
    if (copies.size === 1) void attempt(() => this.enqueue(store));
  }

  /** Has each match go on without a deleted token, or without all that are missing if none is named. */
  handleDeletedTokens(deleted?: TokenDocument): void {
    if (!this.isActive) return;
    for (const match of this.services.store.all().filter(isLoaded).filter(isLive)) {
      const { deletedTokens } = gameOf(match);
      if (!deletedTokens || !game.scenes.has(match.scene ?? "")) continue;
      if (deleted?.parent?.id === match.scene && mayNeedToken(match, deleted.uuid)) this.keepForUndo(match, deleted);
      const watched = [...deletedTokens.watched(match.state), ...(match.question?.who.match(/^Scene\..+/) ?? [])];
      if (!watched.some((uuid) => (deleted?.uuid ?? uuid) === uuid && !findToken(uuid))) continue;
      void attempt(() => this.submit(requestFor(match, deletedTokens.command)).catch(ignoreEndedMatch));
    }
  }

  /** Finishes whatever the previous referee was in the middle of, and catches up on tokens deleted since. */
  async #resume(isHandOver: boolean): Promise<void> {
    const { store, clock } = this.services;
    this.#cards.reset();
    this.#writer.reset();
    if (isHandOver) await new Promise<void>((resolve) => clock.after(HANDOVER_MS, resolve));
    await attempt(() => Promise.all(store.all().map(loadGame)));
    for (const match of store.all().filter(isLoaded)) {
      if (match.question || clock.now() - match.writtenAt < RECENT_MS) this.#cards.add(match);
      this.#runner.completeLater(match);
    }
    this.handleDeletedScenes();
    this.handleDeletedTokens();
  }
}

/** When several documents are deleted together, the first may have ended the match, or been its journal entry. */
function ignoreEndedMatch(error: unknown): void {
  if (!(error instanceof Refusal && ["matchOver", "matchGone"].includes(error.reason))) throw error;
}
