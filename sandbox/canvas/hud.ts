import { game } from "../core/game";
import { html, type Markup } from "../core/html";
import type { Data } from "../core/objects";
import type { TokenDocument } from "../documents/token";
import { toggleCombatants } from "../page/combatTracker";
import { Panel } from "../page/panel";
import { isV14 } from "../switches";
import { canvas } from "./canvas";
import type { Token } from "./token";

const button = (action: string, icon: string, label: string, active = false): Markup =>
  html`<button
    type="button"
    class="control-icon ${active && "active"}"
    data-action="${action}"
    data-tooltip
    aria-label="${label}"
  >
    <i class="fa-solid fa-${icon}" aria-hidden="true"></i>
  </button>`;

/** The token HUD scales with the map, as in Foundry. Only its controls take the pointer. */
export class TokenHUD extends Panel {
  static override DEFAULT_OPTIONS: Data = {
    id: "token-hud",
    tag: "form",
    classes: ["placeable-hud"],
    form: {
      submitOnChange: true,
      handler(this: TokenHUD, _event: Event, _form: HTMLFormElement, { object }: { object: Data }): unknown {
        // V13 has no method of this name, so there the move cannot be told from a script's.
        return this.document?.update({ elevation: object.elevation ?? 0 }, isV14 ? { method: "hud" } : {});
      },
    },
    actions: {
      visibility(this: TokenHUD): unknown {
        const hidden = !this.document?.hidden;
        return canvas.scene?.updateEmbeddedDocuments(
          "Token",
          canvas.tokens.controlled.map(({ id }) => ({ _id: id, hidden })),
        );
      },
      target(this: TokenHUD): unknown {
        this.object?.setTarget(!this.object.isTargeted, { releaseOthers: false });
        return this.render();
      },
      async combat(this: TokenHUD): Promise<void> {
        await toggleCombatants(
          canvas.tokens.controlled.map((token) => token.document),
          !this.document?.inCombat,
        );
        await this.render();
      },
    },
  };

  object: Token | undefined;

  get document(): TokenDocument | undefined {
    return this.object?.document;
  }

  async bind(token: Token): Promise<void> {
    this.object = token;
    await this.render({ force: true });
  }

  override close(options?: Data): Promise<this> {
    this.object = undefined;
    return super.close(options);
  }

  follow(): void {
    if (!this.object || !this.rendered) return;
    const { x, y, width, height } = this.object.bounds;
    const scale = canvas.grid.size / 100;
    const box = `left:${x}px;top:${y}px;width:${width / scale}px;height:${height / scale}px;scale:${scale}`;
    if (this.element.dataset.box !== box) this.element.style.cssText = this.element.dataset.box = box;
  }

  protected override _canRender(): boolean {
    return this.object !== undefined;
  }

  protected override _insertElement(element: HTMLElement): void {
    document.getElementById("hud")?.append(element);
  }

  protected override async _onRender(): Promise<void> {
    this.follow();
  }

  protected markup(): Markup {
    const { document, object } = this;
    return html`<div class="col left">
        <div class="attribute elevation">
          <input
            type="number"
            name="elevation"
            step="any"
            value="${document?.elevation}"
            data-tooltip
            aria-label="Elevation"
          />
        </div>
      </div>
      <div class="col middle"></div>
      <div class="col right">
        ${game.user?.isGM && button("visibility", "eye-slash", "Hide from players", document?.hidden)}
        ${button("target", "bullseye", "Target", object?.isTargeted)}
        ${game.user?.isGM && button("combat", "shield-halved", "Join or leave the combat", document?.inCombat)}
      </div>`;
  }
}
