import { currentUser, game } from "./game";
import { closest } from "./html";
import { strict } from "./strict";

interface Binding {
  key: string;
  modifiers?: string[];
}

interface KeyContext {
  event: KeyboardEvent;
  key: string;
  isShift: boolean;
  isControl: boolean;
  isAlt: boolean;
  repeat: boolean;
  up: boolean;
}

interface Action {
  name: string;
  editable?: Binding[];
  uneditable?: Binding[];
  reservedModifiers?: string[];
  restricted?: boolean;
  repeat?: boolean;
  precedence?: number;
  onDown?(context: KeyContext): unknown;
  onUp?(context: KeyContext): unknown;
}

const actions = new Map<string, Action>();
const bindingsOf = (action?: Action): Binding[] => [...(action?.uneditable ?? []), ...(action?.editable ?? [])];

export const keybindings = strict("game.keybindings", {
  actions,

  register(namespace: string, name: string, action: Action): void {
    if (game.user) throw new Error("You cannot register a Keybinding after the init hook");
    actions.set(`${namespace}.${name}`, action);
  },

  get(namespace: string, name: string): Binding[] {
    return bindingsOf(actions.get(`${namespace}.${name}`));
  },
});

function onKey(event: KeyboardEvent): void {
  // Foundry ignores keys while a field has the focus, or a button inside a form.
  if (!game.ready || closest(event, "input, select, textarea, [contenteditable], form button, [data-keyboard-focus]"))
    return;
  const { code: key, shiftKey: isShift, altKey: isAlt, repeat } = event;
  const [isControl, up] = [event.ctrlKey || event.metaKey, event.type === "keyup"];
  const held = Object.entries({ Shift: isShift, Control: isControl, Alt: isAlt });
  const matches = (action: Action, { key: bound, modifiers = [] }: Binding): boolean =>
    bound === key &&
    held.every(([name, down]) => modifiers.includes(name) === down || action.reservedModifiers?.includes(name));

  for (const action of [...actions.values()].sort((a, b) => (a.precedence ?? 1) - (b.precedence ?? 1))) {
    if ((action.restricted && !currentUser().isGM) || (repeat && !action.repeat)) continue;
    if (!bindingsOf(action).some((binding) => matches(action, binding))) continue;
    if (action[up ? "onUp" : "onDown"]?.({ event, key, isShift, isControl, isAlt, repeat, up })) {
      return event.preventDefault();
    }
  }
}

addEventListener("keydown", onKey);
addEventListener("keyup", onKey);
