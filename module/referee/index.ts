// This tab's referee and match store, wired to Foundry.
import { defineSetting } from "../data/settings";
import { explain } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { notify } from "../foundry/notifications";
import { moduleSocket } from "../foundry/socket";
import { Refusal } from "../rules/refusal";
import { isRefereeWrite } from "./applyWrites";
import { systemClock } from "./clock";
import { watchLateWrites } from "./lateWrites";
import type { Match } from "./match";
import { markIfCopy, MatchStore, writerOf } from "./matchStore";
import { Referee } from "./referee";
import { RefereeLock } from "./refereeLock";

export const refereeSetting = defineSetting<string>("referee", { scope: "world", default: "" });

export const matchStore = new MatchStore();

export const referee = new Referee({
  store: matchStore,
  lock: new RefereeLock(refereeSetting, () => game.user),
  socket: moduleSocket,
  clock: systemClock,
});

/** The match in a journal entry, if it holds one that can be read. */
export function matchIn(entry: JournalEntry): Match | undefined {
  const read = matchStore.read(entry);
  return read && !(read instanceof Refusal) ? read : undefined;
}

/** For the hook `deleteJournalEntry`: the match that has gone with an entry, even one that players owned. */
export function deletedMatchIn(entry: JournalEntry, userId: string): Match | undefined {
  const read = matchStore.readDeleted(entry, game.users.get(userId)?.isGM ?? false);
  return read && !(read instanceof Refusal) ? read : undefined;
}

/** Call it when Foundry is ready. */
export function startReferee(): void {
  referee.start();
  Hooks.on("preCreateJournalEntry", (entry, _data, options) => markIfCopy(entry, options));
  if (!game.user.isGM) return;
  watchLateWrites(referee);
  const onWrite = (entry: JournalEntry, options: object): void => {
    if (entry.id && matchStore.has(entry.id)) referee.handleMatchWritten(entry.id, matchIn(entry), writerOf(options));
  };
  Hooks.on("createJournalEntry", onWrite);
  Hooks.on("updateJournalEntry", (entry, changes, options) => {
    onWrite(entry, options);
    const read = "ownership" in changes || "==ownership" in changes ? matchStore.read(entry) : null;
    if (read instanceof Refusal) notify("error", explain(read));
    else if (read) referee.handleOwnersChanged(read);
  });
  Hooks.on("deleteJournalEntry", (entry, _options, userId) => {
    const match = deletedMatchIn(entry, userId);
    if (match) referee.handleMatchDeleted(match);
    else if (entry.hasPlayerOwner && matchStore.read(entry))
      notify("warn", t("SWV.match.notTidied", { name: entry.name }));
  });
  Hooks.on("deleteToken", (token, options) => {
    if (!isRefereeWrite(options)) referee.handleDeletedTokens(token);
  });
  Hooks.on("updateScene", ({ id }, changes) => {
    if (["width", "height", "padding", "grid"].some((key) => key in changes)) referee.handleResizedScene(id);
  });
  Hooks.on("deleteScene", () => referee.handleDeletedScenes());
  Hooks.on("userConnected", () => referee.handleUserLeft());
}
