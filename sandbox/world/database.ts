import { promisifyRequest as done } from "idb-keyval";
import type { Data } from "../core/objects";
import { switches } from "../switches";
import { applyToList, applyWithin, missing, type Operation } from "./operations";

/** A document of the world itself, with all that is embedded in it. */
export interface Stored {
  type: string;
  source: Data;
}

export interface Entry {
  sequence: number;
  operation: Operation;
}

export const WORLD_NAME = `practice-table-${switches.system}-v${switches.version}`;
/** How far behind a tab may fall and still catch up. */
const LOG_LENGTH = 2000;

const opening = indexedDB.open(WORLD_NAME);
opening.onupgradeneeded = () => {
  opening.result.createObjectStore("documents");
  opening.result.createObjectStore("log", { keyPath: "sequence", autoIncrement: true });
};
const database = done(opening);

/** IndexedDB runs writing transactions one at a time across tabs, which gives the world one order of writes. */
async function transact<T>(
  mode: IDBTransactionMode,
  work: (documents: IDBObjectStore, log: IDBObjectStore) => Promise<T>,
): Promise<T> {
  const transaction = (await database).transaction(["documents", "log"], mode, { durability: "relaxed" });
  const result = await work(transaction.objectStore("documents"), transaction.objectStore("log"));
  await done(transaction);
  return result;
}

export function readWorld(): Promise<{ stored: Stored[]; sequence: number }> {
  return transact("readonly", async (documents, log) => ({
    stored: await done(documents.getAll()),
    sequence: Number((await done(log.openKeyCursor(null, "prev")))?.key ?? 0),
  }));
}

/** Fills the world, unless another tab has just done so. */
export function seedWorld(stored: Stored[]): Promise<void> {
  return transact("readwrite", async (documents) => {
    if ((await done(documents.count())) > 0) return;
    for (const entry of stored) documents.put(entry, `${entry.type}.${entry.source._id}`);
  });
}

export function clearWorld(): Promise<void> {
  return transact("readwrite", async (documents) => void documents.clear());
}

export function entriesAfter(sequence: number): Promise<Entry[]> {
  return transact("readonly", (_, log) => done(log.getAll(IDBKeyRange.lowerBound(sequence, true))));
}

/** Does what Foundry's server does with a write: all of it, or, if it throws, none. */
export function commit(operation: Operation): Promise<Entry> {
  return transact("readwrite", async (documents, log) => {
    const { type, parent, data } = operation;
    if (parent) {
      const [rootType = "", rootId] = parent.split(".");
      const root: Stored = (await done(documents.get(`${rootType}.${rootId}`))) ?? missing(rootType, rootId);
      applyWithin(root.source, operation);
      documents.put(root, `${rootType}.${rootId}`);
    } else {
      const keys = data.map(({ _id }) => `${type}.${_id}`);
      const found = await Promise.all(keys.map((key) => done<Stored | undefined>(documents.get(key))));
      const sources = found.flatMap((stored) => (stored ? [stored.source] : []));
      applyToList(sources, operation);
      if (operation.action === "delete") for (const key of keys) documents.delete(key);
      for (const source of sources) documents.put({ type, source }, `${type}.${source._id}`);
    }
    const sequence = Number(await done(log.add({ operation })));
    log.delete(sequence - LOG_LENGTH);
    return { sequence, operation };
  });
}
