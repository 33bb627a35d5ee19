import { isOf } from "../../referee/store";
import { registerSheet } from "../../sheets/register";
import { sceneTools } from "../../ui/controls";
import { slots } from "../../ui/face";
import { hudGroups } from "../../ui/hud";
import { overlayMakers } from "../../ui/layer";
import { registerGame } from "../../ui/register";
import { openVines } from "./api";
import { watchDrags } from "./canvas/drag";
import { arenaOverlay } from "./canvas/overlay";
import { watchContraband } from "./desk/contraband";
import { turnBlock } from "./desk/turn";
import { hudOf, vinesFace } from "./face";
import { VinesPlayerSheet } from "./playerSheet";
import { quickFace } from "./quickFace";
import { vinesGame } from "./referee/game";

export function register(): void {
  registerGame(vinesFace);
  registerGame(quickFace);
  registerSheet(VinesPlayerSheet, "vinesPlayer");
  slots.push((match) => (isOf(vinesGame, match) ? turnBlock(match) : null));
  hudGroups.push(hudOf);
  overlayMakers.push(arenaOverlay);
  sceneTools.push({ name: "swv-vines", title: "SWV.game.vines", icon: "leaf", gmOnly: true, run: openVines });
  watchDrags();
  watchContraband();
}
