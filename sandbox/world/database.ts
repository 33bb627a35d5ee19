import { applyToList, applyWithin, missing, type Operation } from "./operations";
import { type Entry, type Store, type Stored, transact } from "./store";

export type { Entry, Stored };

function putAll(store: Store, stored: Stored[]): void {
  for (const entry of stored) store.put(`${entry.type}.${entry.source._id}`, entry);
}

export function readWorld(): Promise<{ stored: Stored[]; sequence: number }> {
  return transact("readonly", async (store) => ({ stored: await store.all(), sequence: await store.lastSequence() }));
}

/** Fills the world, unless another tab has just done so. */
export function seedWorld(stored: Stored[]): Promise<void> {
  return transact("readwrite", async (store) => {
    if ((await store.all()).length === 0) putAll(store, stored);
  });
}

/** Tabs that are open do not notice until they reload. */
export function replaceWorld(stored: Stored[]): Promise<void> {
  return transact("readwrite", async (store) => {
    store.clear();
    putAll(store, stored);
  });
}

export function entriesAfter(sequence: number): Promise<Entry[]> {
  return transact("readonly", (store) => store.entriesAfter(sequence));
}

/** Does what Foundry's server does with a write: all of it, or, if it throws, none. */
export function commit(operation: Operation): Promise<Entry> {
  return transact("readwrite", async (store) => {
    const { type, parent, data } = operation;
    if (parent) {
      const [rootType = "", rootId] = parent.split(".");
      const root = (await store.get(`${rootType}.${rootId}`)) ?? missing(rootType, rootId);
      applyWithin(root.source, operation);
      store.put(`${rootType}.${rootId}`, root);
    } else {
      const keys = data.map(({ _id }) => `${type}.${_id}`);
      const found = await Promise.all(keys.map((key) => store.get(key)));
      const sources = found.flatMap((stored) => (stored ? [stored.source] : []));
      applyToList(sources, operation);
      if (operation.action === "delete") for (const key of keys) store.delete(key);
      for (const source of sources) store.put(`${type}.${source._id}`, { type, source });
    }
    return { sequence: await store.append(operation), operation };
  });
}
