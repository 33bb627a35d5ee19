import { asData, type Data } from "../core/objects";

type Step = "dragstart" | "dragend" | "dragover" | "dragenter" | "dragleave" | "drop";

interface DragDropConfig {
  dragSelector?: string | null;
  dropSelector?: string | null;
  permissions?: Partial<Record<Step, (selector?: string | null) => boolean>>;
  callbacks?: Partial<Record<Step, (event: DragEvent) => unknown>>;
}

export function getDragEventData(event: DragEvent): Data {
  try {
    return asData(JSON.parse(event.dataTransfer?.getData("text/plain") ?? ""));
  } catch {
    return {};
  }
}

export class DragDrop {
  constructor(readonly config: DragDropConfig = {}) {}

  static get implementation(): typeof DragDrop {
    return DragDrop;
  }

  bind(root: HTMLElement): this {
    const { dragSelector, dropSelector, permissions = {}, callbacks = {} } = this.config;
    const all = (selector: string): HTMLElement[] => [...root.querySelectorAll<HTMLElement>(selector)];
    const listen = (elements: HTMLElement[], steps: Step[], cancel: boolean): void => {
      for (const element of elements) {
        for (const step of steps) {
          element[`on${step}`] = (event) => {
            if (cancel) event.preventDefault();
            void callbacks[step]?.(event);
          };
        }
      }
    };
    if (dragSelector && (permissions.dragstart?.(dragSelector) ?? true)) {
      for (const element of all(dragSelector)) element.draggable = true;
      listen(all(dragSelector), ["dragstart", "dragend"], false);
    }
    if (permissions.drop?.(dropSelector) ?? true) {
      const zones = !dropSelector || root.matches(dropSelector) ? [root] : all(dropSelector);
      listen(zones, ["dragover", "dragenter", "dragleave", "drop"], true);
    }
    return this;
  }
}
