import { applyChanges, asData, asList, type Data, deepClone } from "../core/objects";

/** One write, to documents of one type with one parent. */
export interface Operation {
  action: "create" | "update" | "delete";
  type: string;
  /** The parent's UUID, or null for documents of the world itself. */
  parent: string | null;
  /** Whole documents, changes or nothing, each with its `_id`. */
  data: Data[];
  options: Data;
  userId: string;
  /** The items or effects of an unlinked token's actor, in case its delta has none of its own yet. */
  inherited?: Data[];
}

export const EMBEDDED_IN: Record<string, string | undefined> = {
  ActiveEffect: "effects",
  Combatant: "combatants",
  Item: "items",
  JournalEntryPage: "pages",
  Level: "levels",
  Region: "regions",
  Token: "tokens",
  Wall: "walls",
};

export function missing(type: string, id: unknown): never {
  throw new Error(`${type} "${id}" does not exist!`);
}

/** Applies an operation, in place, to the sources of the documents among which it works. */
export function applyToList(list: Data[], { action, type, data }: Operation): void {
  for (const entry of data) {
    const index = list.findIndex(({ _id }) => _id === entry._id);
    if (action === "create") {
      if (index < 0) list.push(deepClone(entry));
      // Two tabs may each be the first to write a setting.
      else if (type === "Setting") list[index] = deepClone(entry);
      else throw new Error(`The _id [${entry._id}] already exists within the ${type} collection.`);
    } else {
      const source = list[index] ?? missing(type, entry._id);
      if (action === "update") applyChanges(source, entry);
      else list.splice(index, 1);
    }
  }
}

/** Applies an operation on embedded documents, in place, to the source of their world document. */
export function applyWithin(root: Data, operation: Operation): void {
  const path = operation.parent?.split(".") ?? [];
  let holder = root;
  for (let at = 2; at < path.length; at += 2) {
    const [type = "", id] = path.slice(at);
    // The actor below a token is that token's delta.
    if (type === "Actor") holder = asData(holder.delta);
    else holder = asList(holder[EMBEDDED_IN[type] ?? ""]).find(({ _id }) => _id === id) ?? missing(type, id);
  }
  if (operation.type === "Actor") {
    for (const { _id, ...changes } of operation.data) applyChanges(asData(holder.delta), changes);
    return;
  }
  const field = EMBEDDED_IN[operation.type] ?? missing("An embedded", operation.type);
  applyToList(asList((holder[field] ??= deepClone(operation.inherited ?? []))), operation);
}
