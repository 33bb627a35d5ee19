// Every client loads the whole world at each start, so an old match keeps its record and loses what only play needs.
import { attempt } from "../foundry/errors";
import { flagPath, readFlag } from "../foundry/id";
import { deletionOf } from "../foundry/version";
import { STAMPS, updateDocuments } from "./applyWrites";
import type { Target } from "./effects";
import { isLive, type Match } from "./match";
import type { MatchWriter } from "./matchWriter";
import type { TaskQueue } from "./queue";
import { extensionsOf, gameOf, isLoaded } from "./registry";
import type { RefereeServices } from "./services";

/** So many of the latest finished matches can still be undone, and as many of the latest idle ones. */
const KEPT_WHOLE = 5;

/** The self-check leaves the world as it was, so its matches must not push the GM's own out of the latest five. */
const isSelfCheck = ({ scene }: Match): boolean => Boolean(readFlag(game.scenes.get(scene ?? "") ?? {}, "selfCheck"));

/** Whether one of the GM's matches has ended, or is one that never ends and is not being played just now. */
export const isAtRest = (match: Match): boolean =>
  !match.question &&
  !match.followUp &&
  !isSelfCheck(match) &&
  (!isLive(match) || Boolean(gameOf(match).isIdle?.(match.state)));

const isSettled = (match: Match): boolean =>
  extensionsOf(match).every((extension) => extension.isSettled(match.extensions[extension.id] ?? extension.initial()));

const isTidy = ({ steps, outbox }: Match): boolean => steps.length + outbox.length === 0;

/** Drops the undo history of old matches, and what they have left on actors and tokens. */
export class Tidier {
  /** The revisions of matches whose marks this tab has already looked for. */
  readonly #swept = new WeakSet<Match>();

  constructor(
    private readonly services: RefereeServices,
    private readonly queue: TaskQueue,
    private readonly writer: MatchWriter,
  ) {}

  /** If this is interrupted, the next call does the rest. */
  tidyLater(): void {
    void attempt(() => this.queue.add(() => this.#tidy()));
  }

  async #tidy(): Promise<void> {
    const { lock } = this.services;
    if (!lock.isHeld) return;
    await this.writer.restoreOverwritten();
    const oldMatches = this.#oldMatches();
    const untidy = oldMatches.find((match) => !isTidy(match));
    if (untidy) {
      await this.writer.archive(untidy);
      // A world from 0.1.0 may have hundreds, and a click must not wait for them all.
      return this.tidyLater();
    }

    const unswept = oldMatches.filter((match) => !this.#swept.has(match));
    if (unswept.length === 0) return;
    const flags = [STAMPS, ...new Set(unswept.flatMap(extensionsOf).map(({ actorFlag }) => actorFlag))];
    const ids = new Set(unswept.map(({ id }) => id));
    // An unlinked token's actor inherits the flags of its base actor, so it is looked at once those are gone.
    for (const documents of [worldDocuments, () => unlinkedSheets(flags)]) {
      const updates = documents().map((target) => [target, removalOf(target, flags, ids)] as const);
      const due = updates.filter(([, changes]) => Object.keys(changes).length > 0);
      if (lock.isHeld) await updateDocuments(new Map(due), [], lock);
    }
    for (const match of unswept) this.#swept.add(match);
  }

  #oldMatches(): Match[] {
    const { store } = this.services;
    // Of two that were written in the same millisecond, the later entry is the later match.
    const resting = store
      .all()
      .filter(isLoaded)
      .filter(isAtRest)
      .sort((a, b) => a.writtenAt - b.writtenAt);
    const old = [...Map.groupBy(resting, isLive).values()].flatMap((matches) => matches.slice(0, -KEPT_WHOLE));
    return old.filter((match) => isSettled(match) && store.pendingWrites(match).length === 0);
  }
}

const withItems = (actor: Actor): Target[] => [actor, ...actor.items];

const allTokens = (): TokenDocument[] => game.scenes.contents.flatMap(({ tokens }) => tokens.contents);

const worldDocuments = (): Target[] => [
  ...game.actors.contents.flatMap(withItems),
  ...allTokens(),
  ...game.combats.contents.flatMap((combat) => [combat, ...combat.combatants]),
  ...game.users,
];

/** An unlinked token's actor is looked at only if the token's own data names one of the flags. */
const unlinkedSheets = (flags: string[]): Target[] =>
  allTokens().flatMap((token) => {
    const own = token.actorLink ? "" : JSON.stringify(token._source.delta ?? {});
    return flags.some((flag) => own.includes(`"${flag}"`)) && token.actor ? withItems(token.actor) : [];
  });

/** The update that takes these matches' keys out of a document's flags, and drops a flag that is left empty. */
function removalOf(target: Target, flags: string[], ids: Set<string>): Record<string, unknown> {
  const removals = flags.flatMap((flag): [string, unknown][] => {
    const keys = Object.keys(readFlag(target, flag) ?? {});
    const old = keys.filter((key) => ids.has(key));
    if (old.length === 0) return [];
    return old.length === keys.length
      ? [deletionOf(flag)]
      : old.map(deletionOf).map(([key, value]) => [`${flag}.${key}`, value]);
  });
  return Object.fromEntries(removals.map(([key, value]) => [flagPath(key), value]));
}
