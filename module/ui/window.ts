import { attempt } from "../foundry/errors";
import { nextFrame } from "../foundry/windows";
import { draw, type Block } from "./draw";
import { templatesLoaded } from "./templates";

/**
 * A window for a live board: one template, which `refresh` redraws in place with `draw()`. For a plain form, extend
 * `PlainForm` in form.ts instead.
 */
export abstract class LiveWindow extends foundry.applications.api.ApplicationV2 {
  static override DEFAULT_OPTIONS = { classes: ["swv", "swv-window"] };

  protected readonly body = Object.assign(document.createElement("div"), { className: "swv-body" });
  #isStale = false;

  protected abstract view(): Block;

  /** Called once with the element that lasts as long as the window. Add any listeners here. */
  protected onOpened?(body: HTMLElement): void;

  protected onClosed?(): void;

  async open(): Promise<void> {
    await this.render({ force: true });
  }

  /** Skips Foundry's animation, during which the buttons would still work and a reopened window would be lost. */
  override close(options: object = {}): Promise<this> {
    return super.close({ ...options, animate: false });
  }

  refresh(): void {
    if (this.rendered) this.#draw();
  }

  /** Refreshes at the next frame, so that the chat card is sent first and one click's writes cost one redraw. */
  refreshSoon(): void {
    if (this.#isStale) return;
    this.#isStale = true;
    nextFrame(this.body, () => {
      this.#isStale = false;
      void attempt(() => this.refresh());
    });
  }

  #draw(): void {
    const { template, data } = this.view();
    draw(this.body, template, data);
  }

  protected override async _renderHTML(): Promise<void> {
    await templatesLoaded();
  }

  protected override _replaceHTML(_result: unknown, content: HTMLElement): void {
    if (this.body.childElementCount === 0) this.onOpened?.(this.body);
    this.#draw();
    if (this.body.parentElement !== content) content.replaceChildren(this.body);
  }

  protected override _onClose(): void {
    this.onClosed?.();
  }
}
