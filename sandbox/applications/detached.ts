import { Hooks } from "../core/hooks";

/** V14's browser windows that hold detached applications, by id. */
export const detachedWindows = new Map<string, { window: Window }>();

/** Moves an application's element into a new browser window, which has its own frames and its own key events. */
export function detach(id: string, element: HTMLElement): void {
  const view = open("", id, "popup,width=520,height=720");
  if (!view) throw new Error("The browser has blocked the window.");
  const { head, body } = view.document;
  head.append(...[...document.querySelectorAll("style, link[rel=stylesheet]")].map((sheet) => sheet.cloneNode(true)));
  body.className = `${document.body.className} detached`;
  body.append(element);
  Object.assign(element.style, { left: 0, top: 0 });
  detachedWindows.set(id, { window: view });
  view.addEventListener("pagehide", () => detachedWindows.delete(id));
  Hooks.callAll("openDetachedWindow", id, view);
}
