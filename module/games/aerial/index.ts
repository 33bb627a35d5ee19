import { forgetChangedCreatures } from "../../hosts/recall";
import { sceneTools } from "../../ui/controls";
import { hudGroups } from "../../ui/hud";
import { overlayMakers } from "../../ui/layer";
import { registerGame } from "../../ui/register";
import { registerCombat } from "./combat";
import { registerDrags } from "./drags";
import { aerialFace } from "./face";
import { flightGroup, registerKeys } from "./hud";
import { SkyOverlay } from "./overlay/overlay";
import { registerPlanner } from "./planner/planner";
import { registerSaddles } from "./saddles";
import { registerSealedPlans } from "./sealed";
import { followTracker } from "./tracker";
import { openSky, registerSkyWindow } from "./window";

export function register(): void {
  forgetChangedCreatures();
  registerGame(aerialFace);
  hudGroups.push(flightGroup);
  overlayMakers.push((stage) => new SkyOverlay(stage));
  sceneTools.push({ name: "swv-aerial", title: "SWV.game.aerial", icon: "dove", run: () => openSky() });
  registerCombat();
  registerPlanner();
  registerSkyWindow();
  registerSealedPlans();
  registerKeys();
  registerDrags();
  registerSaddles();
  followTracker();
}
