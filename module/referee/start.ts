import { findToken } from "../foundry/tokens";
import { attempt, explain, notify } from "../foundry/words";
import { Refusal } from "../rules/refusal";
import { forgetCards, oweCard } from "./cards";
import { deliver, isOurWrite } from "./deliver";
import { planWrites } from "./effects";
import { gameOf, isLive, standingOf, type Match } from "./match";
import { enqueue } from "./queue";
import { requestFor } from "./request";
import { isReferee, refereeUser, seatListeners, takeSeat } from "./seat";
import { settleLater } from "./settle";
import { listen, submit } from "./socket";
import { allMatches, forgetWrites, noteLateWrite, readEntry } from "./store";

/** Time for a write that another tab began, before it learnt that it had lost the seat, to arrive here. */
const HANDOVER_MS = 400;
/** An older card that is missing was deleted on purpose. */
const RECENT_MS = 5 * 60_000;

/** Call it when Foundry is ready. */
export function startReferee(): void {
  listen();
  if (!game.user.isGM) return;
  let seated = false;
  let holder = refereeUser();
  seatListeners.add(() => {
    const handedOver = holder?.active ?? false;
    if (isReferee() && !seated) void enqueue(() => resume(handedOver));
    [seated, holder] = [isReferee(), refereeUser()];
  });
  Hooks.on("userConnected", () => {
    if (game.user.isActiveGM && !refereeUser()?.active) void attempt(takeSeat);
  });
  Hooks.on("createJournalEntry", takeUpLateWrite);
  Hooks.on("updateJournalEntry", (entry, _changes, options) => takeUpLateWrite(entry, options));
  Hooks.on("deleteToken", ({ uuid }, options) => {
    if (isReferee() && !isOurWrite(options)) for (const match of allMatches()) mourn(match, uuid);
  });
  Hooks.on("deleteJournalEntry", tidyAfter);
  if (game.user.isActiveGM) void attempt(takeSeat);

  for (const read of game.journal.contents.map(readEntry)) if (read instanceof Refusal) notify("error", explain(read));
}

/** Finishes whatever the last referee was in the middle of, and sees to tokens that went while there was none. */
async function resume(handedOver: boolean): Promise<void> {
  forgetCards();
  forgetWrites();
  if (handedOver) await new Promise((resolve) => setTimeout(resolve, HANDOVER_MS));
  for (const match of allMatches()) {
    if (match.question || Date.now() - match.writtenAt < RECENT_MS) oweCard(match);
    settleLater(match);
    mourn(match);
  }
}

/** The last referee's write can outlast the hand-over, if its line is slow or it was busy with a long step. */
function takeUpLateWrite(entry: JournalEntry, options: object): void {
  const match = noteLateWrite(entry, options);
  if (match) oweCard(match);
  if (match !== undefined && entry.id) settleLater({ id: entry.id });
}

/** No match has had it, so the stamps of this delivery are its own. */
const TIDYING_REVISION = -2;

/** Deleting an unfinished match's journal entry is one more way to abandon it. */
function tidyAfter(entry: JournalEntry): void {
  const match = isReferee() ? readEntry(entry) : null;
  if (!match || match instanceof Refusal || standingOf(match).status !== "playing") return;
  const tidy = (): Promise<void> => {
    const outbox = planWrites(gameOf(match).abandon?.(standingOf(match).state) ?? []);
    return deliver({ ...match, revision: TIDYING_REVISION, outbox });
  };
  // Its scene may be going with it.
  void enqueue(tidy).catch((error: unknown) =>
    attempt(() => game.scenes.has(match.scene ?? "") && Promise.reject(error)),
  );
}

/** Has the game go on without those whose tokens are gone. A deleted scene leaves the match for the GM to abandon. */
function mourn(match: Match, only?: string): void {
  const { absence } = gameOf(match);
  if (!absence || !isLive(match) || !game.scenes.has(match.scene ?? "")) return;
  const needed = [...absence.needs(match.state), ...(match.question?.who.match(/^Scene\..+/) ?? [])];
  if (needed.some((uuid) => (only ?? uuid) === uuid && !findToken(uuid))) {
    // Of several tokens deleted together, the first may end the match.
    const unlessOver = (error: unknown): void => {
      if (!(error instanceof Refusal && error.reason === "matchOver")) throw error;
    };
    void attempt(() => submit(requestFor(match, absence.command)).catch(unlessOver));
  }
}
