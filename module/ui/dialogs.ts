import { t } from "../foundry/i18n";
import type { Inputs } from "./draw";
import { PlainForm, templatePart } from "./form";
import type { Prompt } from "./gameView";

class PromptForm extends PlainForm {
  static override DEFAULT_OPTIONS = {
    position: { width: 340 },
    actions: { choose: PromptForm.#onChoose, cancel: PromptForm.#onCancel },
  };
  static override PARTS = { form: templatePart("ui/prompt-form") };

  constructor(
    title: string,
    private readonly prompt: Prompt,
    private readonly resolve: (answered: boolean) => void,
  ) {
    super({ window: { title } });
  }

  protected override async _prepareContext(): Promise<object> {
    return { ...this.prompt };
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
    await this.prompt.actions[index]?.run(inputs);
    this.resolve(true);
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    this.resolve(false);
  }
}

/** Asks in a small form, which stays open with what was typed if an action is refused. False if it is dismissed. */
export function ask(title: string, prompt: Prompt): Promise<boolean> {
  return new Promise((resolve, reject) => new PromptForm(title, prompt, resolve).open().catch(reject));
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
