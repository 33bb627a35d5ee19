import { t } from "../foundry/i18n";
import type { Button } from "./draw";
import type { Prompt } from "./gameView";
import { LiveWindow } from "./window";

class PromptWindow extends LiveWindow {
  constructor(
    title: string,
    private readonly prompt: Prompt,
    private readonly closed: (done: boolean) => void,
  ) {
    super({ window: { title }, position: { width: 340 } });
  }

  protected view(): { template: string; data: object } {
    const closing = (action: Button): Button => ({
      ...action,
      run: async (inputs) => {
        await action.run(inputs);
        this.closed(true);
        await this.close();
      },
    });
    const cancel: Button = { label: t("SWV.cancel"), run: () => this.close() };
    return { template: "ui/prompt", data: { ...this.prompt, actions: [...this.prompt.actions.map(closing), cancel] } };
  }

  protected override onClosed(): void {
    this.closed(false);
  }
}

/** Asks in a small window. It stays open, with what was typed, until an action is not refused; false if it was dismissed. */
export function ask(title: string, prompt: Prompt): Promise<boolean> {
  return new Promise((resolve) => {
    const window = new PromptWindow(title, prompt, resolve);
    void window.open().then(() => window.element.querySelector<HTMLElement>("input, select, .swv-primary")?.focus());
  });
}

export function confirm(title: string, text: string): Promise<boolean> {
  return ask(title, { text, actions: [{ label: title, primary: true, run: () => undefined }] });
}
