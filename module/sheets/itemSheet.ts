import { getTypeData, moduleTypeOf } from "../data/typeData";
import { ITEM_TYPES } from "../data/types";
import { isMatch } from "../foundry/windows";
import { CoreItemSheet } from "./core";
import { frameContext, SHEET_OPTIONS, sheetPart } from "./frame";
import { gearSummary } from "./gear";
import { dataInput, dataUpdate, sectionViews, type Input, type Section } from "./inputs";
import { keepTyping, saveAsTyped } from "./typing";

const THEMES: Record<string, string> = { club: "swv-scorpion", vinesGear: "swv-vines", vinesCharm: "swv-vines" };

function weaponSections(kind: string | undefined): Section[] {
  const melee = kind === "melee";
  const attack = [
    "kind",
    "attack",
    "damage",
    "damageType",
    "magical",
    "count",
    "critRange",
    ...(melee ? ["natural"] : []),
  ];
  const sections: Section[] = [{ title: "SWV.sheet.section.attack", hint: "SWV.sheet.onTop", fields: attack }];
  if (!melee) sections.push({ title: "SWV.sheet.section.range", fields: ["shortRange", "mediumRange", "longRange"] });
  if (kind === "catapult") sections.push({ title: "SWV.sheet.section.shot", fields: ["radius", "peak", "straightUp"] });
  return sections;
}

function charmSections(buys: string | undefined): Section[] {
  const price = { title: "SWV.sheet.section.charm", fields: ["buys", "gives", "cost", "cap"] };
  const fields = Object.keys(ITEM_TYPES.vinesCharm.helps).map((pool) => `helps.${pool}`);
  return buys === "leap" ? [price] : [price, { title: "SWV.sheet.section.helps", fields }];
}

/** The sheet of every item type. */
export class GearSheet extends CoreItemSheet {
  static override DEFAULT_OPTIONS = { ...SHEET_OPTIONS, position: { width: 440 } };

  static override PARTS = {
    header: sheetPart("header"),
    sections: sheetPart("sections"),
    description: sheetPart("description"),
  };

  #sections(): Section[] {
    switch (moduleTypeOf(this.document)) {
      case "club":
        return [{ title: "SWV.sheet.section.attack", hint: "SWV.sheet.onTop", fields: ["kind", "attack", "damage"] }];
      case "aerialWeapon":
        return weaponSections(getTypeData(this.document, "aerialWeapon")?.kind);
      case "bomb":
        return [
          {
            title: "SWV.sheet.section.load",
            fields: ["damage", "damageType", "magical", "multiplier", "feetPerDie", "size", "speedPenalty", "quantity"],
          },
        ];
      case "vinesGear": {
        const aid = getTypeData(this.document, "vinesGear")?.kind === "contraband" ? ["aid"] : [];
        return [{ title: "SWV.sheet.section.kit", hint: "SWV.sheet.kitHint", fields: ["kind", ...aid] }];
      }
      case "vinesCharm":
        return charmSections(getTypeData(this.document, "vinesCharm")?.buys);
      default:
        return [];
    }
  }

  #input(key: string): Input {
    const input = dataInput(this.document, key);
    // A sheet shows its actor's items, so contraband on one would be no secret.
    const options = input.options.filter(({ value }) => value !== "contraband" || !this.document.parent);
    return { ...input, options };
  }

  protected override async _prepareContext(options: object): Promise<object> {
    return Object.assign(await super._prepareContext(options), frameContext(this.document), {
      facts: [gearSummary(this.document)],
      sections: sectionViews(this.#sections(), (key) => this.#input(key), this.rendered ? this.element : null),
    });
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    saveAsTyped(this, (key, typed) => dataUpdate(this.document, key, typed));
  }

  protected override _replaceHTML(result: unknown, content: HTMLElement, options: object): void {
    keepTyping(this, content, () => super._replaceHTML(result, content, options));
  }

  /** Foundry would submit the whole form at each change, and our fields are saved one by one. */
  protected override _onChangeForm(config: object, event: Event): void {
    if (!isMatch(event.target, "[data-field]")) super._onChangeForm(config, event);
  }

  protected override async _onRender(context: object, options: object): Promise<void> {
    await super._onRender(context, options);
    this.element.classList.add(THEMES[moduleTypeOf(this.document) ?? ""] ?? "swv-aerial");
  }
}
