import { FormDataExtended, formGroup } from "../applications/forms";
import { currentUser, game } from "../core/game";
import { html, type Markup } from "../core/html";
import { i18n } from "../core/i18n";
import type { Data } from "../core/objects";
import { type SettingConfig, settings } from "../core/settings";
import { BooleanField, DataField, NumberField, StringField } from "../data/fields";
import { Panel } from "./panel";

function fieldFor({ type, choices, range }: SettingConfig): DataField {
  if (type instanceof DataField) return type;
  const Field = type === Boolean ? BooleanField : type === Number ? NumberField : StringField;
  return new Field({ required: true, nullable: false, choices, ...range });
}

/** The module's settings and menus. A change is saved at once. */
export class Settings extends Panel {
  static override DEFAULT_OPTIONS: Data = { id: "settings", tag: "form", classes: ["sidebar-tab", "standard-form"] };

  protected override _onChangeForm(_config: unknown, { target }: Event): void {
    const name = target instanceof Element ? (target.getAttribute("name") ?? "") : "";
    const config = settings.settings.get(name);
    if (!config || !this.form) return;
    const saved = settings.set(config.namespace, config.key, new FormDataExtended(this.form).object[name]);
    void saved.then(() => config.requiresReload && location.reload());
  }

  protected override _onClickAction(_event: PointerEvent, { dataset }: HTMLElement): void {
    const Menu = settings.menus.get(dataset.key ?? "")?.type;
    if (Menu) void new Menu().render({ force: true });
  }

  protected markup(): Markup {
    const { isGM } = currentUser();
    const menus = [...settings.menus]
      .filter(([, { restricted }]) => isGM || !restricted)
      .map(
        ([key, { label, hint, icon }]) =>
          html`<div class="form-group stacked">
            <button type="button" data-action="openSubmenu" data-key="${key}">
              <i class="${icon}" aria-hidden="true"></i>${i18n.localize(label)}
            </button>
            ${hint && html`<p class="hint">${i18n.localize(hint)}</p>`}
          </div>`,
      );
    const groups = [...settings.settings]
      .filter(([, { config, scope }]) => config && (isGM || scope !== "world"))
      .map(([name, config]) => {
        const [field, value] = [fieldFor(config), settings.get(config.namespace, config.key)];
        const stacked = !(field instanceof BooleanField);
        return formGroup(field, {
          name,
          value,
          stacked,
          label: config.name,
          hint: config.hint,
          localize: true,
          rootId: this.id,
        });
      });
    return html`<h3>Settings</h3>
      ${menus} ${groups}
      <p class="hint">
        This is the practice table, a small stand-in for Foundry VTT ${game.version}. Its world is kept in this browser.
      </p>`;
  }
}
