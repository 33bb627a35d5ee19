import { attempt, explain, notify } from "../foundry/words";
import { Refusal } from "../rules/refusal";
import { cardsDue, settleStored } from "./commit";
import { enqueue } from "./queue";
import { isReferee, refereeUser, seatListeners, takeSeat } from "./seat";
import { listen } from "./socket";
import { allMatches, readEntry } from "./store";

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
  if (game.user.isActiveGM) void attempt(takeSeat);

  for (const read of game.journal.contents.map(readEntry)) if (read instanceof Refusal) notify("error", explain(read));
}

/** Finishes whatever the last referee was in the middle of. */
async function resume(handedOver: boolean): Promise<void> {
  if (handedOver) await new Promise((resolve) => setTimeout(resolve, HANDOVER_MS));
  for (const { id, question, writtenAt } of allMatches()) {
    if (question || Date.now() - writtenAt < RECENT_MS) cardsDue.add(id);
    await attempt(() => settleStored(id));
  }
}
