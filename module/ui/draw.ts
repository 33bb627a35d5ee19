import morphdom from "morphdom";
import { attempt } from "../foundry/errors";
import { followPress, keepFocus } from "./focus";
import { html } from "./templates";

/** The named inputs around a button: its nearest `[data-swv-form]`, or else all that was drawn with it. */
export type Inputs = Record<string, string>;

/** Something to press, on a card, a HUD or a window. */
export interface Button {
  label: string;
  /** A Font Awesome Free name, such as "dice-d20". */
  icon?: string;
  /** The thing to press next. */
  primary?: boolean;
  /** Enter in a box beside it presses this, and not the primary one. */
  takesEnter?: boolean;
  /** Takes a row of its own. */
  wide?: boolean;
  pressed?: boolean;
  /** Why it cannot be pressed. */
  disabled?: string;
  /** A double click counts twice. */
  repeats?: boolean;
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
  /** Tells whether something else has been put in the element since. */
  first?: ChildNode | null;
}

const drawings = new WeakMap<HTMLElement, Drawing>();
let collected: Button[] = [];

export function registerDrawHelpers(): void {
  Handlebars.registerHelper({
    /** `<button type="button" {{swvAction action}}>` makes any element press an Action. */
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

function keepUsersChanges(shown: HTMLElement, next: HTMLElement): boolean {
  if (shown.tagName === "DETAILS") next.toggleAttribute("open", shown.hasAttribute("open"));
  // A browser's extension may have marked the box, which is no reason to empty it.
  if (isTextBox(shown) && isTextBox(next) && shown.name === next.name && shown.defaultValue === next.defaultValue)
    next.value = shown.value;
  // An input is left alone for as long as its markup is the same.
  return !shown.isEqualNode(next);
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
    const button = typing ? buttonForEnter(drawing, formOf(root, target)) : target.closest("[data-swv-action]");
    if (!button) return;
    // The HUD is a form that Enter would submit.
    event.preventDefault();
    event.stopPropagation();
    followPress(root);
    void press(root, drawing, button, event.repeat);
  });
  return drawing;
}

const formOf = (root: HTMLElement, element: Element): Element => element.closest("[data-swv-form]") ?? root;

const actionOf = ({ actions }: Drawing, button: Element): Button | undefined =>
  actions[Number(button.getAttribute("data-swv-action"))];

const buttonForEnter = (drawing: Drawing, form: Element): Element | null =>
  [...form.querySelectorAll("[data-swv-action]")].find((button) => actionOf(drawing, button)?.takesEnter) ??
  form.querySelector(".swv-primary");

async function press(root: HTMLElement, drawing: Drawing, button: Element, again: boolean): Promise<void> {
  const action = actionOf(drawing, button);
  if (!action || action.disabled) return;
  if (!action.repeats && (again || drawing.busy.has(action.label))) return;
  const inputs = readInputs(formOf(root, button));
  if (!action.repeats) drawing.busy.add(action.label);
  markUnavailable(root, drawing);
  await attempt(() => action.run(inputs));
  drawing.busy.delete(action.label);
  markUnavailable(root, drawing);
}

/** Not `disabled`, which would drop the keyboard's focus. */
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
