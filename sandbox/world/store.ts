import { promisifyRequest as done } from "idb-keyval";
import type { Data } from "../core/objects";
import { WORLD_NAME } from "../switches";
import type { Operation } from "./operations";

/** A document of the world itself, with all that is embedded in it. */
export interface Stored {
  type: string;
  source: Data;
}

export interface Entry {
  sequence: number;
  operation: Operation;
}

/** Where the world is kept: its documents by UUID, and a log of the latest writes. Tests in Node keep it in memory. */
export interface Store {
  all(): Promise<Stored[]>;
  get(uuid: string): Promise<Stored | undefined>;
  put(uuid: string, stored: Stored): void;
  delete(uuid: string): void;
  /** Deletes every document, and keeps the log. */
  clear(): void;
  /** Logs a write, and resolves to its number. */
  append(operation: Operation): Promise<number>;
  entriesAfter(sequence: number): Promise<Entry[]>;
  lastSequence(): Promise<number>;
}

/** How far behind a tab may fall and still catch up. */
const LOG_LENGTH = 2000;

const opening = indexedDB.open(WORLD_NAME);
opening.onupgradeneeded = () => {
  opening.result.createObjectStore("documents");
  opening.result.createObjectStore("log", { keyPath: "sequence", autoIncrement: true });
};
const database = done(opening);

/** IndexedDB runs writing transactions one at a time across tabs, which gives the world one order of writes. */
export async function transact<T>(mode: IDBTransactionMode, work: (store: Store) => Promise<T>): Promise<T> {
  const transaction = (await database).transaction(["documents", "log"], mode, { durability: "relaxed" });
  const [documents, log] = [transaction.objectStore("documents"), transaction.objectStore("log")];
  const result = await work({
    all: () => done(documents.getAll()),
    get: (uuid) => done(documents.get(uuid)),
    put: (uuid, stored) => documents.put(stored, uuid),
    delete: (uuid) => documents.delete(uuid),
    clear: () => documents.clear(),
    async append(operation) {
      const sequence = Number(await done(log.add({ operation })));
      log.delete(sequence - LOG_LENGTH);
      return sequence;
    },
    entriesAfter: (sequence) => done(log.getAll(IDBKeyRange.lowerBound(sequence, true))),
    lastSequence: async () => Number((await done(log.openKeyCursor(null, "prev")))?.key ?? 0),
  });
  await done(transaction);
  return result;
}
