import { canvas } from "../canvas/canvas";
import { currentUser, game } from "../core/game";
import { Hooks } from "../core/hooks";
import { html, Markup } from "../core/html";
import type { Data } from "../core/objects";
import { switches } from "../switches";
import { seedOf } from "../world/seeds";
import { Panel } from "./panel";

const PLAYERS_HINT = [
  "The GM starts each game. When it is your move, a card here asks you.",
  "Right-click your token for all that it can do.",
  "Press <b>Place a bet</b> on a card while betting is open.",
];
/** The hint lies over the top of the chat, and folds away when this many cards need the room. */
const CARDS_TO_FOLD = 2;

/** The scenes, and a hint for the one in view. A GM's click takes everyone there. */
export class SceneNavigation extends Panel {
  static override DEFAULT_OPTIONS: Data = { id: "scene-navigation", tag: "nav" };

  #hintIsOpen = true;
  #cards = 0;

  protected override async _onFirstRender(): Promise<void> {
    Hooks.on("canvasReady", () => this.#showHint(true));
    Hooks.on("createChatMessage", () => void (++this.#cards === CARDS_TO_FOLD && this.#showHint(false)));
  }

  #showHint(open: boolean): void {
    if (open) this.#cards = 0;
    this.element.querySelector("#hint")?.toggleAttribute("open", (this.#hintIsOpen = open));
  }

  protected override _onClickAction(_event: PointerEvent, { dataset }: HTMLElement): void {
    if (dataset.action === "hint") return void (this.#hintIsOpen = !this.#hintIsOpen);
    const scene = game.scenes.get(dataset.sceneId ?? "");
    void (currentUser().isGM && !scene?.active ? scene?.activate() : scene?.view());
  }

  protected markup(): Markup {
    const listed = game.scenes.filter((scene) => scene.active || scene.isView || (scene.navigation && scene.visible));
    const hint = switches.hint && (currentUser().isGM ? seedOf(canvas.scene?.id)?.hint : PLAYERS_HINT);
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
          <summary data-action="hint">Welcome! Try this</summary>
          <ol>
            ${hint.map((line) => html`<li>${new Markup(line)}</li>`)}
          </ol>
          <p>Each scene at the top is a game. The panel at the bottom left opens a tab as another user.</p>
        </details>`
      }`;
  }
}
