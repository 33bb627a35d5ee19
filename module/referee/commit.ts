import { oweCard, withdrawCard } from "./cards";
import { planWrites } from "./effects";
import { sidelines } from "./game";
import { plain, standingOf, type Match } from "./match";
import { checkSeat } from "./seat";
import type { Draft } from "./steps";
import { saveMatch } from "./store";

export const REMEMBERED_REQUESTS = 100;

/** Stores a draft, which is the moment at which a command has happened. `settle` does all that follows from it. */
export async function commit(
  { match, writes = [], rolls, withdrawn, sequel }: Draft,
  requestId?: string,
  name?: string,
): Promise<Match> {
  const own = plain(match.sidelines);
  const followers = [...sidelines.values()].filter(({ games }) => games.includes(match.game));
  const coins = followers.flatMap((sideline) =>
    sideline.follow((own[sideline.id] ??= sideline.initial()), standingOf(match)),
  );

  checkSeat();
  const stored = await saveMatch(
    {
      ...match,
      revision: match.revision + 1,
      rolled: Boolean(rolls?.length && match.report !== null),
      writtenAt: Date.now(),
      outbox: [...writes, ...planWrites(coins)],
      sequel,
      requests: requestId ? [...match.requests, requestId].slice(-REMEMBERED_REQUESTS) : match.requests,
      sidelines: own,
    },
    name,
  );
  // If the seat was lost meanwhile, the new referee decides whether this write stands.
  checkSeat();

  if (withdrawn) withdrawCard(withdrawn);
  if (rolls) oweCard(stored, rolls);
  return stored;
}
