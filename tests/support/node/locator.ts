// The part of Playwright's Locator that tests of logic use, over jsdom. It is as strict: one match, or an error.
import type { NodePage } from "./browser";
import { innerText, isVisible } from "./dom";
import { announce, type } from "./input";

type Text = string | RegExp;
type ClickOptions = { button?: "left" | "right"; force?: boolean };

const PATIENCE_MS = 20_000;
const ROLES = {
  button: "button:not([role]), [role=button]",
  heading: "h1, h2, h3, h4, h5, h6",
  textbox: "input[type=text], input:not([type]), textarea",
  progressbar: "progress, [role=progressbar]",
};

function fits(text: string | null, wanted: Text, exact = false): boolean {
  const plain = (text ?? "").replace(/\s+/g, " ").trim();
  if (wanted instanceof RegExp) return wanted.test(plain);
  return exact ? plain === wanted : plain.toLowerCase().includes(wanted.toLowerCase());
}

function labelsOf(element: Element): string[] {
  const own = element.getAttribute("aria-label");
  return own ? [own] : [...((element as HTMLInputElement).labels ?? [])].map(innerText);
}

const nameOf = (element: Element): string => labelsOf(element).join(" ") || innerText(element);

const isDisabled = (element: Element): boolean => element.matches(":disabled, [aria-disabled=true]");

export class Locator {
  constructor(
    private readonly page: NodePage,
    private readonly description: string,
    private readonly find: () => Element[],
  ) {}

  locator(selector: string, { hasText }: { hasText?: Text } = {}): Locator {
    const [css, visible] = selector.split(/(:visible)$/);
    const within = (all: Element[]) => [...new Set(all.flatMap((each) => [...each.querySelectorAll(css)]))];
    return this.#then(selector, within).filter({ hasText, visible: Boolean(visible) });
  }

  filter({ hasText, visible }: { hasText?: Text; visible?: boolean }): Locator {
    const shown = visible ? this.#where("visible", isVisible) : this;
    return hasText ? shown.#where(hasText, ({ textContent }) => fits(textContent, hasText)) : shown;
  }

  getByRole(role: string, { name, exact }: { name?: Text; exact?: boolean } = {}): Locator {
    const all = this.locator(ROLES[role] ?? `[role=${role}]`);
    return (name ? all.#where(name, (each) => fits(nameOf(each), name, exact)) : all).filter({ visible: true });
  }

  getByLabel(label: Text, { exact = false } = {}): Locator {
    const fields = this.locator("input, select, textarea, [aria-label]");
    return fields.#where(label, (each) => labelsOf(each).some((text) => fits(text, label, exact)));
  }

  getByText(text: Text, { exact = false } = {}): Locator {
    const has = (element: Element): boolean => fits(element.textContent, text, exact);
    return this.locator("*").#where(text, (each) => has(each) && ![...each.children].some(has));
  }

  nth = (index: number): Locator => this.#then(`#${index}`, (all) => all.slice(index, index + 1 || undefined));
  first = (): Locator => this.nth(0);
  last = (): Locator => this.nth(-1);

  count = async (): Promise<number> => this.find().length;
  allInnerTexts = async (): Promise<string[]> => this.find().map(innerText);
  allTextContents = async () => this.find().map(({ textContent }) => textContent);
  innerText = async (): Promise<string> => innerText(await this.#one());
  innerHTML = async (): Promise<string> => (await this.#one()).innerHTML;
  textContent = async () => (await this.#one()).textContent;
  inputValue = async (): Promise<string> => (await this.#one()).value;
  getAttribute = async (name: string) => (await this.#one()).getAttribute(name);
  waitFor = async (): Promise<void> => void (await this.#one(isVisible));
  blur = async (): Promise<void> => (await this.#one()).blur();
  fill = async (text: string): Promise<void> => type(await this.#usable(), text);
  isDisabled = async (): Promise<boolean> => isDisabled(await this.#one());
  click = (options: ClickOptions = {}): Promise<void> => this.#click(1, options);
  dblclick = (): Promise<void> => this.#click(2);

  async check(): Promise<void> {
    if (!(await this.#one()).checked) await this.click();
    if (!(await this.#one()).checked) throw new Error(`${this.description} cannot be ticked.`);
  }

  async selectOption(wanted: string | { label: string }): Promise<void> {
    const select = (await this.#usable()) as unknown as HTMLSelectElement;
    const label = typeof wanted === "string" ? wanted : wanted.label;
    const option = [...select.options].find(({ value, text }) => value === wanted || text === label);
    if (!option) throw new Error(`${this.description} has no option ${label}.`);
    option.selected = true;
    announce(select, "input");
    announce(select, "change");
  }

  async setInputFiles({ name, buffer }: { name: string; buffer: Buffer }): Promise<void> {
    const input = await this.#one();
    const files = [{ name, size: buffer.length, text: async () => buffer.toString() }];
    Object.defineProperty(input, "files", { value: files, configurable: true });
    announce(input, "change");
  }

  async dragTo(target: Locator): Promise<void> {
    const [from, to, data] = [await this.#usable(), await target.#usable(), new Map<string, string>()];
    const dataTransfer = { setData: data.set.bind(data), getData: (kind: string) => data.get(kind) ?? "" };
    for (const [element, name] of [
      [from, "dragstart"],
      [to, "dragover"],
      [to, "drop"],
      [from, "dragend"],
    ] as const) {
      const event = new this.page.window.dom.MouseEvent(name, { bubbles: true, cancelable: true });
      element.dispatchEvent(Object.assign(event, { dataTransfer }));
    }
  }

  async #click(times: number, { button, force }: ClickOptions = {}): Promise<void> {
    const element = await (force ? this.#one() : this.#usable());
    element.focus();
    const isRight = button === "right";
    const events = ["pointerdown", "pointerup", isRight ? "auxclick" : "click"];
    for (let detail = 1; detail <= times; detail++) {
      for (const name of events) this.page.keyboard.point(element, name, { detail, button: isRight ? 2 : 0 });
      if (detail < times) await this.page.browser.clock.pass(1);
    }
  }

  #then(step: Text, change: (found: Element[]) => Element[]): Locator {
    return new Locator(this.page, `${this.description} › ${step}`, () => change(this.find()));
  }

  #where(step: Text, test: (element: Element) => boolean): Locator {
    return this.#then(step, (all) => all.filter(test));
  }

  #usable(): Promise<HTMLInputElement> {
    return this.#one((element) => isVisible(element) && !isDisabled(element));
  }

  /** Lets the table's time go by until there is a match that is ready. */
  async #one(isReady: (element: Element) => boolean = () => true): Promise<HTMLInputElement> {
    for (let waited = 0; waited < PATIENCE_MS; waited += 100) {
      const found = this.find();
      if (found.length > 1) throw new Error(`${this.description} matches ${found.length} elements.`);
      if (found[0] && isReady(found[0])) return found[0] as HTMLInputElement;
      await this.page.browser.clock.pass(100);
    }
    throw new Error(`${this.description} is missing, hidden or disabled.`);
  }
}
