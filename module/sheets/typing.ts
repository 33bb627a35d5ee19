import { tryRead, type Field } from "../data/fields";
import { STATS } from "../data/stats";
import { ITEM_TYPES } from "../data/types";
import { attempt, explain } from "../foundry/errors";
import { Refusal } from "../rules/refusal";
import { labelOf } from "./inputs";

// How a sheet saves what is typed into it, and keeps that safe while it is drawn again.

interface Sheet {
  element: HTMLElement;
  isEditable: boolean;
  document: { update(changes: object): Promise<unknown> };
  render(): unknown;
}

/** Update data for what was typed into a field. It throws a Refusal for a value that cannot be read. */
type ChangeFor = (key: string, typed: unknown) => object;

const BOXES = "input[type=text][data-field], textarea[data-field]";

const { shortRange, mediumRange, longRange } = ITEM_TYPES.aerialWeapon;

/** In each group, no number may be more than one that comes after it. */
const ASCENDING: Record<string, Field<number>>[] = [
  { hp: STATS.hp, maxHp: STATS.maxHp },
  { "hp.value": STATS.hp, "hp.max": STATS.maxHp },
  { shortRange, mediumRange, longRange },
];

const keyOf = (input: HTMLElement): string => input.dataset.field ?? "";

/** Boxes that have been typed into since they were last saved or refused. */
const unsaved = new WeakSet<EventTarget>();

/** A default follows the number beside it, so it is never out of order. */
const isDefault = (box: HTMLElement): boolean => box.closest('[data-origin="default"]') !== null;

/**
 * The inputs that are saved with this one. A number that was refused for being out of order is tried again with its
 * neighbour, so that a group can be typed in any order.
 */
function savedWith(sheet: Sheet, input: HTMLInputElement): HTMLInputElement[] {
  const group = ASCENDING.find((fields) => keyOf(input) in fields) ?? {};
  const numbers = Object.entries(group).flatMap(([key, field]) => {
    const box = sheet.element.querySelector<HTMLInputElement>(`[data-field="${key}"]`);
    const value = tryRead(field, field.tidy?.(box?.value ?? ""));
    if (!box || value === undefined) return [];
    const isTyped = box === input || box.ariaInvalid === "true";
    return isTyped || !isDefault(box) ? { box, value, isTyped, label: labelOf(key) } : [];
  });
  for (const [index, low] of numbers.entries()) {
    const high = numbers.slice(index + 1).find(({ value, isTyped }) => value < low.value && (isTyped || low.isTyped));
    if (high) throw new Refusal("outOfOrder", { low: low.label, more: low.value, high: high.label, less: high.value });
  }
  return [...new Set([...numbers.filter(({ isTyped }) => isTyped).map(({ box }) => box), input])];
}

function changeIn(input: HTMLInputElement, changeFor: ChangeFor): object {
  try {
    return changeFor(keyOf(input), input.type === "checkbox" ? input.checked : input.value);
  } catch (error) {
    throw new Refusal("inField", { label: labelOf(keyOf(input)), problem: explain(error) });
  }
}

/** Saves an input by itself, so that two people can edit a sheet at once. A refused value stays in its box, marked as invalid. */
async function save(sheet: Sheet, input: HTMLInputElement, changeFor: ChangeFor): Promise<void> {
  unsaved.delete(input);
  input.ariaInvalid = "true";
  const inputs = savedWith(sheet, input);
  const changes = Object.assign({}, ...inputs.map((one) => changeIn(one, changeFor))) as object;
  for (const one of inputs) one.ariaInvalid = null;
  // An update that changes nothing causes no render, which would leave a cleared box blank.
  if (!(await sheet.document.update(changes))) await sheet.render();
}

/** Call once the sheet has its frame. */
export function saveAsTyped(sheet: Sheet, changeFor: ChangeFor): void {
  const commit = (event: Event): void => {
    // Not `instanceof`: on V14 a sheet may be in another browser window, which has classes of its own.
    const input = event.target as HTMLInputElement;
    if (keyOf(input) && sheet.isEditable) void attempt(() => save(sheet, input, changeFor));
  };
  const { element } = sheet;
  element.addEventListener("change", commit);
  element.addEventListener("input", ({ target }) => void (target && unsaved.add(target)));
  // The browser reports no change when what was typed is what the box showed, but that too must be stored.
  element.addEventListener("focusout", (event) => void (event.target && unsaved.has(event.target) && commit(event)));
}

/**
 * Runs `replace`, which swaps a sheet's parts for new ones, and puts back the caret and any refused text. While
 * something is half typed it does nothing, and has the sheet drawn again when the user leaves that box.
 */
export function keepTyping(sheet: Sheet, content: HTMLElement, replace: () => void): void {
  const boxes = [...content.querySelectorAll<HTMLInputElement>(BOXES)];
  const focused = boxes.find((box) => box === content.ownerDocument.activeElement);
  if (focused && unsaved.has(focused)) {
    focused.onblur = () => void setTimeout(() => sheet.render());
    return;
  }
  const [start, end] = [focused?.selectionStart ?? 0, focused?.selectionEnd ?? 0];
  replace();
  for (const old of boxes) {
    const box = content.querySelector<HTMLInputElement>(`[data-field="${keyOf(old)}"]`);
    if (!box) continue;
    if (old.ariaInvalid && box.defaultValue === old.defaultValue) [box.value, box.ariaInvalid] = [old.value, "true"];
    if (old === focused) box.setSelectionRange(start, start < end && end === old.value.length ? box.value.length : end);
  }
}
