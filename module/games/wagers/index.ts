import { attempt } from "../../foundry/errors";
import type { GameManifest } from "../manifest";
import { receiptHolders } from "./receipts";
import { BETTING_GAMES, marginSetting, realCoins } from "./settings";

export const wagers: GameManifest = {
  loadsWith: BETTING_GAMES,
  settings: [marginSetting, realCoins],
  // Stakes may be owed back for a match that has been deleted, in a world that has no other.
  watch: (load) => Hooks.once("ready", () => void (game.user.isGM && receiptHolders().length > 0 && attempt(load))),
  importDefinition: () => import("./definition"),
};
