import { openLink } from "../applications/plainSheets";
import { game } from "../core/game";
import { html, type Markup } from "../core/html";
import type { Data } from "../core/objects";
import { Panel } from "./panel";

export class CompendiumDirectory extends Panel {
  static override DEFAULT_OPTIONS: Data = { id: "compendium", tag: "section", classes: ["sidebar-tab"] };

  protected override _onClickAction(_event: PointerEvent, { dataset }: HTMLElement): void {
    openLink(dataset.uuid ?? "");
  }

  protected markup(): Markup {
    const row = ({ uuid, name }: Data): Markup =>
      html`<li class="entry">
        <button type="button" data-action="open" data-uuid="${uuid}"><span>${name}</span></button>
      </li>`;
    const packs = game.packs.map(
      ({ metadata, index }) =>
        html`<li class="folder">
          <h3>${metadata.label}</h3>
          <ol class="plain">
            ${index.map(row)}
          </ol>
        </li>`,
    );
    return html`<ol class="directory-list plain">
      ${packs}
    </ol>`;
  }
}
