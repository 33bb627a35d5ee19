import { canvas } from "../canvas/canvas";
import { currentUser, game } from "../core/game";
import { html, Markup } from "../core/html";
import type { Data } from "../core/objects";
import { switches } from "../switches";
import { seedOf } from "../world/seeds";
import { Panel } from "./panel";

/** The scenes, and a hint for the one in view. A GM's click takes everyone there. */
export class SceneNavigation extends Panel {
  static override DEFAULT_OPTIONS: Data = { id: "scene-navigation", tag: "nav" };

  #hintIsOpen = true;

  protected override _onClickAction(_event: PointerEvent, { dataset }: HTMLElement): void {
    if (dataset.action === "hint") return void (this.#hintIsOpen = !this.#hintIsOpen);
    const scene = game.scenes.get(dataset.sceneId ?? "");
    void (currentUser().isGM && !scene?.active ? scene?.activate() : scene?.view());
  }

  protected markup(): Markup {
    const listed = game.scenes.filter((scene) => scene.active || scene.isView || (scene.navigation && scene.visible));
    const hint = switches.hint && currentUser().isGM ? seedOf(canvas.scene?.id)?.hint : undefined;
    const buttons = listed
      .sort((a, b) => a.navOrder - b.navOrder)
      .map(
        ({ id, name, isView }) =>
          html`<li>
            <button
              type="button"
              class="ui-control"
              data-action="view"
              data-scene-id="${id}"
              aria-pressed="${String(isView)}"
            >
              ${name}
            </button>
          </li>`,
      );
    return html`<menu>${buttons}</menu>
      ${
        hint &&
        html`<details id="hint" ${this.#hintIsOpen && "open"}>
          <summary data-action="hint">Try this</summary>
          <ol>
            ${hint.map((line) => html`<li>${new Markup(line)}</li>`)}
          </ol>
        </details>`
      }`;
  }
}
