import { t } from "../foundry/i18n";
import { readInputs, type Inputs } from "./draw";
import { PlainForm, templatePart } from "./form";
import type { Prompt } from "./gameView";
import { openAfresh } from "./singleWindow";
import { html } from "./templates";

/** What a prompt's form holds before anyone touches it. */
function defaultsOf(prompt: Prompt): Inputs {
  const form = document.createElement("div");
  form.innerHTML = html("ui/prompt-form", prompt);
  return readInputs(form);
}

class PromptForm extends PlainForm {
  static override DEFAULT_OPTIONS = {
    actions: { choose: PromptForm.#onChoose, cancel: PromptForm.#onCancel },
  };
  static override PARTS = { form: templatePart("ui/prompt-form") };

  constructor(
    title: string,
    private readonly prompt: Prompt,
    private readonly latest: () => Prompt,
    private readonly resolve: (answered: boolean) => void,
    width: number,
  ) {
    super({ window: { title }, position: { width } });
  }

  protected override async _prepareContext(): Promise<object> {
    return { ...this.prompt };
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    // Browsers differ over Enter on a list: some submit the form, some open the list, and some do nothing.
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.target as Element).matches("select")) return;
      event.preventDefault();
      this.element.querySelector<HTMLElement>("[type=submit]")?.click();
    });
  }

  /** The primary action is the form's submit button. Without one, Enter does nothing. */
  protected onSubmit(inputs: Inputs): Promise<void> | false {
    const primary = this.prompt.actions.findIndex((action) => action.primary);
    return primary >= 0 && this.#run(primary, inputs);
  }

  static #onChoose(this: PromptForm, _event: Event, button: HTMLElement): Promise<void> {
    return this.submitWith((inputs) => this.#run(Number(button.dataset.index), inputs));
  }

  static #onCancel(this: PromptForm): Promise<unknown> {
    return this.close();
  }

  async #run(index: number, inputs: Inputs): Promise<void> {
    const [shown, latest] = [defaultsOf(this.prompt), this.latest()];
    const changed = Object.entries(inputs).filter(([name, value]) => value !== shown[name]);
    await latest.actions[index]?.run({ ...defaultsOf(latest), ...Object.fromEntries(changed) });
    this.resolve(true);
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    this.resolve(false);
  }
}

/**
 * Asks in a small form, which stays open with what was typed if an action is refused, and replaces any that asks the
 * same. False if it is dismissed. For a form that edits stored values, pass a function: it is called again on saving, so
 * that each field that the user has left alone has its latest value.
 */
export function ask(title: string, prompt: Prompt | (() => Prompt), width = 340): Promise<boolean> {
  const latest = typeof prompt === "function" ? prompt : (): Prompt => prompt;
  const first = latest();
  return new Promise((resolve, reject) => {
    openAfresh(`${title} ${first.text}`, new PromptForm(title, first, latest, resolve, width)).catch(reject);
  });
}

/** Asks yes or no. The title is also the label of the button that agrees, and `text` is plain text. */
export async function confirm(title: string, text: string): Promise<boolean> {
  const agreed = await foundry.applications.api.DialogV2.confirm({
    classes: ["swv-confirm"],
    window: { title },
    content: `<p>${foundry.utils.escapeHTML(text)}</p>`,
    yes: { label: title, default: true },
    no: { label: t("SWV.cancel"), default: false },
  });
  return agreed === true;
}
