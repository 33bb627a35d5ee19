import { sidelines } from "../../referee/game";
import { seatListeners } from "../../referee/seat";
import { slots } from "../../ui/face";
import { onShown } from "../../ui/shown";
import { registerBoards } from "./board";
import { refundDeletedMatches } from "./deleted";
import { listenForProgress, provisional, stopPricing } from "./pricing";
import { wagersSideline } from "./sideline";
import { wagersSlot } from "./slot";

export function register(): void {
  sidelines.set(wagersSideline.id, wagersSideline);
  slots.push(wagersSlot);
  registerBoards();
  Hooks.once("ready", listenForProgress);
  // An entry may have been deleted while there was no referee, or while the module was off.
  seatListeners.add(refundDeletedMatches);
  // Whether the entries of a deleted folder each get a hook of their own is unconfirmed.
  Hooks.on("deleteFolder", refundDeletedMatches);
  Hooks.on("deleteJournalEntry", refundDeletedMatches);
  onShown((id, match) => {
    if (match) return;
    stopPricing(id);
    provisional.delete(id);
  });
}
