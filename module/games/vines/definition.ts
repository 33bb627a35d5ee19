import { isOf } from "../../referee/match";
import { liveMatches } from "../../ui/displayedMatches";
import type { GameDefinition } from "../../ui/gameDefinition";
import { refreshWithSheets } from "../../ui/sheetChanges";
import { openVines } from "./setup/api";
import { moveBrowserSecrets } from "./setup/browserSecrets";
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
  controls: (match) => (isOf(vinesGame, match) ? turnBlock(match) : null),
  open: openVines,
  start() {
    addVinesShows();
    watchDrags();
    moveBrowserSecrets();
    refreshWithSheets(() => liveMatches(vinesGame).flatMap(({ state }) => state.match.players.map(({ id }) => id)));
  },
};
