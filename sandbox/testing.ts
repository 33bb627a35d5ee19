import { notified } from "./applications/notifications";
import { hideTooltip } from "./applications/tooltip";
import { canvas } from "./canvas/canvas";
import { refreshSight } from "./canvas/start";
import { outOfSight } from "./canvas/token";
import { quiet } from "./core/activity";
import { sounds } from "./core/audio";
import { scriptedFaces } from "./core/dice";
import { tumbling } from "./core/diceSoNice";
import { storedMatches } from "./storedMatches";
import { faults, hearOthers, sizes, writes } from "./world/connection";
import { readWorld, replaceWorld } from "./world/database";

/** The global `practiceTable`: what tests can see and break. The module never reads it. */
export const practiceTable = {
  faults,
  writes,
  sizes,
  notified,
  sounds,
  scriptedFaces,
  tumbling,
  readWorld,
  replaceWorld,
  storedMatches,

  /** One round of waiting, in every tab at once. All is idle when a round changes no tab's count. */
  async settle(round: number, otherTabs: number): Promise<number> {
    await quiet();
    await hearOthers(round, otherTabs);
    return quiet();
  },

  /** Hides a token from this tab's player as a wall would, or shows it again. */
  obscure(tokenId: string, obscured = true): void {
    outOfSight[obscured ? "add" : "delete"](tokenId);
    canvas.tokens.get(tokenId)?.refresh();
    refreshSight();
  },

  pose(): void {
    hideTooltip();
    if (canvas.initialized) canvas.app.render();
  },
};
