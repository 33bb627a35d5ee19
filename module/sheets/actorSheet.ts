import { createData, defaultArt } from "../data/create";
import type { ItemType } from "../data/types";
import { attempt } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { notify } from "../foundry/notifications";
import { confirm } from "../ui/dialogs";
import { CoreActorSheet, type RenderArguments } from "./core";
import { frameContext, SHEET_OPTIONS, sheetPart, typeLabel } from "./frame";
import { isOneOf, gearSummary } from "./gear";
import {
  dataInput,
  dataUpdate,
  reselect,
  saveInput,
  sectionViews,
  waitsForTyping,
  type Input,
  type Section,
} from "./inputs";

/** The base of our actor sheets: a header, sections of fields, the gear carried and a description. */
export abstract class ModuleActorSheet extends CoreActorSheet {
  static override DEFAULT_OPTIONS: object = {
    ...SHEET_OPTIONS,
    position: { width: 480 },
    actions: {
      addGear: ModuleActorSheet.#addGear,
      openGear: ModuleActorSheet.#openGear,
      removeGear: ModuleActorSheet.#removeGear,
    },
  };

  static override PARTS: typeof CoreActorSheet.PARTS = {
    header: sheetPart("header"),
    sections: sheetPart("sections"),
    gear: sheetPart("gear"),
    description: sheetPart("description"),
  };

  protected abstract sections(): Section[];

  /** The types of item that it lists and takes. */
  protected readonly gearTypes: readonly ItemType[] = [];

  /** A few short facts for the header, already in words. */
  protected facts(): string[] {
    return [];
  }

  protected input(key: string): Input {
    return dataInput(this.document, key);
  }

  /** Update data for what was typed. It throws a Refusal for a value that cannot be read. */
  protected changeFor(key: string, typed: unknown): Record<string, unknown> {
    return dataUpdate(this.document, key, typed);
  }

  protected override async _prepareContext(options: object): Promise<object> {
    const items = this.document.items.filter((item) => isOneOf(item, this.gearTypes)).sort((a, b) => a.sort - b.sort);
    return Object.assign(await super._prepareContext(options), frameContext(this.document), {
      facts: this.facts(),
      sections: sectionViews(this.sections(), (key) => this.input(key), this.rendered ? this.element : null),
      gear: items.map((item) => ({ id: item.id, name: item.name, img: item.img, summary: gearSummary(item) })),
      gearTypes: this.gearTypes.map((type) => ({ type, label: typeLabel(type) })),
    });
  }

  override async render(...options: RenderArguments): Promise<this> {
    return waitsForTyping(this) ? this : super.render(...options);
  }

  protected override async _onRender(context: object, options: object): Promise<void> {
    await super._onRender(context, options);
    reselect(this);
  }

  protected override _onChangeForm(config: object, event: Event): void {
    if (!this.isEditable) return;
    if (!saveInput(this, event, (key, typed) => this.document.update(this.changeFor(key, typed)))) {
      super._onChangeForm(config, event);
    }
  }

  protected override async _onDropItem(event: DragEvent, item: Item): Promise<unknown> {
    if (isOneOf(item, this.gearTypes)) return super._onDropItem(event, item);
    notify("warn", t("SWV.sheet.wrongGear", { name: item.name }));
    return null;
  }

  #itemAt(target: HTMLElement): Item | undefined {
    return this.document.items.get(target.closest<HTMLElement>("[data-item-id]")?.dataset.itemId ?? "");
  }

  static async #addGear(this: ModuleActorSheet, _event: Event, target: HTMLElement): Promise<void> {
    const type = this.gearTypes.find((candidate) => candidate === target.dataset.type);
    if (!type || !this.isEditable) return;
    await attempt(async () => {
      const data = createData(type, typeLabel(type), defaultArt(type)) as Item.CreateData;
      const [item] = (await this.document.createEmbeddedDocuments("Item", [data])) ?? [];
      await openSheet(item);
    });
  }

  static async #openGear(this: ModuleActorSheet, _event: Event, target: HTMLElement): Promise<void> {
    await openSheet(this.#itemAt(target));
  }

  static async #removeGear(this: ModuleActorSheet, _event: Event, target: HTMLElement): Promise<void> {
    const item = this.#itemAt(target);
    if (!item || !this.isEditable) return;
    const sure = await confirm(t("SWV.sheet.removeTitle"), t("SWV.sheet.confirmRemove", { name: item.name }));
    if (sure) await attempt(() => item.delete());
  }
}

async function openSheet(item: Item | undefined): Promise<void> {
  const sheet = item?.sheet;
  if (sheet instanceof foundry.applications.api.ApplicationV2) await sheet.render({ force: true });
}
