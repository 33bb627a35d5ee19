import { attempt } from "../foundry/errors";
import { modulePath } from "../foundry/id";
import { readInputs, type Inputs } from "./draw";
import { templatesLoaded } from "./templates";

export interface RenderOptions {
  force?: boolean;
  parts?: string[];
}

export interface TemplatePart {
  template: string;
  templates?: string[];
  /** Selectors of the elements whose scroll position survives a render. */
  scrollable?: string[];
}

/**
 * The members of `HandlebarsApplicationMixin(ApplicationV2)` that this module uses. They are declared by hand because
 * overriding a method of the community's types for the mixin takes the compiler half a minute, and then overflows it.
 */
export declare abstract class HandlebarsApplication extends EventTarget {
  static DEFAULT_OPTIONS: object;
  static PARTS: Record<string, TemplatePart>;
  constructor(options?: object);
  get element(): HTMLElement;
  get rendered(): boolean;
  get title(): string;
  /** Foundry itself still calls the older form, `render(false, options)`, when a document changes. */
  render(options?: RenderOptions | boolean, legacyOptions?: object): Promise<this>;
  close(options?: object): Promise<this>;
  maximize(): Promise<void>;
  bringToFront(): void;
  protected _prepareContext(options: object): Promise<object>;
  protected _preFirstRender(context: object, options: object): Promise<void>;
  protected _onFirstRender(context: object, options: object): Promise<void>;
  protected _onRender(context: object, options: object): Promise<void>;
  protected _replaceHTML(result: unknown, content: HTMLElement, options: object): void;
  protected _onChangeForm(config: object, event: Event): void;
  protected _onClose(options: object): void;
}

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;
const CoreApplication = HandlebarsApplicationMixin(ApplicationV2) as unknown as typeof HandlebarsApplication;

/** An entry for `PARTS`. `name` is a path under templates/, and the template must have exactly one root element. */
export const templatePart = (name: string, options?: Omit<TemplatePart, "template">): TemplatePart => ({
  template: modulePath(`templates/${name}.hbs`),
  ...options,
});

/** An ordinary Foundry window in the module's style: give it `PARTS`, `actions` and `_prepareContext`. */
export abstract class PlainWindow extends CoreApplication {
  static override DEFAULT_OPTIONS: object = { classes: ["swv", "swv-window"] };

  async open(): Promise<void> {
    await this.render({ force: true });
  }

  /** Skips Foundry's animation, during which the buttons would still work and a reopened window would be lost. */
  override close(options: object = {}): Promise<this> {
    return super.close({ ...options, animate: false });
  }

  /** Loads the module's partials, such as "swv/ui/field", so that no part has to list them. */
  protected override async _preFirstRender(context: object, options: object): Promise<void> {
    await Promise.all([super._preFirstRender(context, options), templatesLoaded()]);
  }
}

/** A window that is a form. It closes when `onSubmit` succeeds, and stays open with what was typed if that throws. */
export abstract class PlainForm extends PlainWindow {
  static override DEFAULT_OPTIONS: object = {
    tag: "form",
    form: { handler: PlainForm.#onSubmitForm, closeOnSubmit: false },
  };

  #isSubmitting = false;

  /** Called by Enter or by a `type="submit"` button. A Refusal is shown, and `false` keeps the form open. */
  protected abstract onSubmit(inputs: Inputs): unknown;

  /** A form that is open already is not rendered again, which would lose what has been typed into it. */
  override async open(): Promise<void> {
    if (!this.rendered) return super.open();
    await this.maximize();
    this.bringToFront();
  }

  static #onSubmitForm(this: PlainForm): Promise<void> {
    return this.submitWith((inputs) => this.onSubmit(inputs));
  }

  /** Submits the form to another handler, for a second button. A double click submits once. */
  protected async submitWith(handler: (inputs: Inputs) => unknown): Promise<void> {
    if (this.#isSubmitting) return;
    this.#isSubmitting = true;
    await attempt(async () => {
      if ((await handler(readInputs(this.element))) !== false) await this.close();
    });
    this.#isSubmitting = false;
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    this.element.querySelector<HTMLElement>("input, select, [type=submit]")?.focus();
  }
}
