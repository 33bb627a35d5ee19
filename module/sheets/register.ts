import { hostType, rememberSheet } from "../data/create";
import { subType } from "../data/typeData";
import { isActorType, type ModuleType } from "../data/types";
import { MODULE_ID } from "../foundry/id";
import type { SheetClass } from "./core";

/** Registers the sheet of some of our types, all actors or all items. Call in `init`. */
export function registerSheet(sheet: SheetClass, ...types: [ModuleType, ...ModuleType[]]): void {
  const { DocumentSheetConfig } = foundry.applications.apps;
  const documentClass = isActorType(types[0]) ? Actor : Item;
  const sheetClass = sheet as unknown as foundry.applications.api.DocumentSheetV2.AnyConstructor;
  const label = "SWV.sheet.label";
  DocumentSheetConfig.registerSheet(documentClass, MODULE_ID, sheetClass, {
    types: types.map(subType),
    makeDefault: true,
    label,
  });
  for (const type of types) rememberSheet(type, `${MODULE_ID}.${sheet.name}`);

  // Some host systems refuse our types. Their ordinary documents then stand in, and choose this sheet by a flag.
  Hooks.once("ready", () => {
    const standIn = hostType(types[0]);
    if (standIn === subType(types[0])) return;
    const hidden = { canBeDefault: false, canConfigure: false };
    DocumentSheetConfig.registerSheet(documentClass, MODULE_ID, sheetClass, { types: [standIn], label, ...hidden });
  });
}
