import { attempt, notify, t } from "../../foundry/words";
import { sidelines } from "../../referee/game";
import { enqueue } from "../../referee/queue";
import { isReferee, seatListeners } from "../../referee/seat";
import { slots } from "../../ui/face";
import { onShown } from "../../ui/shown";
import { registerBoards } from "./board";
import { listenForProgress, provisional, stopPricing } from "./pricing";
import { refundDeletedMatches } from "./purses";
import { wagersSideline } from "./sideline";
import { wagersSlot } from "./slot";

/** Also when a tab takes the seat, for an entry deleted while there was no referee or the module was off. */
function refundIfReferee(): void {
  if (!isReferee()) return;
  void attempt(async () => {
    const refunds = await enqueue(async () => (isReferee() ? refundDeletedMatches() : 0));
    if (refunds > 0) notify("info", t("SWV.wagers.deleted"));
  });
}

export function register(): void {
  sidelines.set(wagersSideline.id, wagersSideline);
  slots.push(wagersSlot);
  registerBoards();
  Hooks.once("ready", listenForProgress);
  seatListeners.add(refundIfReferee);
  // Whether the entries of a deleted folder each get a hook of their own is unconfirmed.
  Hooks.on("deleteFolder", refundIfReferee);
  Hooks.on("deleteJournalEntry", refundIfReferee);
  onShown((id, match) => {
    if (match) return;
    stopPricing(id);
    provisional.delete(id);
  });
}
