import DOMPurify from "dompurify";
import { escapeHTML } from "./utils";

const TAGS = `header main section article aside nav footer div address h1 h2 h3 h4 h5 h6 hr br p blockquote summary
  details span code pre a label abbr cite mark q small time var kbd samp dfn sub sup strong em b i u s del ins ol ul li
  dl dd dt menu table thead tbody tfoot tr th td col colgroup caption form input select option optgroup button datalist
  fieldset legend meter progress textarea output figure figcaption img`;
const ATTRIBUTES = `class id title style draggable tabindex dir hidden inert role lang href name target rel disabled
  type value checked placeholder alt src width height list max min low high optimum readonly required size step open
  colspan rowspan scope span for selected label multiple rows cols start reversed datetime`;

/** What Foundry's server leaves of stored HTML: no svg, canvas, script or style element, and no handler. */
export function cleanHTML(markup: string): string {
  return DOMPurify.sanitize(markup, {
    ALLOWED_TAGS: TAGS.split(/\s+/),
    ALLOWED_ATTR: ATTRIBUTES.split(/\s+/),
    SANITIZE_DOM: false,
  });
}

/** Text that is already HTML. */
export class Markup {
  constructor(readonly text: string) {}

  toElement(): HTMLElement {
    return parseElement(this.text);
  }
}

function markupOf(value: unknown): string {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(markupOf).join("");
  return value === false || value === null || value === undefined ? "" : escapeHTML(value);
}

/** A template tag for the table's own page, which escapes whatever is not `Markup`. */
export function html(strings: TemplateStringsArray, ...values: unknown[]): Markup {
  return new Markup(String.raw({ raw: strings }, ...values.map(markupOf)));
}

export function parseElement(markup: string, origin = "The markup"): HTMLElement {
  const template = document.createElement("template");
  template.innerHTML = markup;
  const [element, ...others] = document.adoptNode(template.content).children;
  if (!(element instanceof HTMLElement) || others.length > 0) throw new Error(`${origin} must be one HTML element.`);
  element.remove();
  return element;
}

/** The nearest element around an event's target that matches. */
export function closest(event: Event, selector: string): HTMLElement | null {
  return event.target instanceof Element ? event.target.closest<HTMLElement>(selector) : null;
}

export function find(root: ParentNode, selector: string): HTMLElement {
  const element = root.querySelector<HTMLElement>(selector);
  if (!element) throw new Error(`Nothing matches ${selector}.`);
  return element;
}
