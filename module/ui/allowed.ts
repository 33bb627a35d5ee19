import { explain } from "../foundry/errors";
import { refusalFor, type Intent } from "../foundry/permissions";
import { refreshViews } from "./refresh";

/** A button's `disabled`: why the referee would refuse this user, if it would. */
export function disabledFor(intent: Intent): string | undefined {
  const refusal = refusalFor(game.user, intent);
  return refusal ? explain(refusal) : undefined;
}

/** Redraws the buttons when a pause or a lock changes what a player may do. */
export function watchPermissions(): void {
  Hooks.on("pauseGame", () => void (!game.user.isGM && refreshViews()));
  Hooks.on("updateToken", (_token, changes) => void (!game.user.isGM && "locked" in changes && refreshViews()));
}
