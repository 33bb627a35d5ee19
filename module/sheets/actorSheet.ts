import { createData, defaultArt } from "../data/create";
import { clubInHand, moduleTypeOf } from "../data/typeData";
import type { ItemType } from "../data/types";
import { attempt } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { notify } from "../foundry/notifications";
import { isMatch } from "../foundry/windows";
import { readPowerSources } from "../hosts/powers";
import { readStatSources } from "../hosts/statSources";
import { confirm } from "../ui/dialogs";
import { CoreActorSheet } from "./core";
import { frameContext, SHEET_OPTIONS, sheetPart, typeLabel } from "./frame";
import { isOneOf, gearSummary, takeInHand } from "./gear";
import { dataInput, dataUpdate, sectionViews, type Input, type Section } from "./inputs";
import { isInProfile, overrideUpdate, statOf } from "./ownStats";
import { keepTyping, saveAsTyped } from "./typing";

/** The base of our actor sheets: a header, sections of fields, the gear carried and a description. */
export abstract class ModuleActorSheet extends CoreActorSheet {
  static override DEFAULT_OPTIONS: object = {
    ...SHEET_OPTIONS,
    position: { width: 480 },
    actions: {
      addGear: ModuleActorSheet.#addGear,
      openPowers: ModuleActorSheet.#openPowers,
      openGear: ModuleActorSheet.#openGear,
      takeInHand: ModuleActorSheet.#takeInHand,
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
    const [actor, stat] = [this.document, statOf(key)];
    return dataInput(actor, key, stat && isInProfile(actor, stat) ? readStatSources(actor).stats[stat] : undefined);
  }

  /** Update data for what was typed. It throws a Refusal for a value that cannot be read. */
  protected changeFor(key: string, typed: unknown): Record<string, unknown> {
    const [actor, stat] = [this.document, statOf(key)];
    return {
      ...dataUpdate(actor, key, typed),
      ...(stat && isInProfile(actor, stat) && overrideUpdate(actor, stat, null)),
    };
  }

  protected override async _prepareContext(options: object): Promise<object> {
    const items = this.document.items.filter((item) => isOneOf(item, this.gearTypes)).sort((a, b) => a.sort - b.sort);
    const inHand = clubInHand(this.document)?.id;
    return Object.assign(await super._prepareContext(options), frameContext(this.document), {
      facts: this.facts(),
      sections: sectionViews(this.sections(), (key) => this.input(key), this.rendered ? this.element : null),
      gear: items.map((item) => ({
        id: item.id,
        name: item.name,
        img: item.img,
        summary: gearSummary(item),
        isClub: moduleTypeOf(item) === "club",
        isInHand: item.id === inHand,
      })),
      powers: this.gearTypes.includes("aerialWeapon") && {
        names: readPowerSources(this.document)
          .map(({ data }) => data.name)
          .join(", "),
      },
      gearTypes: this.gearTypes.map((type) => ({ type, label: typeLabel(type) })),
    });
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    saveAsTyped(this, (key, typed) => this.changeFor(key, typed));
  }

  protected override _replaceHTML(result: unknown, content: HTMLElement, options: object): void {
    keepTyping(this, content, () => super._replaceHTML(result, content, options));
  }

  /** Foundry would submit the whole form at each change, and our fields are saved one by one. */
  protected override _onChangeForm(config: object, event: Event): void {
    if (!isMatch(event.target, "[data-field]")) super._onChangeForm(config, event);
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

  static async #openPowers(this: ModuleActorSheet): Promise<void> {
    await attempt(async () => (await import("./powersWindow")).openPowers(this.document));
  }

  static async #takeInHand(this: ModuleActorSheet, _event: Event, target: HTMLElement): Promise<void> {
    const item = this.#itemAt(target);
    if (item && this.isEditable) await attempt(() => item.update(takeInHand(item, this.document)));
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
