import morphdom from "morphdom";
import { attempt } from "../foundry/errors";
import { followPress, keepFocus } from "./focus";
import { html } from "./templates";

/** The values of the named inputs in a button's nearest `[data-swv-form]`, or else in all that was drawn with it. */
export type Inputs = Record<string, string>;

/** A button on a card, the token HUD or a live window. */
export interface Button {
  label: string;
  /** The label said in full, for the tooltip and the accessible name. It starts with the label. */
  fullLabel?: string;
  /** A Font Awesome Free name, such as "dice-d20". */
  icon?: string;
  /** Highlights it as the usual next step. */
  primary?: boolean;
  /** Enter in a nearby text box presses this button instead of the primary one. */
  takesEnter?: boolean;
  /** Takes a row of its own. */
  wide?: boolean;
  pressed?: boolean;
  /** Disables the button, with this reason as its tooltip. */
  disabled?: string;
  /**
   * Lets it be pressed again at once, and with `true` by a key that is held down too. Otherwise a double click, or a
   * click while it is running, is ignored.
   */
  repeats?: boolean | "byHand";
  /** May throw a Refusal, which is shown. */
  run(inputs: Inputs): unknown;
}

/** A part drawn by a template of its own, named by its path under templates/. */
export interface Block {
  template: string;
  data: object;
}

interface Drawing {
  actions: Button[];
  /** The labels of the actions that are still running. */
  busy: Set<string>;
  markup?: string;
  /** The root's first child after the last draw. If it differs now, other code has replaced the content. */
  first?: ChildNode | null;
}

const drawings = new WeakMap<HTMLElement, Drawing>();
let collected: Button[] = [];

export function registerDrawHelpers(): void {
  Handlebars.registerHelper({
    /** `<button type="button" {{swvAction button}}>` makes any element run a Button. */
    swvAction: (action: Button) => new Handlebars.SafeString(`data-swv-action="${collected.push(action) - 1}"`),
    swvBlock: ({ template, data }: Block) => new Handlebars.SafeString(html(template, data)),
  });
}

/** Draws a template into an element, changing only what differs, so that focus, scrolling and typed text survive. */
export function draw(root: HTMLElement, template: string, data: object): void {
  const actions: Button[] = (collected = []);
  const markup = `<div>${html(template, data)}</div>`;
  const drawing = drawings.get(root) ?? listen(root);
  // A click draws a view several times, as its writes come back, and parsing the markup is most of the cost.
  if (markup !== drawing.markup || root.firstChild !== drawing.first) {
    morphdom(root, markup, { childrenOnly: true, onBeforeElUpdated: keepUsersChanges });
  }
  Object.assign(drawing, { actions, markup, first: root.firstChild });
  markUnavailable(root, drawing);
  keepFocus();
}

const isTextBox = (element: HTMLElement): element is HTMLInputElement => element.matches('input[type="text"]');

function clearInputs(form: HTMLElement): void {
  for (const input of form.querySelectorAll("input")) {
    if (isTextBox(input)) input.value = input.defaultValue;
    input.checked = input.defaultChecked;
  }
  for (const option of form.querySelectorAll("option")) option.selected = option.defaultSelected;
}

function keepUsersChanges(current: HTMLElement, next: HTMLElement): boolean {
  // A form with another name asks another question.
  if (current.dataset.swvForm !== next.dataset.swvForm) clearInputs(current);
  if (current.tagName === "DETAILS") next.toggleAttribute("open", current.hasAttribute("open"));
  // Typed text is kept even if a browser extension has added attributes to the box.
  if (isTextBox(current) && isTextBox(next) && current.name === next.name && current.defaultValue === next.defaultValue)
    next.value = current.value;
  // An input is left alone for as long as its markup is the same.
  return !current.isEqualNode(next);
}

function listen(root: HTMLElement): Drawing {
  const drawing: Drawing = { actions: [], busy: new Set() };
  drawings.set(root, drawing);
  root.addEventListener("click", (event) => {
    const button = (event.target as Element).closest("[data-swv-action]");
    if (button) void press(root, drawing, button, event.detail === 2);
  });
  root.addEventListener("keydown", (event) => {
    const target = event.target as Element;
    // Outside a form, Foundry takes Tab to go to the next token, and a space to pause the game.
    if (event.key === "Tab" || event.key === " ") event.stopPropagation();
    if (event.key !== "Enter" && event.key !== " ") return;
    const typing = event.key === "Enter" && target.matches("input");
    const button = typing ? buttonForEnter(drawing, target) : target.closest("[data-swv-action]");
    if (!button) return;
    // The HUD is a form that Enter would submit.
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat && actionOf(drawing, button)?.repeats === "byHand") return;
    followPress(root);
    void press(root, drawing, button, event.repeat);
  });
  return drawing;
}

const formOf = (root: HTMLElement, element: Element): Element => element.closest("[data-swv-form]") ?? root;

const actionOf = ({ actions }: Drawing, button: Element): Button | undefined =>
  actions[Number(button.getAttribute("data-swv-action"))];

/** Only a box in a `[data-swv-form]` has a button of its own. In any other, Enter just confirms what was typed. */
function buttonForEnter(drawing: Drawing, input: Element): Element | undefined {
  const buttons = [...(input.closest("[data-swv-form]")?.querySelectorAll("[data-swv-action]") ?? [])];
  return (
    buttons.find((button) => actionOf(drawing, button)?.takesEnter) ??
    buttons.find((button) => button.matches(".swv-primary"))
  );
}

async function press(root: HTMLElement, drawing: Drawing, button: Element, isRepeat: boolean): Promise<void> {
  const action = actionOf(drawing, button);
  if (!action || action.disabled) return;
  if (!action.repeats && (isRepeat || drawing.busy.has(action.label))) return;
  const inputs = readInputs(formOf(root, button));
  if (!action.repeats) drawing.busy.add(action.label);
  markUnavailable(root, drawing);
  await attempt(() => action.run(inputs));
  drawing.busy.delete(action.label);
  markUnavailable(root, drawing);
}

/** Uses `aria-disabled`, because `disabled` would drop the keyboard's focus. */
function markUnavailable(root: HTMLElement, drawing: Drawing): void {
  for (const button of root.querySelectorAll("[data-swv-action]")) {
    const action = actionOf(drawing, button);
    if (action?.disabled || drawing.busy.has(action?.label ?? "")) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
}

/** A ticked box reads "on", and an empty one "". */
export function readInputs(form: Element): Inputs {
  const inputs: Inputs = {};
  for (const input of form.querySelectorAll<HTMLInputElement>("input[name], select[name], textarea[name]")) {
    if (input.type === "checkbox") inputs[input.name] = input.checked ? "on" : "";
    else if (input.type !== "radio" || input.checked) inputs[input.name] = input.value;
  }
  return inputs;
}
