import type { NodePage } from "./browser";

const BUTTONS = { left: 0, right: 2 };

/** A page's keyboard and mouse, as far as events go. No window ever covers the map, so the mouse is always on it. */
export class Input {
  readonly #page: NodePage;
  #shiftKey = false;
  #at = { clientX: 0, clientY: 0 };

  readonly mouse = {
    move: async (clientX: number, clientY: number) => {
      this.#at = { clientX, clientY };
      this.point(this.#board, "pointermove");
    },
    down: async ({ button = "left" } = {}) => {
      this.#focused.blur();
      this.point(this.#board, "pointerdown", { button: BUTTONS[button] });
    },
    up: async ({ button = "left", clickCount = 1 } = {}) => {
      this.point(this.#board, "pointerup", { button: BUTTONS[button] });
      if (clickCount === 2) this.point(this.#board, "dblclick");
    },
  };

  constructor(page: NodePage) {
    this.#page = page;
  }

  get #board(): HTMLElement {
    return this.#page.document.getElementById("board")!;
  }

  get #focused(): HTMLElement {
    return this.#page.document.activeElement as HTMLElement;
  }

  point(target: Element, type: string, more: PointerEventInit = {}): void {
    const init = { bubbles: true, cancelable: true, shiftKey: this.#shiftKey, ...this.#at, ...more };
    target.dispatchEvent(new this.#page.window.dom.PointerEvent(type, init));
  }

  async down(key: string): Promise<void> {
    if (key === "Shift") this.#shiftKey = true;
  }

  async up(key: string): Promise<void> {
    if (key === "Shift") this.#shiftKey = false;
  }

  /** In a field, Enter submits the form and Tab leaves the field. Where the focus goes next is a browser's matter. */
  async press(code: string): Promise<void> {
    const target = this.#focused as HTMLInputElement;
    const key = code.replace(/^Key(.)$/, (_, letter) => letter.toLowerCase());
    const init = { bubbles: true, cancelable: true, code, key, shiftKey: this.#shiftKey };
    const send = (type: string) => target.dispatchEvent(new this.#page.window.dom.KeyboardEvent(type, init));
    if (send("keydown") && target.localName === "input") {
      if (code === "Tab") target.blur();
      if (code === "Enter") submitFrom(target);
    }
    send("keyup");
  }
}

const edited = new WeakSet<Element>();

export function announce(field: Element, type: "input" | "change"): void {
  field.dispatchEvent(new field.ownerDocument.defaultView!.Event(type, { bubbles: true }));
}

function commit(field: Element): void {
  if (edited.delete(field)) announce(field, "change");
}

function submitFrom(field: HTMLInputElement): void {
  commit(field);
  const button = field.form?.querySelector<HTMLElement>("button:not([type]), [type=submit]");
  if (button) button.click();
  else if (field.form?.querySelectorAll("input").length === 1) field.form.requestSubmit();
}

/** Types over a field. As in a browser, `change` follows on Enter or when the field is left. */
export function type(field: HTMLInputElement, text: string): void {
  field.focus();
  field.value = text;
  edited.add(field);
  field.addEventListener("blur", () => commit(field), { once: true });
  announce(field, "input");
}
