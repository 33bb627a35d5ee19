import { getPath } from "../../data/documents";
import { dataPath, moduleTypeOf } from "../../data/typeData";
import { TYPES, type ModuleType } from "../../data/types";
import { t } from "../../foundry/i18n";
import { readCreature } from "../../hosts/creature";
import { typeLabel } from "../../sheets/frame";
import { isProfile, openProfile } from "../../sheets/profile";
import { defineCheck, eventually, expectSame, expectSome, withHooks, type SelfCheck } from "../check";
import { createModuleDocument, createPerson } from "../testScene";
import { ownActorChecks } from "./ownActors";

type Sheet = foundry.applications.api.ApplicationV2;

/** Types into one of a sheet's boxes, and waits until that has been saved. */
async function fillIn(sheet: Sheet, field: string, text: string, saved: () => boolean): Promise<void> {
  const selector = `[data-field="${field}"]`;
  try {
    const box = await eventually(
      selector,
      () => sheet.rendered && sheet.element.querySelector<HTMLInputElement>(selector),
    );
    box.value = text;
    box.dispatchEvent(new Event("change", { bubbles: true }));
    await eventually(`${selector}: saved`, saved);
  } finally {
    await sheet.close({ animate: false });
  }
}

async function tryType(type: ModuleType): Promise<void> {
  const made = await createModuleDocument(type);
  expectSame("moduleTypeOf(document)", moduleTypeOf(made), type);
  // Foundry only logs what the host throws while it makes a document.
  made.prepareData();
  if (made instanceof Actor) made.getRollData();

  const { sheet } = made;
  const ours = expectSome("Document#sheet", sheet instanceof foundry.applications.api.ApplicationV2 && sheet);
  await ours.render({ force: true });
  await fillIn(ours, "description", type, () => getPath(made, `${dataPath(made)}.description`) === type);
}

async function profile(): Promise<void> {
  const actor = await createPerson();
  let offered = false;
  const sheet = await withHooks({ getHeaderControlsActorSheetV2: () => (offered = true) }, async () => {
    await openProfile(actor);
    const opened = expectSome("Actor#apps", Object.values<object>(actor.apps).find(isProfile)) as Sheet;
    // Foundry may gather a window's controls only when their menu is opened.
    if (!offered) opened.element.querySelector<HTMLElement>('[data-action="toggleControls"]')?.click();
    return opened;
  });
  await fillIn(sheet, "ac", "17", () => readCreature(actor).ac === 17);
  expectSome("getHeaderControlsActorSheetV2", offered);
}

export const typeChecks = (): SelfCheck[] => [
  ...(Object.keys(TYPES) as ModuleType[]).map((type) => ({
    id: `type.${type}`,
    title: t("SWV.selfCheck.type", { type: typeLabel(type) }),
    run: () => tryType(type),
  })),
  ...ownActorChecks(),
  defineCheck("profile", profile),
];
