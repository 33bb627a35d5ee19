// Stands in for a Playwright browser context and its pages, so that `Table` and `Tab` drive a world in Node too.
import { EventEmitter } from "node:events";
import { JSDOM } from "jsdom";
import type { BrowserContextOptions } from "playwright-core";
import { Clock } from "./clock";
import { Input } from "./input";
import { Locator } from "./locator";
import { Server } from "./server";
import { TabWindow } from "./window";

/** The tabs' origin is only a name: nothing is sent to it. */
export const ORIGIN = "http://table.invalid";

export class NodeBrowser {
  readonly clock = new Clock();
  readonly server = new Server();
  readonly localStorage = new JSDOM("", { url: ORIGIN }).window.localStorage;
  readonly #pages: NodePage[] = [];
  readonly #onRejection = (error: unknown): void => this.#pages[0].report(error);

  constructor(
    readonly buildFolder: string,
    readonly options: BrowserContextOptions,
  ) {
    process.on("unhandledRejection", this.#onRejection);
  }

  pages(): NodePage[] {
    return this.#pages.filter((page) => !page.isClosed());
  }

  async newPage(): Promise<NodePage> {
    this.#pages.push(new NodePage(this));
    return this.#pages.at(-1)!;
  }

  async close(): Promise<void> {
    for (const page of this.pages()) await page.close();
    process.off("unhandledRejection", this.#onRejection);
  }
}

export class NodePage {
  readonly keyboard = new Input(this);
  readonly mouse = this.keyboard.mouse;
  readonly #events = new EventEmitter();
  readonly #root = new Locator(this, "page", () => [this.document.documentElement]);
  readonly on = this.#events.on.bind(this.#events);
  readonly locator = this.#root.locator.bind(this.#root);
  readonly getByRole = this.#root.getByRole.bind(this.#root);
  readonly getByLabel = this.#root.getByLabel.bind(this.#root);
  readonly getByText = this.#root.getByText.bind(this.#root);
  #window: TabWindow | undefined;

  constructor(readonly browser: NodeBrowser) {}

  get window(): TabWindow {
    if (!this.#window) throw new Error("The tab is closed.");
    return this.#window;
  }

  get document(): Document {
    return this.window.dom.document;
  }

  report(error: unknown): void {
    this.#events.emit("pageerror", { stack: Object(error).stack, message: String(error) });
  }

  async goto(url: string): Promise<void> {
    this.#window?.close();
    this.#window = new TabWindow(this.browser, url, (error) => this.report(error));
  }

  reload(): Promise<void> {
    return this.goto(this.window.dom.location.href);
  }

  async close(): Promise<void> {
    this.#window?.close();
    this.#window = undefined;
  }

  workers(): unknown[] {
    return [...this.window.workers];
  }

  isClosed(): boolean {
    return !this.#window;
  }

  async waitForSelector(selector: string): Promise<Locator> {
    await this.locator(selector).waitFor();
    return this.locator(selector);
  }

  /** As in Playwright, the function goes as text, so it sees the tab's globals and nothing of the test's. */
  async evaluate(code: unknown, given?: unknown): Promise<unknown> {
    return copyOut(await this.#call(code, this.window.clone(given)));
  }

  async evaluateHandle(code: unknown, given?: unknown) {
    const value = await this.#call(code, this.window.clone(given));
    return { evaluate: async (more: unknown) => copyOut(await this.#call(more, value)) };
  }

  #call(code: unknown, given: unknown): Promise<unknown> {
    const made = this.window.run(`(${code})`);
    return this.browser.clock.until(Promise.resolve(typeof made === "function" ? made(given) : made)).catch((error) => {
      throw new Error(error?.message ?? error, { cause: error });
    });
  }
}

/** A copy that the tab cannot change afterwards. Of a document, it keeps the enumerable properties. */
function copyOut(value: unknown, copies = new Map<object, object>()): unknown {
  if (typeof value === "function") return undefined;
  if (typeof value !== "object" || value === null) return value;
  if (!copies.has(value)) {
    const copy = Array.isArray(value) ? [] : {};
    copies.set(value, copy);
    for (const [key, part] of Object.entries(value)) copy[key] = copyOut(part, copies);
  }
  return copies.get(value);
}
