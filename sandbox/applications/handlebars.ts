import Handlebars from "handlebars/dist/cjs/handlebars.js";
import { find, type Markup, parseElement } from "../core/html";
import { i18n } from "../core/i18n";
import { type Data, deepClone, isEmpty } from "../core/objects";
import { fetchText } from "../core/utils";
import type { ApplicationV2 } from "./application";
import { FormDataExtended, formGroup, formInput, selectOptions } from "./forms";
import type { RenderOptions } from "./options";

export { Handlebars };

interface Part {
  template: string;
  templates?: string[];
  scrollable?: string[];
  classes?: string[];
  id?: string;
  root?: boolean;
  forms?: Record<string, { handler(...args: unknown[]): unknown }>;
}

type Hash = { hash: Data };

const safe = (markup: Markup): Handlebars.SafeString => new Handlebars.SafeString(markup.text);
const operands = (args: unknown[]): unknown[] => args.slice(0, -1);

Handlebars.registerHelper({
  localize: (key: unknown, { hash }: Hash) => (isEmpty(hash) ? i18n.localize(`${key}`) : i18n.format(`${key}`, hash)),
  checked: (value: unknown) => (value ? "checked" : ""),
  disabled: (value: unknown) => (value ? "disabled" : ""),
  // Foundry's concat escapes nothing.
  concat: (...args: unknown[]) => new Handlebars.SafeString(operands(args).join("")),
  ifThen: (test: unknown, yes: unknown, no: unknown) => (test ? yes : no),
  object: ({ hash }: Hash) => hash,
  numberFormat: (value: unknown, { hash }: Hash) =>
    `${hash.sign && Number(value) >= 0 ? "+" : ""}${Number(value).toFixed(Number(hash.decimals ?? 0))}`,
  selectOptions: (choices: unknown, { hash }: Hash) => safe(selectOptions(choices, hash)),
  formInput: (field: unknown, { hash }: Hash) => safe(formInput(field, hash)),
  formGroup: (field: unknown, { hash }: Hash) => safe(formGroup(field, hash)),
  eq: (a: unknown, b: unknown) => a === b,
  ne: (a: unknown, b: unknown) => a !== b,
  lt: (a: number, b: number) => a < b,
  gt: (a: number, b: number) => a > b,
  gte: (a: number, b: number) => a >= b,
  not: (value: unknown) => !value,
  and: (...args: unknown[]) => operands(args).every(Boolean),
  or: (...args: unknown[]) => operands(args).some(Boolean),
});

/** Fetches a template once, and keeps it as a partial under its id, or else under its path. */
export async function getTemplate(path: string, id?: string): Promise<Handlebars.TemplateDelegate> {
  const known = Handlebars.partials[id ?? path];
  if (typeof known === "function") return known;
  const template = Handlebars.compile(await fetchText(path), { preventIndent: true });
  Handlebars.registerPartial(id ?? path, template);
  return template;
}

export function loadTemplates(paths: string[] | Record<string, string>): Promise<Handlebars.TemplateDelegate[]> {
  const named = !Array.isArray(paths);
  return Promise.all(Object.entries(paths).map(([id, path]) => getTemplate(path, named ? id : undefined)));
}

export async function renderTemplate(path: string, data: unknown = {}): Promise<string> {
  return (await getTemplate(path))(data, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
}

/** Swaps a part for its new rendering, keeping the focus and the scrolling. Anything half typed is lost. */
function swap(old: HTMLElement, fresh: HTMLElement, part: Part, replace: () => void): void {
  const focused = old.querySelector(":focus");
  const name = focused?.getAttribute("name");
  const selector = focused?.id ? `#${CSS.escape(focused.id)}` : name && `[name="${CSS.escape(name)}"]`;
  const within = (root: HTMLElement, inner: string): Element | null => (inner ? root.querySelector(inner) : root);
  const scrolled = (part.scrollable ?? []).map((inner) => ({ inner, top: within(old, inner)?.scrollTop }));
  replace();
  if (selector) fresh.querySelector<HTMLElement>(selector)?.focus();
  for (const { inner, top } of scrolled) within(fresh, inner)?.scrollTo({ top });
}

export function HandlebarsApplicationMixin(Base: typeof ApplicationV2): typeof ApplicationV2 {
  return class HandlebarsApplication extends Base {
    static PARTS: Record<string, Part> = {};
    #descriptors: Record<string, Part> = {};
    readonly parts: Record<string, HTMLElement> = {};

    protected _configureRenderParts(_options: RenderOptions): Record<string, Part> {
      return deepClone((this.constructor as typeof HandlebarsApplication).PARTS);
    }

    protected override _configureRenderOptions(options: RenderOptions): void {
      super._configureRenderOptions(options);
      this.#descriptors = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#descriptors);
    }

    protected async _preparePartContext(partId: string, context: Data, _options: RenderOptions): Promise<Data> {
      return Object.assign(context, { partId: `${this.id}-${partId}` });
    }

    protected _attachPartListeners(partId: string, element: HTMLElement, _options: RenderOptions): void {
      for (const [selector, { handler }] of Object.entries(this.#part(partId).forms ?? {})) {
        const form = element.matches(selector) ? element : find(element, selector);
        form.addEventListener("submit", (event) => {
          event.preventDefault();
          if (form instanceof HTMLFormElement) handler.call(this, event, form, new FormDataExtended(form));
        });
      }
    }

    protected override async _renderHTML(context: Data, options: RenderOptions): Promise<[string, HTMLElement][]> {
      const rendered: [string, HTMLElement][] = [];
      for (const partId of options.parts ?? []) {
        const { template, templates = [], classes = [], id, root } = this.#part(partId);
        await loadTemplates(templates);
        const markup = await renderTemplate(template, await this._preparePartContext(partId, context, options));
        const element = parseElement(root ? `<div>${markup}</div>` : markup, `The template part "${partId}"`);
        element.dataset.applicationPart = partId;
        element.classList.add(...classes);
        if (id) element.id = `${this.id}-${id}`;
        rendered.push([partId, element]);
      }
      return rendered;
    }

    protected override _replaceHTML(
      parts: [string, HTMLElement][],
      content: HTMLElement,
      options: RenderOptions,
    ): void {
      for (const [partId, element] of parts) {
        const part = this.#part(partId);
        const old = content.querySelector<HTMLElement>(`[data-application-part="${partId}"]`);
        if (part.root) swap(content, content, part, () => content.replaceChildren(...element.childNodes));
        else if (old) swap(old, element, part, () => old.replaceWith(element));
        else content.append(element);
        this._attachPartListeners(partId, (this.parts[partId] = part.root ? content : element), options);
      }
    }

    #part(partId: string): Part {
      const part = this.#descriptors[partId];
      if (!part) throw new Error(`${this.constructor.name} has no part "${partId}".`);
      return part;
    }
  };
}
