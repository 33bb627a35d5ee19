import { forgetChangedCreatures } from "../../hosts/creatureCache";
import type { GameDefinition } from "../../ui/gameDefinition";
import { onShown } from "../../ui/displayedMatches";
import { registerAttackWindow } from "./apps/attackWindow";
import { followDccAttacks } from "./hooks/sheetAttacks";
import { combatGroup } from "./apps/combatHud";
import { refreshMountSheets } from "./apps/mountSheet";
import { watchOtherHarm } from "./hooks/otherHarm";
import { CombatOverlay } from "./canvas/combatOverlay";
import { registerDrags } from "./canvas/drags";
import { aerialFace } from "./view";
import { followTracker } from "./hooks/combatTracker";
import { flightGroup, keybindings } from "./apps/flightHud";
import { SkyOverlay } from "./canvas/skyOverlay";
import { plannerOverlay } from "./canvas/planner";
import { registerSaddles } from "./hooks/riders";
import { registerSealedPlans } from "./sealedPlans";
import { openSky, registerSkyWindow } from "./apps/openSky";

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
