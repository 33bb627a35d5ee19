import { referee } from "../../referee";
import { onMatchDisplayed } from "../../ui/displayedMatches";
import type { GameDefinition } from "../../ui/gameDefinition";
import { watchBettingWindows } from "./apps/bettingWindow";
import { wagersControls } from "./chat/controls";
import { listenForProgress, provisional, stopPricing } from "./referee/pricing";
import { wagersExtension } from "./referee/extension";
import { refundDeletedMatches } from "./referee/refunds";

export const definition: GameDefinition = {
  extension: wagersExtension,
  controls: wagersControls,
  start() {
    watchBettingWindows();
    listenForProgress();
    // An entry may have been deleted while there was no referee, or while the module was off.
    refundDeletedMatches();
    referee.lock.onChange(refundDeletedMatches);
    // Whether the entries of a deleted folder each get a hook of their own is unconfirmed.
    Hooks.on("deleteFolder", refundDeletedMatches);
    Hooks.on("deleteJournalEntry", refundDeletedMatches);
    onMatchDisplayed((id, match) => {
      if (match) return;
      stopPricing(id);
      provisional.delete(id);
    });
  },
};
