import { diceLanded, has3dDice } from "../foundry/dice3d";
import { attempt } from "../foundry/words";
import { keepRecord, postCard, removeCard } from "./cards";
import { deliver } from "./deliver";
import { planWrites } from "./effects";
import { sidelines } from "./game";
import { latestStep, plain, standingOf, type Match } from "./match";
import { enqueue } from "./queue";
import { checkSeat, isReferee } from "./seat";
import type { Draft } from "./steps";
import { loadMatch, saveMatch } from "./store";

export const REMEMBERED_REQUESTS = 100;

/** Matches whose latest card may not have been posted. */
export const cardsDue = new Set<string>();

/**
 * Stores a draft, which is the moment at which a command has happened, and then sends out its card and its effects.
 * Should those fail, `settle` makes them up before the next command.
 */
export async function commit(
  { match, writes = [], rolls, withdrawn }: Draft,
  requestId?: string,
  name?: string,
): Promise<Match> {
  const own = plain(match.sidelines);
  const followers = [...sidelines.values()].filter(({ games }) => games.includes(match.game));
  const coins = followers.flatMap((sideline) =>
    sideline.follow((own[sideline.id] ??= sideline.initial()), standingOf(match)),
  );
  const step = latestStep(match);
  const rolled = Boolean(rolls?.length && step?.hasCard);

  checkSeat();
  const stored = await saveMatch(
    {
      ...match,
      revision: match.revision + 1,
      rolled,
      writtenAt: Date.now(),
      outbox: [...writes, ...planWrites(coins)],
      requests: requestId ? [...match.requests, requestId].slice(-REMEMBERED_REQUESTS) : match.requests,
      sidelines: own,
    },
    name,
  );

  if (withdrawn) await attempt(() => removeCard(withdrawn));
  if (rolls) cardsDue.add(stored.id);
  if (step && rolled && has3dDice()) {
    // Sheets and tokens must not give the result away while the dice tumble.
    void diceLanded(step.id).then(() => attempt(() => enqueue(() => settleStored(stored.id))));
    await attempt(() => sendCard(stored, rolls));
  } else {
    await attempt(() => settle(stored, rolls));
  }
  return stored;
}

async function sendCard(match: Match, rolls?: Roll[]): Promise<void> {
  if (!cardsDue.has(match.id)) return;
  await postCard(match, rolls);
  cardsDue.delete(match.id);
}

/** Finishes what a match's last write left to do. Only its effects can hold up play. */
export async function settle(match: Match, rolls?: Roll[]): Promise<void> {
  checkSeat();
  await attempt(() => sendCard(match, rolls));
  checkSeat();
  await deliver(match);
  await attempt(() => keepRecord(match));
}

export async function settleStored(id: string): Promise<void> {
  if (isReferee() && game.journal.has(id)) await settle(loadMatch(id));
}
