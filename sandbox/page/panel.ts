import { ApplicationV2 } from "../applications/application";
import type { Markup } from "../core/html";
import type { Data } from "../core/objects";

/** A part of the page. It takes the place of the element in index.html that has its id. */
export abstract class Panel extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Data = { window: { frame: false, positioned: false } };

  protected abstract markup(): Markup;

  protected override async _renderHTML(): Promise<string> {
    return this.markup().text;
  }

  protected override _replaceHTML(markup: string, content: HTMLElement): void {
    content.innerHTML = markup;
  }
}
