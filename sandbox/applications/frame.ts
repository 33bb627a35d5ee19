import { closest, find, html } from "../core/html";
import { i18n } from "../core/i18n";
import { clamp } from "../core/utils";
import type { ApplicationV2 } from "./application";
import type { ApplicationOptions, WindowPosition } from "./options";

export interface HeaderControl {
  icon: string;
  label: string;
  action?: string;
  visible?: boolean | (() => boolean);
  onClick?(event: Event): unknown;
}

export function makeFrame(id: string, { tag, classes, window }: ApplicationOptions): HTMLElement {
  const frame = Object.assign(document.createElement(tag), { id });
  frame.classList.add(...(window.frame ? ["application"] : []), ...classes);
  if (!window.frame) return frame;
  frame.innerHTML = html`<header class="window-header">
      ${window.icon && html`<i class="window-icon fa-fw ${window.icon}" aria-hidden="true"></i>`}
      <h1 class="window-title"></h1>
      <button
        type="button"
        class="header-control icon fa-solid fa-ellipsis-vertical"
        data-action="toggleControls"
        aria-label="More"
      ></button>
      <button
        type="button"
        class="header-control icon fa-solid fa-xmark"
        data-action="close"
        aria-label="Close Window"
      ></button>
    </header>
    <menu class="controls-dropdown" hidden></menu>
    ${window.resizable && html`<div class="window-resize-handle"></div>`}`.text;
  frame
    .appendChild(document.createElement(window.contentTag))
    .classList.add("window-content", ...window.contentClasses);
  return frame;
}

export function renderControls(app: ApplicationV2, frame: HTMLElement, controls: HeaderControl[]): void {
  const [menu, toggle] = [find(frame, ".controls-dropdown"), find(frame, "[data-action=toggleControls]")];
  for (const { icon, label, action, visible = true, onClick } of controls) {
    if (!(typeof visible === "function" ? visible.call(app) : visible)) continue;
    const item = html`<li class="header-control" data-action="${action}">
      <button type="button" class="control">
        <i class="fa-fw ${icon}" aria-hidden="true"></i>${i18n.localize(label)}
      </button>
    </li>`.toElement();
    if (onClick) item.addEventListener("click", onClick);
    menu.append(item);
  }
  toggle.hidden = menu.children.length === 0;
  for (const element of [toggle, menu]) element.addEventListener("click", () => (menu.hidden = !menu.hidden));
}

/** Sizes and places a window, centring it where it has no place yet, and records where it went. */
export function fitOnScreen(element: HTMLElement, position: WindowPosition): void {
  const pixels = (size?: number | "auto"): string => (typeof size === "number" ? `${size}px` : "");
  Object.assign(element.style, { width: pixels(position.width), height: pixels(position.height) });
  const [spareX, spareY] = [innerWidth - element.offsetWidth, innerHeight - element.offsetHeight];
  position.left = clamp(position.left ?? spareX / 2, 0, Math.max(spareX, 0));
  position.top = clamp(position.top ?? spareY / 2, 0, Math.max(spareY, 0));
  Object.assign(element.style, { left: pixels(position.left), top: pixels(position.top) });
}

/** Lets the window be raised, moved, resized and minimised. */
export function bindFrame(app: ApplicationV2): void {
  const { element } = app;
  const onDrag = (selector: string, to: (box: DOMRect, dx: number, dy: number) => WindowPosition): void => {
    const handle = element.querySelector<HTMLElement>(selector);
    handle?.addEventListener("pointerdown", (down) => {
      if (closest(down, "button")) return;
      const box = element.getBoundingClientRect();
      handle.setPointerCapture(down.pointerId);
      handle.onpointermove = ({ x, y }) => app.setPosition(to(box, x - down.x, y - down.y));
      handle.addEventListener("lostpointercapture", () => (handle.onpointermove = null), { once: true });
    });
  };
  onDrag(".window-header", ({ left, top }, dx, dy) => ({ left: left + dx, top: top + dy }));
  onDrag(".window-resize-handle", ({ width, height }, dx, dy) => ({ width: width + dx, height: height + dy }));
  element.addEventListener("pointerdown", () => app.bringToFront(), { capture: true });
  app.window.header?.addEventListener("dblclick", () => void (app.minimized ? app.maximize() : app.minimize()));
}
