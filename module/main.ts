import { register as registerApi } from "./api";
import { register as registerContent } from "./content";
import { registerSettings } from "./data/settings";
import { watchHudInput } from "./foundry/movement";
import { register as registerAerial } from "./games/aerial";
import { register as registerScorpion } from "./games/scorpion";
import { register as registerVines } from "./games/vines";
import { register as registerWagers } from "./games/wagers";
import { registerOwnActors } from "./hosts/ownActors";
import { announceFleetingLuck } from "./hosts/systems/dcc/fleetingLuck";
import { startReferee } from "./referee/start";
import { register as registerSelfCheck } from "./selfCheck";
import { registerSheets } from "./sheets";
import { registerInterface } from "./ui/register";
import { watchMatches } from "./ui/shown";

Hooks.once("init", () => {
  registerSettings();
  registerOwnActors();
  registerInterface();
  watchHudInput();
  registerScorpion();
  registerAerial();
  registerVines();
  // Last, so that the profile is at the foot of the HUD palette.
  registerSheets();
  registerWagers();
  announceFleetingLuck();
  registerContent();
  registerApi();
  registerSelfCheck();
});

Hooks.once("ready", () => {
  watchMatches();
  startReferee();
});
