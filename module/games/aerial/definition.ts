import { forgetChangedCreatures } from "../../hosts/recall";
import type { GameDefinition } from "../../ui/gameDefinition";
import { onShown } from "../../ui/shown";
import { registerAttackWindow } from "./combat/attackWindow";
import { followDccAttacks } from "./combat/dcc";
import { combatGroup } from "./combat/hud";
import { refreshMountSheets } from "./combat/mountSheet";
import { watchOtherHarm } from "./combat/otherHarm";
import { CombatOverlay } from "./combat/overlay";
import { registerDrags } from "./drags";
import { aerialFace } from "./face";
import { followTracker } from "./followTracker";
import { flightGroup, keybindings } from "./hud";
import { SkyOverlay } from "./overlay/overlay";
import { plannerOverlay } from "./planner/planner";
import { registerSaddles } from "./saddles";
import { registerSealedPlans } from "./sealed";
import { openSky, registerSkyWindow } from "./window";

export const definition: GameDefinition = {
  views: [aerialFace],
  hud: [flightGroup, combatGroup],
  overlays: [(stage) => new SkyOverlay(stage), CombatOverlay.on, plannerOverlay],
  open: () => openSky(),
  keybindings,
  start() {
    forgetChangedCreatures();
    onShown(refreshMountSheets);
    refreshMountSheets();
    registerAttackWindow();
    watchOtherHarm();
    followDccAttacks();
    registerSkyWindow();
    registerSealedPlans();
    registerDrags();
    registerSaddles();
    followTracker();
  },
};
