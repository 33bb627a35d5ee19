/** Calls a function whenever a scene has been drawn, and at once if one already is. */
export function onCanvasReady(listener: () => void): void {
  Hooks.on("canvasReady", listener);
  if (canvas.ready) listener();
}
