import type { Data } from "../core/objects";
import type { FoundryDocument } from "./document";

export interface Change {
  action: "create" | "update" | "delete";
  document: FoundryDocument;
  changed: Data;
  options: Data;
}

const listeners: ((change: Change) => void)[] = [];

/** Lets the table's own canvas and sidebar follow the documents. They hear of a change before any hook does. */
export function onChange(listener: (change: Change) => void): void {
  listeners.push(listener);
}

export function announce(change: Change): void {
  for (const listener of listeners) {
    try {
      listener(change);
    } catch (error) {
      console.error(error);
    }
  }
}
