import { getTypeData } from "../data/typeData";
import { t } from "../foundry/i18n";
import { ModuleActorSheet } from "./actorSheet";
import type { Section } from "./inputs";

export class ScorpionSheet extends ModuleActorSheet {
  static override DEFAULT_OPTIONS = { classes: ["swv-scorpion"] };

  protected sections(): Section[] {
    return [
      { title: "SWV.sheet.section.body", fields: ["hitDice", "ac", "initiative"] },
      { title: "SWV.sheet.section.sting", fields: ["attack", "sting", "poisonDc", "poisonRounds"] },
    ];
  }

  protected override facts(): string[] {
    const scorpion = getTypeData(this.document, "scorpion");
    // S7. The header also gives the AC as a descending number.
    return scorpion ? [t("SWV.sheet.descendingAc", { ac: 19 - scorpion.ac })] : [];
  }
}
