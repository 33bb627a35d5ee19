import { attempt } from "../../foundry/errors";
import { readFlag } from "../../foundry/id";
import type { GameManifest } from "../manifest";
import { MountSheet } from "./apps/mountSheet";
import * as settings from "./settings";

/** A token's HUD is the way in to a scene that has no sky yet, so the game is loaded when one is first opened. */
function watch(load: () => Promise<unknown>): void {
  Hooks.on("renderTokenHUD", () => void attempt(load));
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const offer = readFlag(message, "offer");
    const content = element.querySelector(".message-content");
    if (!offer || !content || !game.user.isGM || !message.author?.isGM) return;
    void attempt(async () => {
      await load();
      (await import("./chat/harmOffer")).drawOffer(message, content, offer);
    });
  });
}

export const aerial: GameManifest = {
  matches: { aerial: { isOver: () => false } },
  settings: [
    settings.stalling,
    settings.coinFeet,
    settings.failedDeedRolls,
    settings.equalLuckSucceeds,
    settings.bombingShift,
    settings.watchesHarm,
    settings.followsDcc,
    settings.ownTables,
    settings.browserPlans,
  ],
  menus: [
    {
      key: "aerialTablesMenu",
      icon: "table",
      labels: { name: "SWV.combat.editor.name", label: "SWV.combat.editor.open", hint: "SWV.combat.editor.menuHint" },
      open: async () => (await import("./apps/tableEditor")).openTableEditor(),
    },
  ],
  tool: { name: "swv-aerial", title: "SWV.game.aerial", icon: "dove" },
  keybindings: {
    climb: { label: "SWV.aerial.key.climb", key: "Period" },
    dive: { label: "SWV.aerial.key.dive", key: "Comma" },
    plan: { label: "SWV.aerial.key.plan", key: "KeyP" },
  },
  sheets: [{ sheet: MountSheet, type: "mount" }],
  watch,
  importDefinition: () => import("./definition"),
};
