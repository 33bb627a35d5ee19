import type { Readable } from "../data/documents";
import { faultIn, moduleTypeOf, subType } from "../data/typeData";
import { documentNameOf, type ModuleType } from "../data/types";
import { explain } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { modulePath } from "../foundry/id";
import { templatePart, type TemplatePart } from "../ui/form";
import { dataInput } from "./inputs";

export const sheetPart = (name: string): TemplatePart =>
  templatePart(`sheets/${name}`, { templates: [modulePath("templates/sheets/input.hbs")] });

export const SHEET_OPTIONS = {
  classes: ["swv", "swv-window", "swv-sheet"],
  window: { resizable: true },
  form: { submitOnChange: true },
};

export const typeLabel = (type: ModuleType): string => t(`TYPES.${documentNameOf(type)}.${subType(type)}`);

/** The context of the header and description parts. */
export function frameContext(document: Readable): object {
  const type = moduleTypeOf(document);
  const fault = faultIn(document);
  return {
    kind: type && typeLabel(type),
    description: type && dataInput(document, "description"),
    notices: fault ? [explain(fault)] : [],
  };
}
