import type { FoundryDocument } from "../documents/document";
import type { ApplicationV2 } from "./application";
import { plainSheetFor } from "./plainSheets";
import type { SheetClass } from "./sheets";

const registrations: {
  id: string;
  documentName: string;
  Sheet: SheetClass;
  types?: string[];
  makeDefault?: boolean;
}[] = [];
const sheets = new WeakMap<FoundryDocument, ApplicationV2>();

export const DocumentSheetConfig = {
  registerSheet(Class: typeof FoundryDocument, scope: string, Sheet: SheetClass, options = {}): void {
    registrations.push({ ...options, id: `${scope}.${Sheet.name}`, documentName: Class.documentName, Sheet });
  },
};

/** The system's sheet wins, unless the document names another or a module's asks to be the default. */
export function sheetFor(document: FoundryDocument): ApplicationV2 {
  const suitable = registrations.filter(
    ({ documentName, types }) =>
      documentName === document.documentName && (types?.includes(String(document._source.type)) ?? true),
  );
  const chosen =
    suitable.find(({ id }) => id === document.getFlag("core", "sheetClass")) ?? suitable.findLast((s) => s.makeDefault);
  const Sheet = chosen?.Sheet ?? plainSheetFor(document);
  const known = sheets.get(document);
  const sheet = known instanceof Sheet ? known : new Sheet({ document });
  sheets.set(document, sheet);
  return sheet;
}
