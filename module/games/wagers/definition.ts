import { referee } from "../../referee";
import type { GameDefinition } from "../../ui/gameDefinition";
import { onShown } from "../../ui/displayedMatches";
import { registerBoards } from "./apps/bettingWindow";
import { refundDeletedMatches } from "./referee/refunds";
import { listenForProgress, provisional, stopPricing } from "./pricing";
import { wagersSideline } from "./referee/extension";
import { wagersSlot } from "./chat/controls";

export const definition: GameDefinition = {
  extension: wagersSideline,
  controls: wagersSlot,
  start() {
    registerBoards();
    listenForProgress();
    // An entry may have been deleted while there was no referee, or while the module was off.
    refundDeletedMatches();
    referee.lock.onChange(refundDeletedMatches);
    // Whether the entries of a deleted folder each get a hook of their own is unconfirmed.
    Hooks.on("deleteFolder", refundDeletedMatches);
    Hooks.on("deleteJournalEntry", refundDeletedMatches);
    onShown((id, match) => {
      if (match) return;
      stopPricing(id);
      provisional.delete(id);
    });
  },
};
