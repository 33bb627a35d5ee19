import { getPath, type Readable } from "../data/documents";
import { isBlank, NONE, quote, tryRead, type Field } from "../data/fields";
import { refuseFault } from "../data/profile";
import { DEFENCE_LISTS } from "../data/stats";
import { dataFault, dataPath, moduleTypeOf } from "../data/typeData";
import { TYPES } from "../data/types";
import { attempt } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { required } from "../rules/refusal";

/** A titled group of fields on a sheet. */
export interface Section {
  /** A language key. */
  title: string;
  /** Keys of the type's data, such as "ac" or "hp.value". */
  fields: readonly string[];
  /** A language key, for a line under the title. */
  hint?: string;
  /** Closed until the user opens it. */
  folded?: boolean;
}

export const DEFENCE_SECTION: Section = {
  title: "SWV.sheet.section.defences",
  hint: "SWV.sheet.defencesHint",
  fields: Object.keys(DEFENCE_LISTS),
  folded: true,
};

/** What templates/sheets/input.hbs draws. */
export interface Input {
  key: string;
  /** The key without dots, because Foundry finds the focused input again by a CSS selector. */
  id: string;
  label: string;
  hint: string;
  kind: Field["kind"];
  text: string;
  isOn: boolean;
  options: { value: string; label: string; selected: boolean }[];
  /** Says what could not be read. */
  problem: string;
  locked: boolean;
}

const ALIASES: Record<string, string> = { "hp.value": "hp", "hp.max": "maxHp" };

export const labelOf = (key: string): string => t(`SWV.field.${ALIASES[key] ?? key}`);

export function inputOf(key: string, field: Field, value: unknown, unreadable?: string): Input {
  const choices = field.choices?.map((choice) => ({ value: choice, label: t(`SWV.choice.${choice}`) })) ?? [];
  const options = field.optional ? [{ value: NONE, label: NONE }, ...choices] : choices;
  const text = field.show(value);
  return {
    key,
    id: key.replace(".", "-"),
    label: labelOf(key),
    hint: game.i18n.has(`SWV.hint.${key}`) ? t(`SWV.hint.${key}`) : "",
    kind: field.kind,
    text,
    isOn: value === true,
    options: options.map((option) => ({ ...option, selected: option.value === text })),
    problem: unreadable === undefined ? "" : t("SWV.sheet.unreadable", { found: unreadable }),
    locked: false,
  };
}

const fieldOf = (document: Readable, key: string): Field =>
  getPath(TYPES[required(moduleTypeOf(document), "notOurs", { name: document.name })], key) as Field;

/** The input for a field of one of our documents. */
export function dataInput(document: Readable, key: string): Input {
  const field = fieldOf(document, key);
  const raw = getPath(document, `${dataPath(document)}.${key}`);
  const value = tryRead(field, raw);
  const unreadable = value === undefined && !isBlank(raw) ? quote(raw) : undefined;
  return { ...inputOf(key, field, value ?? field.initial, unreadable), locked: dataFault(document) !== null };
}

/** Update data for what was typed into a field of one of our documents. */
export function dataUpdate(document: Readable, key: string, typed: unknown): Record<string, unknown> {
  refuseFault(document, dataFault(document));
  const field = fieldOf(document, key);
  return { [`${dataPath(document)}.${key}`]: isBlank(typed) && field.optional ? null : field.read(typed) };
}

const isBox = (element: Element | null): element is HTMLInputElement =>
  element?.matches("input[type=text][data-field], textarea[data-field]") ?? false;

interface Sheet {
  rendered: boolean;
  element: HTMLElement;
  render(): unknown;
}

function focusedBox({ rendered, element }: Sheet): HTMLInputElement | null {
  const focused = rendered ? element.querySelector(":focus") : null;
  return isBox(focused) ? focused : null;
}

/** Drawing the sheet again would lose what is being typed, so it waits until the user leaves the box. */
export function waitsForTyping(sheet: Sheet): boolean {
  const box = focusedBox(sheet);
  if (!box || box.value === box.defaultValue) return false;
  box.onblur = () => void setTimeout(() => sheet.render());
  return true;
}

/** Foundry gives a redrawn box its focus back, but not the selection that tabbing into it made. */
export function reselect(sheet: Sheet): void {
  const box = focusedBox(sheet);
  if (box?.type === "text") box.select();
}

/**
 * Saves one of our inputs by itself, so that two people can edit a sheet at once. A refused value stays in its box,
 * marked as invalid. Returns false for any other input.
 */
export function saveInput(
  sheet: Sheet,
  event: Event,
  save: (key: string, typed: unknown) => Promise<unknown>,
): boolean {
  // Not `instanceof`: on V14 a sheet may be in another browser window, which has classes of its own.
  const input = event.target as HTMLInputElement;
  const key = input.dataset.field;
  if (!key) return false;
  void attempt(async () => {
    input.ariaInvalid = "true";
    const saving = save(key, input.type === "checkbox" ? input.checked : input.value);
    input.ariaInvalid = null;
    if (isBox(input)) input.defaultValue = input.value;
    // An update that changes nothing causes no render, which would leave a cleared box blank.
    if (!(await saving)) await sheet.render();
  });
  return true;
}

/** Sections as templates/sheets/sections.hbs draws them. Those that the user has opened or closed stay so. */
export function sectionViews(sections: Section[], input: (key: string) => Input, drawn: HTMLElement | null): object[] {
  return sections.map(({ title, hint, fields, folded }) => {
    const inputs = fields.map(input);
    const hasProblem = inputs.some(({ problem }) => problem);
    const before = drawn?.querySelector<HTMLDetailsElement>(`details[data-section="${title}"]`);
    return { title, hint, inputs, hasProblem, open: before?.open ?? (hasProblem || !folded) };
  });
}
