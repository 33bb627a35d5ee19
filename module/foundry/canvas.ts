/** Whether this user has switched the game canvas off, so that no scene is ever drawn. */
export const isCanvasOff = (): boolean => game.settings.get("core", "noCanvas");

/** Whether this user has asked Foundry for nothing that flashes or flickers. */
export const isPhotosensitive = (): boolean => game.settings.get("core", "photosensitiveMode");

/** Calls a function whenever this user comes to a scene, and at once if they are at one already. */
export function onSceneShown(listener: () => void): void {
  if (isCanvasOff()) Hooks.on("updateScene", (_scene, { active }) => void (active && listener()));
  else Hooks.on("canvasReady", listener);
  if (canvas.ready || isCanvasOff()) listener();
}
