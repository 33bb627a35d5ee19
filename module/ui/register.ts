import { watchPermissions } from "./allowed";
import { registerCards } from "./cards";
import { registerDrawHelpers } from "./draw";
import { registerFieldHelpers } from "./fields";
import { watchDeletedTokens } from "./goneUnseen";
import { registerLayers } from "./layer";
import { registerMatchWindows } from "./matchWindow";
import { watchSight } from "./sight";

export function registerInterface(): void {
  registerDrawHelpers();
  registerFieldHelpers();
  registerCards();
  registerMatchWindows();
  registerLayers();
  watchSight();
  watchDeletedTokens();
  watchPermissions();
}
