import { attempt } from "../foundry/errors";
import type { Point } from "../foundry/geometry";
import { eachWindow, isMatch } from "../foundry/windows";

export interface PointerTool {
  move?(point: Point): void;
  /** Returns false to leave a click to Foundry. */
  wants?(point: Point): boolean;
  click(point: Point, event: PointerEvent): unknown;
  /** Returns true for a turn of the wheel or a key that it has used, which Foundry then does not get. */
  wheel?(event: WheelEvent): boolean;
  key?(event: KeyboardEvent): boolean;
  /** Called when the pointer is released: by the caller, by Escape, by another tool, or by a change of scene. */
  end?(): void;
}

let releaseCurrent: (() => void) | undefined;

/** Gives left clicks on the canvas to a tool, in scene pixels, until the returned function is called. Panning still works. */
export function capturePointer(tool: PointerTool): () => void {
  releaseCurrent?.();
  const view = canvas.app?.view;
  const aborter = new AbortController();
  const hook = Hooks.on("canvasTearDown", release);
  function release(): void {
    if (aborter.signal.aborted) return;
    aborter.abort();
    Hooks.off("canvasTearDown", hook);
    tool.end?.();
  }

  // Capturing on the window comes before Foundry's own listeners, which would drop the selection.
  const on = <Name extends keyof WindowEventMap>(
    name: Name,
    use: (event: WindowEventMap[Name]) => boolean | undefined,
    source: Window = window,
  ): void => {
    const listener = (event: WindowEventMap[Name]): void => {
      if (!use(event)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    source.addEventListener(name, listener, { capture: true, passive: false, signal: aborter.signal });
  };
  const onCanvas = ({ target }: Event): boolean => (target as unknown) === view;
  const pointOf = ({ clientX: x, clientY: y }: MouseEvent): Point => canvas.canvasCoordinatesFromClient({ x, y });

  on("pointermove", (event) => void (onCanvas(event) && tool.move?.(pointOf(event))));
  on("pointerdown", (event) => {
    if (!onCanvas(event) || event.button !== 0 || tool.wants?.(pointOf(event)) === false) return false;
    void attempt(() => tool.click(pointOf(event), event));
    return true;
  });
  on("wheel", (event) => onCanvas(event) && tool.wheel?.(event));
  const onKey = (event: KeyboardEvent): boolean => {
    if (isMatch(event.target, "input, select, textarea, [contenteditable], .swv-confirm *")) return false;
    if (tool.key?.(event)) return true;
    if (event.key === "Escape") release();
    return event.key === "Escape";
  };
  eachWindow((source) => on("keydown", onKey, source), aborter.signal);
  return (releaseCurrent = release);
}
