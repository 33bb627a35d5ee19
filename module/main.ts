import { registerApi } from "./api";
import { registerContent } from "./content";
import { watchHudInput } from "./foundry/movement";
import { aerial } from "./games/aerial";
import { GameLoader } from "./games/loader";
import { scorpion } from "./games/scorpion";
import { vines } from "./games/vines";
import { wagers } from "./games/wagers";
import { registerOwnActors } from "./hosts/ownActors";
import { announceFleetingLuck } from "./hosts/systems/dcc/fleetingLuck";
import { refereeSetting, startReferee } from "./referee";
import { seasons } from "./seasons";
import { registerSelfCheck } from "./selfCheck";
import { profileHudGroup, registerSheets } from "./sheets";
import { registerShowSettings } from "./show/settings";
import { watchMatches } from "./ui/displayedMatches";
import { registerHud } from "./ui/hud";
import { registerInterface } from "./ui/register";

const games = new GameLoader([scorpion, aerial, vines, wagers, seasons]);

Hooks.once("init", () => {
  refereeSetting.register();
  registerOwnActors();
  registerSheets();
  registerInterface();
  registerHud(profileHudGroup);
  watchHudInput();
  registerShowSettings();
  games.register();
  announceFleetingLuck();
  registerContent();
  registerApi();
  registerSelfCheck();
});

Hooks.once("ready", () => {
  watchMatches();
  startReferee();
  void games.loadStoredGames();
});
