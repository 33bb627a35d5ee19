import { isOf } from "../../referee/match";
import type { GameDefinition } from "../../ui/gameDefinition";
import { openVines } from "./api";
import { watchDrags } from "./canvas/drag";
import { arenaOverlay } from "./canvas/overlay";
import { turnBlock } from "./apps/turnControls";
import { hudOf, vinesFace } from "./view";
import { quickFace } from "./quickView";
import { vinesGame } from "./referee/game";

export const definition: GameDefinition = {
  views: [vinesFace, quickFace],
  hud: [hudOf],
  overlays: [arenaOverlay],
  controls: (match) => (isOf(vinesGame, match) ? turnBlock(match) : null),
  open: openVines,
  start: watchDrags,
};
