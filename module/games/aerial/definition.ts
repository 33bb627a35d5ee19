import { watchCreatureCache } from "../../hosts/creatureCache";
import { onMatchDisplayed } from "../../ui/displayedMatches";
import type { GameDefinition } from "../../ui/gameDefinition";
import { registerAttackWindow } from "./apps/attackWindow";
import { combatGroup } from "./apps/combatHud";
import { flightGroup, keybindings } from "./apps/flightHud";
import { refreshMountSheets } from "./apps/mountFigures";
import { openSky, registerSkyWindow } from "./apps/openSky";
import { CombatOverlay } from "./canvas/combatOverlay";
import { registerDrags } from "./canvas/drags";
import { obstacleOverlay } from "./canvas/obstacleTool";
import { plannerOverlay, registerPlanner } from "./canvas/planner";
import { SkyOverlay } from "./canvas/skyOverlay";
import { moveBrowserPlans } from "./client/browserPlans";
import { followTracker } from "./hooks/combatTracker";
import { watchFliers } from "./hooks/fliers";
import { warnOfLastRounds } from "./hooks/lastRound";
import { watchObstacles } from "./hooks/obstacles";
import { watchOtherHarm } from "./hooks/otherHarm";
import { watchRiders } from "./hooks/riders";
import { followSheetAttacks } from "./hooks/sheetAttacks";
import { aerialView } from "./view";

export const definition: GameDefinition = {
  views: [aerialView],
  hud: [flightGroup, combatGroup],
  overlays: [(layers) => new SkyOverlay(layers), CombatOverlay.on, plannerOverlay, obstacleOverlay],
  open: () => openSky(),
  keybindings,
  start() {
    watchCreatureCache();
    onMatchDisplayed(refreshMountSheets);
    registerAttackWindow();
    watchOtherHarm();
    watchFliers();
    warnOfLastRounds();
    watchObstacles();
    followSheetAttacks();
    registerSkyWindow();
    registerPlanner();
    moveBrowserPlans();
    registerDrags();
    watchRiders();
    followTracker();
  },
};
