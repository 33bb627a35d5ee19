import { canSee } from "../../foundry/tokens";
import { formatLength } from "../../foundry/units";
import { watchCreatureCache } from "../../hosts/creatureCache";
import { moveDurations } from "../../referee/moveTokens";
import { addShow } from "../../show";
import { onMatchDisplayed } from "../../ui/displayedMatches";
import type { GameDefinition } from "../../ui/gameDefinition";
import { registerAttackWindow } from "./apps/attackWindow";
import { combatGroup } from "./apps/combatHud";
import { flightGroup, keybindings } from "./apps/flightHud";
import { refreshMountSheets } from "./apps/mountFigures";
import { openSky, registerSkyWindow } from "./apps/openSky";
import { FLIGHT_MS } from "./canvas/beats/flight";
import { hasSkyBeats, skyScript } from "./canvas/beats/script";
import { CombatOverlay } from "./canvas/combatOverlay";
import { registerDrags } from "./canvas/drags";
import { obstacleMarks } from "./canvas/obstacleMarks";
import { obstacleOverlay } from "./canvas/obstacleTool";
import { plannerOverlay, registerPlanner } from "./canvas/planner";
import { SkyOverlay } from "./canvas/skyOverlay";
import { WeatherOverlay } from "./canvas/weatherOverlay";
import { moveBrowserPlans } from "./client/browserPlans";
import { followTracker } from "./hooks/combatTracker";
import { usesAerial } from "./client/displayedSky";
import { watchFliers } from "./hooks/fliers";
import { warnOfLastRounds } from "./hooks/lastRound";
import { watchObstacles } from "./hooks/obstacles";
import { watchOtherHarm } from "./hooks/otherHarm";
import { watchRiders } from "./hooks/riders";
import { followSheetAttacks } from "./hooks/sheetAttacks";
import { aerialGame } from "./referee/game";
import { aerialView } from "./view";
import { isResized } from "./world/coordinates";

export const definition: GameDefinition = {
  views: [aerialView],
  hud: [flightGroup, combatGroup],
  overlays: [
    (layers) => new WeatherOverlay(layers),
    obstacleMarks,
    (layers) => new SkyOverlay(layers),
    CombatOverlay.on,
    plannerOverlay,
    obstacleOverlay,
  ],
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
    moveDurations.push(({ parent }) => (parent && usesAerial(parent) ? FLIGHT_MS.least : undefined));
    addShow(aerialGame, {
      script(step, scene) {
        // On a map that has been resized since, the step's points are in the wrong places.
        if (isResized(scene, step.after.map)) return { places: {}, beats: [] };
        const length = (feet: number): string => formatLength(Math.round(feet), step.report.scale);
        return skyScript(step, { cell: scene.grid.size, canSee, length });
      },
      hasBeats: hasSkyBeats,
    });
  },
};
