import { deletedMatchIn, matchIn, matchStore, referee } from "../../referee";
import { onMatchDisplayed } from "../../ui/displayedMatches";
import type { GameDefinition } from "../../ui/gameDefinition";
import { watchBettingWindows } from "./apps/bettingWindow";
import { wagersControls } from "./chat/controls";
import { postNotices } from "./referee/notices";
import { listenForProgress, provisional, stopPricing } from "./referee/pricing";
import { wagersExtension } from "./referee/extension";
import { reviewStakes, tellOfDeletion } from "./referee/refunds";
import { BETTING_GAMES } from "./settings";

/** Does what was left undone while there was no referee, or while the module was off. */
function catchUp(): void {
  reviewStakes();
  matchStore.all().forEach(postNotices);
}

export const definition: GameDefinition = {
  extension: wagersExtension,
  controls: wagersControls,
  start() {
    watchBettingWindows();
    listenForProgress();
    catchUp();
    referee.lock.onChange(catchUp);
    // Whether the entries of a deleted folder each get a hook of their own is unconfirmed.
    Hooks.on("deleteFolder", () => reviewStakes());
    Hooks.on("updateJournalEntry", (entry) => {
      if (BETTING_GAMES.includes(matchIn(entry)?.game ?? "")) reviewStakes(entry);
    });
    Hooks.on("deleteJournalEntry", (entry, _options, userId) => {
      const match = deletedMatchIn(entry, userId);
      reviewStakes(entry);
      if (match) tellOfDeletion(match);
    });
    onMatchDisplayed((id, match) => {
      if (match) return postNotices(match);
      stopPricing(id);
      provisional.delete(id);
    });
  },
};
