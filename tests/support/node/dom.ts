// What the module and the practice table use of a browser's DOM, and jsdom lacks. Nothing is laid out or painted.
import type { DOMWindow } from "jsdom";

const nothing = (): void => {};

/** Enough for PIXI to measure text, so that the map's objects exist and can be read. */
class CanvasRenderingContext2D {
  measureText(text: string) {
    return { width: text.length * 8, actualBoundingBoxLeft: 0, actualBoundingBoxRight: text.length * 8 };
  }

  getImageData() {
    return { data: [] };
  }
}
// Any other method paints, or makes something to paint with, such as a gradient.
const painter: object = new Proxy({}, { get: () => () => painter });
Object.setPrototypeOf(CanvasRenderingContext2D.prototype, painter);

export function completeDom(window: DOMWindow, { viewport, reducedMotion }): void {
  const { document, Element, HTMLElement, HTMLCanvasElement, HTMLDialogElement, HTMLImageElement } = window;
  for (const name of ["scrollIntoView", "scrollTo", "setPointerCapture", "showPopover", "hidePopover"]) {
    Element.prototype[name] = nothing;
  }
  HTMLElement.prototype.checkVisibility = function () {
    return isVisible(this);
  };
  HTMLDialogElement.prototype.show = HTMLDialogElement.prototype.showModal = function () {
    this.open = true;
  };
  HTMLImageElement.prototype.decode = async () => {};
  // Parsing the address of a map, which holds its whole picture, would take a tenth of a second.
  Object.defineProperty(HTMLImageElement.prototype, "src", { value: "", writable: true });
  HTMLCanvasElement.prototype.getContext = (kind) => (kind === "2d" ? new CanvasRenderingContext2D() : null);
  Object.defineProperties(HTMLCanvasElement.prototype, {
    clientWidth: { value: viewport.width },
    clientHeight: { value: viewport.height },
  });
  // Styles are not fetched, but the table waits to hear that they have been.
  Object.defineProperty(window.HTMLStyleElement.prototype, "onload", { set: (loaded) => loaded() });
  Object.defineProperty(document, "hidden", { value: false });
  Object.assign(document, { fonts: { load: nothing }, elementFromPoint: () => document.getElementById("board") });
  Object.assign(window, {
    CanvasRenderingContext2D,
    Path2D: CanvasRenderingContext2D,
    PointerEvent: window.MouseEvent,
    innerWidth: viewport.width,
    innerHeight: viewport.height,
    CSS: { escape: (text: string) => text.replace(/[^\w-]/gu, "\\$&") },
    matchMedia: (query: string) => ({ matches: reducedMotion === "reduce" && query.includes("reduced-motion") }),
  });
}

/** Whether this element hides itself. With no styles, only the markup can say. */
function isFolded(element: Element): boolean {
  const parent = element.parentElement;
  const inClosedDetails = parent?.localName === "details" && !parent.hasAttribute("open");
  return element.hasAttribute("hidden") || (inClosedDetails && element.localName !== "summary");
}

export const isVisible = (element: Element | null): boolean =>
  !element || (!isFolded(element) && isVisible(element.parentElement));

const BLOCKS = /^(p|div|li|ul|ol|h\d|tr|td|th|dt|dd|br|header|footer|section|details|summary|legend|label|option)$/;

/** The text that is not folded away, with a line for each block. */
export function innerText(element: Element): string {
  function read(node: Node): string {
    if (node.nodeType === node.TEXT_NODE) return node.textContent!.replace(/[ \t\n]+/g, " ");
    if (node.nodeType !== node.ELEMENT_NODE || (node !== element && isFolded(node as Element))) return "";
    const text = [...node.childNodes].map(read).join("");
    return BLOCKS.test((node as Element).localName) ? `\n${text}\n` : text;
  }
  return read(element)
    .replace(/ *\n[ \n]*/g, "\n")
    .replace(/ +/g, " ")
    .trim();
}
