import { getPath, type Readable } from "../data/documents";
import { isBlank, NONE, quote, readTyped, tryRead, type Field } from "../data/fields";
import { refuseFault } from "../data/profile";
import { DEFENCE_LISTS } from "../data/stats";
import { dataFault, dataPath, moduleTypeOf } from "../data/typeData";
import { TYPES } from "../data/types";
import { t } from "../foundry/i18n";
import { Refusal, required } from "../rules/refusal";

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

export const labelOf = (key: string): string =>
  t(key === "name" ? "SWV.sheet.name" : `SWV.field.${ALIASES[key] ?? key}`);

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

/** The input for a field of one of our documents. It shows what is stored, or else the value that play uses in its place. */
export function dataInput(document: Readable, key: string, inPlay?: unknown): Input {
  const field = fieldOf(document, key);
  const raw = getPath(document, `${dataPath(document)}.${key}`);
  const value = tryRead(field, raw);
  const unreadable = value === undefined && !isBlank(raw) ? quote(raw) : undefined;
  return {
    ...inputOf(key, field, inPlay === undefined ? (value ?? field.initial) : inPlay, unreadable),
    locked: dataFault(document) !== null,
  };
}

/** Update data for what was typed into a field of one of our documents. */
export function dataUpdate(document: Readable, key: string, typed: unknown): Record<string, unknown> {
  if (key === "name") return { name: required(String(typed).trim() || null, "leftBlank") };
  refuseFault(document, dataFault(document));
  const field = fieldOf(document, key);
  if (isBlank(typed) && !field.optional && field.kind !== "prose") throw new Refusal("leftBlank");
  return { [`${dataPath(document)}.${key}`]: isBlank(typed) && field.optional ? null : readTyped(field, typed) };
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
