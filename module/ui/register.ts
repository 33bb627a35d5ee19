import { games } from "../referee/game";
import { registerCards } from "./cards";
import { registerSceneControls } from "./controls";
import { registerDrawHelpers } from "./draw";
import { faces, type Face } from "./face";
import { registerFieldHelpers } from "./fields";
import { registerHud } from "./hud";
import { registerLayers } from "./layer";
import { registerMatchWindows } from "./matchWindow";
import { watchSight } from "./sight";
import { templatesLoaded } from "./templates";

/** Hands a game to the referee and its face to the interface. */
export function registerGame(face: Face): void {
  games.set(face.game.id, face.game);
  faces.set(face.game.id, face);
}

export function registerInterface(): void {
  registerDrawHelpers();
  registerFieldHelpers();
  registerCards();
  registerMatchWindows();
  registerHud();
  registerSceneControls();
  registerLayers();
  watchSight();
  void templatesLoaded();
}
