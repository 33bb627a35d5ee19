import { DialogV2 } from "../applications/dialog";
import { DragDrop } from "../applications/dragDrop";
import { selectOptions } from "../applications/forms";
import { currentUser, game } from "../core/game";
import { Hooks } from "../core/hooks";
import { closest, html, type Markup } from "../core/html";
import { i18n } from "../core/i18n";
import { asData, type Data } from "../core/objects";
import { deprecated } from "../core/strict";
import type { FoundryDocument } from "../documents/document";
import { classOf } from "../documents/schema";
import { collectionOf } from "../documents/writing";
import { isV14 } from "../switches";
import { Panel } from "./panel";

/** V13 reads `name`, `condition` and `callback`; V14 reads `label`, `visible` and `onClick`. */
interface MenuEntry {
  icon?: string;
  name?: string;
  label?: string;
  condition?: boolean | ((row: HTMLElement) => boolean);
  visible?: boolean | ((row: HTMLElement) => boolean);
  callback?(row: HTMLElement): unknown;
  onClick?(event: Event, row: HTMLElement): unknown;
}

function openMenu(entries: MenuEntry[], row: HTMLElement, { x, y }: MouseEvent): void {
  const menu = html`<menu
    id="context-menu"
    popover
    style="right: ${innerWidth - x}px; top: ${y}px"
  ></menu>`.toElement();
  for (const entry of entries) {
    const [label, shown = true] = isV14 ? [entry.label, entry.visible] : [entry.name, entry.condition];
    if (label === undefined) deprecated("This shape of context-menu entry", "both versions' keys");
    if (!(typeof shown === "function" ? shown(row) : shown)) continue;
    const item = html`<li class="context-item"><button type="button">${i18n.localize(label)}</button></li>`.toElement();
    item.addEventListener("click", (event) => (isV14 ? entry.onClick?.(event, row) : entry.callback?.(row)));
    menu.append(item);
  }
  menu.addEventListener("click", () => menu.remove());
  document.getElementById("context-menu")?.remove();
  if (menu.children.length > 0) document.body.appendChild(menu).showPopover();
}

abstract class DocumentDirectory extends Panel {
  static override DEFAULT_OPTIONS: Data = { tag: "section", classes: ["sidebar-tab", "directory"] };
  abstract readonly documentName: string;

  #documentOf(row: HTMLElement | null): FoundryDocument | undefined {
    return collectionOf(this.documentName).get(row?.dataset.entryId ?? "");
  }

  async #create(): Promise<void> {
    const Class = classOf(this.documentName);
    const label = (type: string): string =>
      i18n.has(`TYPES.${this.documentName}.${type}`) ? `TYPES.${this.documentName}.${type}` : type;
    const types = Class.TYPES.slice(1).map((value) => ({ value, label: label(value) }));
    const content = html`<label>Name <input name="name" required /></label> ${
        types.length > 0 &&
        html`<label
          >Type
          <select name="type">
            ${selectOptions(types, { localize: true })}
          </select></label
        >`
      }`.text;
    const data = await DialogV2.input({ window: { title: "Create" }, content });
    if (data) await Class.create({ ...asData(data), name: asData(data).name || "Unnamed" }, { renderSheet: true });
  }

  /** The menu's entries are gathered once, before `ready`. */
  protected override async _onFirstRender(): Promise<void> {
    const [{ isGM }, remove] = [currentUser(), (row: HTMLElement): unknown => this.#documentOf(row)?.delete()];
    const entries: MenuEntry[] = [
      isV14
        ? { label: "Delete", visible: isGM, onClick: (_, row) => remove(row) }
        : { name: "Delete", condition: isGM, callback: remove },
    ];
    Hooks.callAll(`get${this.documentName}ContextOptions`, this, entries);
    this.element.addEventListener("contextmenu", (event) => event.preventDefault());
    this.element.addEventListener("auxclick", (event) => {
      const row = closest(event, "[data-entry-id]");
      if (row) openMenu(entries, row, event);
    });
  }

  protected override async _onRender(): Promise<void> {
    const dragstart = (event: DragEvent): void => {
      const { uuid } = this.#documentOf(closest(event, "[data-entry-id]")) ?? {};
      event.dataTransfer?.setData("text/plain", JSON.stringify({ type: this.documentName, uuid }));
    };
    new DragDrop({ dragSelector: "[data-entry-id]", callbacks: { dragstart } }).bind(this.element);
  }

  protected override _onClickAction(event: PointerEvent, { dataset }: HTMLElement): void {
    if (event.button !== 0) return;
    if (dataset.action === "createEntry") void this.#create();
    else void this.#documentOf(closest(event, "[data-entry-id]"))?.sheet.render({ force: true });
  }

  protected markup(): Markup {
    const visible = collectionOf(this.documentName).filter((document) => document.visible);
    const rows = (folder: string | null): Markup[] =>
      visible
        .filter(({ _source }) => (game.folders.has(String(_source.folder)) ? _source.folder : null) === folder)
        .sort((a, b) => String(a._source.name).localeCompare(String(b._source.name)))
        .map(
          ({ id, _source: { name, img } }) =>
            html`<li class="directory-item entry" data-entry-id="${id}">
              <button type="button" data-action="activateEntry">
                ${Boolean(img) && html`<img src="${img}" alt="" loading="lazy" />`}<span>${name}</span>
              </button>
            </li>`,
        );
    const folders = game.folders
      .map(({ id, name }) => [name, rows(id)] as const)
      .filter(([, inside]) => inside.length > 0);
    const create = html`<button type="button" data-action="createEntry">
      <i class="fa-solid fa-plus" aria-hidden="true"></i>Create
    </button>`;
    return html`<header class="directory-header">
        <div class="header-actions action-buttons flexrow">${currentUser().isGM && create}</div>
      </header>
      <ol class="directory-list plain">
        ${folders.map(
          ([name, inside]) =>
            html`<li class="folder">
              <h3>${name}</h3>
              <ol class="plain">
                ${inside}
              </ol>
            </li>`,
        )}
        ${rows(null)}
      </ol>
      <footer class="directory-footer action-buttons"></footer>`;
  }
}

export class ActorDirectory extends DocumentDirectory {
  static override DEFAULT_OPTIONS = { id: "actors" };
  readonly documentName = "Actor";
}

export class ItemDirectory extends DocumentDirectory {
  static override DEFAULT_OPTIONS = { id: "items" };
  readonly documentName = "Item";
}

export class JournalDirectory extends DocumentDirectory {
  static override DEFAULT_OPTIONS = { id: "journal" };
  readonly documentName = "JournalEntry";
}
