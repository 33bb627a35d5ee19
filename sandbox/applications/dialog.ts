import { cleanHTML, find, html, Markup } from "../core/html";
import { i18n } from "../core/i18n";
import { asData, asList, type Data, mergeObject } from "../core/objects";
import { ApplicationV2 } from "./application";
import { FormDataExtended } from "./forms";

interface DialogButton {
  action: string;
  label: string;
  icon?: string;
  class?: string;
  type?: string;
  default?: boolean;
  disabled?: boolean;
  callback?(event: Event, button: HTMLButtonElement, dialog: DialogV2): unknown;
}

interface DialogConfig extends Data {
  rejectClose?: boolean;
  render?(event: Event, dialog: DialogV2): unknown;
  close?(event: Event, dialog: DialogV2): unknown;
  submit?(result: unknown, dialog: DialogV2): unknown;
}

export class DialogV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Data = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    form: { closeOnSubmit: true },
  };

  /** Resolves to the pressed button's result, or to null if the dialog is dismissed. */
  static wait({ rejectClose = false, render, close, submit, ...config }: DialogConfig = {}): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const answered = async (result: unknown): Promise<void> => {
        await submit?.(result, dialog);
        resolve(result);
      };
      const dialog: DialogV2 = new this({ ...config, submit: answered });
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      dialog.addEventListener("close", (event) =>
        rejectClose ? reject(new Error("The dialog was dismissed.")) : resolve(close?.(event, dialog) ?? null),
      );
      dialog.render({ force: true }).catch(reject);
    });
  }

  static confirm({ yes, no, buttons, ...config }: DialogConfig = {}): Promise<unknown> {
    const all = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...asData(yes) },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", default: true, callback: () => false, ...asData(no) },
    ];
    return this.wait(mergeObject({ position: { width: 400 }, buttons: [...all, ...asList(buttons)] }, config));
  }

  static prompt({ ok, buttons, ...config }: DialogConfig = {}): Promise<unknown> {
    const confirm = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...asData(ok) };
    return this.wait(mergeObject({ position: { width: 400 }, buttons: [confirm, ...asList(buttons)] }, config));
  }

  static input({ ok, ...config }: DialogConfig = {}): Promise<unknown> {
    const callback = (_: Event, { form }: HTMLButtonElement): unknown => form && new FormDataExtended(form).object;
    return this.prompt({ ...config, ok: { callback, ...asData(ok) } });
  }

  get #buttons(): DialogButton[] {
    return this.options.buttons as DialogButton[];
  }

  protected override async _renderHTML(): Promise<HTMLElement> {
    const { content = "" } = this.options;
    // An element is trusted, but only its markup is kept: its listeners are lost.
    const markup = content instanceof HTMLElement ? content.innerHTML : cleanHTML(String(content));
    const chosen = this.#buttons.find((button) => button.default) ?? this.#buttons[0];
    const buttons = this.#buttons.map(
      (button) =>
        html`<button
          type="${button.type ?? "submit"}"
          data-action="${button.action}"
          class="${button.class}"
          ${button === chosen && "autofocus"}
          ${button.disabled && "disabled"}
        >
          ${button.icon && html`<i class="${button.icon}" aria-hidden="true"></i>`}<span
            >${i18n.localize(button.label)}</span
          >
        </button>`,
    );
    const form = html`<form class="dialog-form standard-form" autocomplete="off">
      ${markup && html`<div class="dialog-content standard-form">${new Markup(markup)}</div>`}
      <footer class="form-footer">${buttons}</footer>
    </form>`.toElement();
    form.addEventListener("submit", (event) => void this.#answer(event, event.submitter));
    return form;
  }

  protected override _replaceHTML(form: HTMLElement, content: HTMLElement): void {
    content.replaceChildren(form);
  }

  protected override async _onFirstRender(): Promise<void> {
    const { element } = this;
    if (element instanceof HTMLDialogElement) element[this.options.modal ? "showModal" : "show"]();
    find(element, "[autofocus]").focus();
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      void this.close();
    });
  }

  /** A button of the dialog answers at once, without the browser's own check of the form. */
  protected override _onClickAction(event: PointerEvent, target: HTMLElement): void {
    void this.#answer(event, target);
  }

  async #answer(event: Event, target: HTMLElement | null): Promise<void> {
    const button = this.#buttons.find(({ action }) => action === target?.dataset.action);
    if (event.type === "submit" || button) event.preventDefault();
    if (!button || !(target instanceof HTMLButtonElement)) return;
    const result = (await button.callback?.(event, target, this)) ?? button.action;
    await (this.options as DialogConfig).submit?.(result, this);
    if (this.options.form.closeOnSubmit) await this.close({ submitted: true });
  }
}
