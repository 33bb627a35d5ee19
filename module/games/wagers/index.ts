import { attempt } from "../../foundry/errors";
import { readFlag } from "../../foundry/id";
import type { GameManifest } from "../manifest";
import { receiptHolders } from "./receipts";
import { BETTING_GAMES, bookmakerActor, bookmakerPays, heldStakes, marginSetting, realCoins } from "./settings";

function watch(load: () => Promise<unknown>): void {
  // Stakes may be owed back for a match that has been deleted, in a world that has no other.
  Hooks.once("ready", () => void (game.user.isGM && receiptHolders().length > 0 && attempt(load)));
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const content = element.querySelector(".message-content");
    if (!readFlag(message, "notices") || !content || !message.isAuthor) return;
    void attempt(async () => {
      await load();
      (await import("./chat/notices")).drawNotices(message, content);
    });
  });
}

export const wagers: GameManifest = {
  loadsWith: BETTING_GAMES,
  settings: [marginSetting, realCoins, heldStakes, bookmakerActor, bookmakerPays],
  watch,
  importDefinition: () => import("./definition"),
};
