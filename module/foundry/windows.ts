// On V14 an application can be detached into a browser window of its own, which has its own frames and its own events.

/** Runs work once, at the next frame of the main window or of the one that an element is in. A hidden window has no frames. */
export function nextFrame(element: Element, work: () => void): void {
  let isDone = false;
  const once = (): void => {
    if (isDone) return;
    isDone = true;
    work();
  };
  requestAnimationFrame(once);
  if (element.ownerDocument !== document) element.ownerDocument.defaultView?.requestAnimationFrame(once);
}

/** Calls back with the main window, and with each detached one that is open or opens before the signal aborts. */
export function eachWindow(use: (view: Window) => void, signal: AbortSignal): void {
  const detached = foundry.utils.getProperty(foundry.applications, "detached.windows") as
    Map<string, { window: Window }> | undefined;
  use(window);
  for (const { window: view } of detached?.values() ?? []) use(view);
  const hook = Hooks.on("openDetachedWindow", (_id, view) => use(view));
  signal.addEventListener("abort", () => Hooks.off("openDetachedWindow", hook));
}

/** `instanceof Element` is false for an element that another window made. */
export const isMatch = (target: EventTarget | null, selector: string): boolean =>
  target !== null && "matches" in target && (target as Element).matches(selector);
