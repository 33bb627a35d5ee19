import { currentUser, game } from "./game";
import { Hooks } from "./hooks";
import { settings } from "./settings";

/** Foundry's server remembers the pause. Here a setting does. */
const KEY = ["world", "paused"] as const;

export function togglePause(paused = !game.paused): void {
  if (currentUser().isGM) void settings.set(...KEY, paused);
}

/** Call it once the world is loaded. */
export function followPause(): void {
  const onChange = (paused: unknown): void => void Hooks.callAll("pauseGame", (game.paused = paused === true));
  settings.register(...KEY, { scope: "world", type: Boolean, default: false, onChange });
  Object.assign(game, { togglePause, paused: settings.get(...KEY) });
}
