import { isOf } from "../../referee/match";
import { liveMatches, onMatchDisplayed } from "../../ui/displayedMatches";
import type { GameDefinition } from "../../ui/gameDefinition";
import { refreshWithSheets } from "../../ui/sheetChanges";
import { openVines } from "./setup/api";
import { moveBrowserSecrets } from "./setup/browserSecrets";
import { announceRequests, requestBlocks } from "./apps/stunts";
import { turnBlock } from "./apps/turnControls";
import { watchDrags } from "./canvas/drag";
import { arenaOverlay } from "./canvas/overlay";
import { quickView } from "./chat/quickView";
import { vinesGame } from "./referee/game";
import { addVinesShows } from "./show";
import { vinesHud, vinesView } from "./view";

export const definition: GameDefinition = {
  views: [vinesView, quickView],
  hud: [vinesHud],
  overlays: [arenaOverlay],
  controls(match, here) {
    if (!isOf(vinesGame, match)) return null;
    return [here === "card" ? requestBlocks(match) : [], turnBlock(match) ?? []].flat();
  },
  open: openVines,
  start() {
    addVinesShows();
    watchDrags();
    onMatchDisplayed((_id, match, previous) => {
      if (match && isOf(vinesGame, match))
        announceRequests(match, previous && isOf(vinesGame, previous) ? previous : undefined);
    });
    moveBrowserSecrets();
    refreshWithSheets(() => liveMatches(vinesGame).flatMap(({ state }) => state.match.players.map(({ id }) => id)));
  },
};
