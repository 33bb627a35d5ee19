import { queue } from "../core/activity";
import { Hooks } from "../core/hooks";
import { closest, find } from "../core/html";
import { i18n } from "../core/i18n";
import { asData, type Data } from "../core/objects";
import { notProvided } from "../core/strict";
import { isV14 } from "../switches";
import { detach, detachedWindows } from "./detached";
import { FormDataExtended } from "./forms";
import { bindFrame, fitOnScreen, type HeaderControl, makeFrame, renderControls } from "./frame";
import {
  type ApplicationOptions,
  BASE_OPTIONS,
  mergeOptions,
  type RenderOptions,
  type WindowPosition,
} from "./options";

interface TabGroup {
  tabs: { id: string; label?: string; cssClass?: string }[];
  initial?: string;
  labelPrefix?: string;
}

const STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };

/** The open applications, by id. */
export const instances = new Map<string, ApplicationV2>();
let [lastId, topmost] = [0, 100];

export class ApplicationV2 extends EventTarget {
  static RENDER_STATES = STATES;
  static TABS: Record<string, TabGroup> = {};
  static DEFAULT_OPTIONS: Data = BASE_OPTIONS;

  readonly options: ApplicationOptions;
  readonly position: WindowPosition;
  tabGroups: Record<string, string | undefined> = {};
  readonly #inTurn = queue();
  #state = STATES.NONE;
  #element: HTMLElement | undefined;

  constructor(options: Data = {}) {
    super();
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.position = { ...this.options.position };
  }

  static inheritanceChain(): (typeof ApplicationV2)[] {
    return this === ApplicationV2 ? [this] : [this, ...Object.getPrototypeOf(this).inheritanceChain()];
  }

  get #class(): typeof ApplicationV2 {
    return this.constructor as typeof ApplicationV2;
  }

  get id(): string {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }

  get title(): string {
    return i18n.localize(this.options.window.title);
  }

  /** Undefined until the first render and after closing, as in Foundry, whatever the type says. */
  get element(): HTMLElement {
    return this.#element as HTMLElement;
  }

  get form(): HTMLFormElement | null {
    const form = this.options.tag === "form" ? this.#element : this.window.content;
    return form instanceof HTMLFormElement ? form : null;
  }

  get classList(): DOMTokenList | undefined {
    return this.#element?.classList;
  }

  get state(): number {
    return this.#state;
  }

  /** False while it renders again, as in Foundry. */
  get rendered(): boolean {
    return this.#state === STATES.RENDERED;
  }

  get hasFrame(): boolean {
    return this.options.window.frame;
  }

  get minimized(): boolean {
    return this.#element?.classList.contains("minimized") ?? false;
  }

  get window(): Record<"header" | "title" | "close" | "content", HTMLElement | undefined> {
    const part = (selector: string): HTMLElement | undefined => this.#element?.querySelector(selector) ?? undefined;
    const [header, title] = [part(".window-header"), part(".window-title")];
    return { header, title, close: part("[data-action=close]"), content: part(".window-content") };
  }

  render(options: boolean | RenderOptions = {}, more: RenderOptions = {}): Promise<this> {
    return this.#inTurn(() =>
      this.#render(typeof options === "boolean" ? { ...more, force: options } : { ...options }),
    );
  }

  async #render(options: RenderOptions): Promise<this> {
    options.isFirstRender = this.#state <= STATES.NONE;
    if ((options.isFirstRender && !options.force) || this._canRender(options) === false) return this;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    if (options.isFirstRender) await this._preFirstRender(context, options);
    await this._preRender(context, options);
    this.#state = STATES.RENDERING;
    try {
      if (options.isFirstRender) {
        this.#element = await this._renderFrame(options);
        this._attachFrameListeners();
        instances.set(this.id, this);
      }
      this._replaceHTML(await this._renderHTML(context, options), this.window.content ?? this.element, options);
    } catch (error) {
      this.#element?.remove();
      [this.#state, this.#element] = [STATES.ERROR, undefined];
      throw new Error(`Failed to render Application "${this.id}": ${error}`, { cause: error });
    }
    if (options.isFirstRender) this._insertElement(this.element);
    // The title is read once; after that it changes only when a render asks for it.
    const { title } = asData(options.window);
    if (typeof title === "string") this.window.title?.replaceChildren(title);
    this.#state = STATES.RENDERED;
    if (options.position) this.setPosition(options.position);
    if (options.force && this.hasFrame) void this.maximize().then(() => this.bringToFront());
    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#announce("render", this.element, context, options);
    await this._postRender(context, options);
    return this;
  }

  close(options: Data = {}): Promise<this> {
    return this.#inTurn(async () => {
      if (!this.#element) return this;
      await this._preClose(options);
      this.#element.remove();
      detachedWindows.get(this.id)?.window.close();
      [this.#state, this.#element] = [STATES.CLOSED, undefined];
      instances.delete(this.id);
      this._onClose(options);
      this.#announce("close");
      return this;
    });
  }

  #announce(event: string, ...args: unknown[]): void {
    this.dispatchEvent(new Event(event));
    this.#callHooks(event, ...args);
  }

  #callHooks(prefix: string, ...args: unknown[]): void {
    for (const { name } of this.#class.inheritanceChain()) Hooks.callAll(`${prefix}${name}`, this, ...args);
  }

  setPosition(wanted: WindowPosition = {}): WindowPosition {
    if (!this.options.window.positioned) return this.position;
    fitOnScreen(this.element, Object.assign(this.position, wanted));
    this._onPosition(this.position);
    return this.position;
  }

  detachWindow(): void {
    if (!isV14) notProvided("ApplicationV2#detachWindow on V13");
    detach(this.id, this.element);
  }

  bringToFront(): void {
    this.#element?.style.setProperty("z-index", String((this.position.zIndex = ++topmost)));
  }

  async minimize(): Promise<void> {
    this.#element?.classList.add("minimized");
  }

  async maximize(): Promise<void> {
    this.#element?.classList.remove("minimized");
  }

  changeTab(tab: string, group: string): void {
    find(this.element, `.tabs [data-group="${group}"][data-tab="${tab}"]`);
    for (const element of this.element.querySelectorAll<HTMLElement>(`[data-group="${group}"][data-tab]`)) {
      element.classList.toggle("active", element.dataset.tab === tab);
    }
    this.tabGroups[group] = tab;
  }

  async submit(): Promise<void> {
    const { form } = this;
    if (form) await this.options.form.handler?.call(this, new Event("submit"), form, new FormDataExtended(form));
  }

  protected _initializeApplicationOptions(given: Data): ApplicationOptions {
    const chain = this.#class.inheritanceChain().filter((Class) => Object.hasOwn(Class, "DEFAULT_OPTIONS"));
    const layers = [...chain.reverse().map((Class) => Class.DEFAULT_OPTIONS), given];
    return layers.reduce(mergeOptions, { uniqueId: String(++lastId) }) as ApplicationOptions;
  }

  protected _canRender(_options: RenderOptions): boolean | undefined {
    return undefined;
  }

  protected _configureRenderOptions(options: RenderOptions): void {
    if (!options.isFirstRender) return;
    options.position = { ...this.position, ...options.position };
    options.window = { title: this.title, ...asData(options.window) };
  }

  protected async _prepareContext(_options: RenderOptions): Promise<Data> {
    const [group, ...others] = Object.keys(this.#class.TABS);
    return group && others.length === 0 ? { tabs: this._prepareTabs(group) } : {};
  }

  protected _getTabsConfig(group: string): TabGroup | null {
    return this.#class.TABS[group] ?? null;
  }

  protected _prepareTabs(group: string): Data {
    const { tabs = [], initial, labelPrefix } = this._getTabsConfig(group) ?? {};
    const current = (this.tabGroups[group] ??= initial);
    const prepare = (tab: TabGroup["tabs"][number]): [string, Data] => {
      const active = tab.id === current;
      const cssClass = [tab.cssClass, active && "active"].filter(Boolean).join(" ");
      return [tab.id, { label: labelPrefix && `${labelPrefix}.${tab.id}`, ...tab, group, active, cssClass }];
    };
    return Object.fromEntries(tabs.map(prepare));
  }

  protected _getHeaderControls(): HeaderControl[] {
    return [...this.options.window.controls];
  }

  protected async _renderFrame(_options: RenderOptions): Promise<HTMLElement> {
    const frame = makeFrame(this.id, this.options);
    if (!this.hasFrame) return frame;
    const controls = this._getHeaderControls();
    this.#callHooks("getHeaderControls", controls);
    renderControls(this, frame, controls);
    return frame;
  }

  protected _attachFrameListeners(): void {
    const { element, form } = this;
    if (this.hasFrame) bindFrame(this);
    for (const type of ["click", "auxclick"] as const)
      element.addEventListener(type, (event) => void this.#onClick(event));
    form?.addEventListener("submit", (event) => void this._onSubmitForm(this.options.form, event));
    form?.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
  }

  #onClick(event: PointerEvent): unknown {
    const target = closest(event, "[data-action]");
    if (!target) return undefined;
    const { action = "", tab = "", group = "" } = target.dataset;
    if (action === "close") return this.close();
    if (action === "tab") return this.changeTab(tab, group);
    const found = this.options.actions[action];
    if (!found) return this._onClickAction(event, target);
    const { handler, buttons } = typeof found === "function" ? { handler: found, buttons: [0] } : found;
    return buttons.includes(event.button) && handler.call(this, event, target);
  }

  protected async _onSubmitForm(config: ApplicationOptions["form"], event: Event): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget;
    if (form instanceof HTMLFormElement) await config.handler?.call(this, event, form, new FormDataExtended(form));
    if (config.closeOnSubmit) await this.close({ submitted: true });
  }

  protected _onChangeForm(config: ApplicationOptions["form"], event: Event): void {
    if (config.submitOnChange) void this._onSubmitForm(config, event);
  }

  /** Takes the place of an element with the same id, if there is one. */
  protected _insertElement(element: HTMLElement): void {
    const existing = document.getElementById(element.id);
    if (existing) existing.replaceWith(element);
    else document.body.append(element);
  }

  protected async _renderHTML(_context: Data, _options: RenderOptions): Promise<unknown> {
    throw new Error(`${this.constructor.name} must implement _renderHTML.`);
  }

  protected _replaceHTML(_result: unknown, _content: HTMLElement, _options: RenderOptions): void {
    throw new Error(`${this.constructor.name} must implement _replaceHTML.`);
  }

  protected async _preFirstRender(_context: Data, _options: RenderOptions): Promise<void> {}
  protected async _preRender(_context: Data, _options: RenderOptions): Promise<void> {}
  protected async _onFirstRender(_context: Data, _options: RenderOptions): Promise<void> {}
  protected async _onRender(_context: Data, _options: RenderOptions): Promise<void> {}
  protected async _postRender(_context: Data, _options: RenderOptions): Promise<void> {}
  protected async _preClose(_options: Data): Promise<void> {}
  protected _onClose(_options: Data): void {}
  protected _onPosition(_position: WindowPosition): void {}
  protected _onClickAction(_event: PointerEvent, _target: HTMLElement): void {}
}
