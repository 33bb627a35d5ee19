import type { Store } from "../../../sandbox/world/store";

/** What the server needs of a tab. */
export interface Client {
  /** Runs a task in a moment, unless the tab has closed by then. */
  soon(task: () => void): void;
  /** Makes the tab's own objects, as its `instanceof` expects. */
  parse: typeof JSON.parse;
}

/** What the tabs of one world share: in memory, in place of IndexedDB, BroadcastChannel and Web Locks. */
export class Server {
  readonly #documents = new Map<string, string>();
  readonly #log: string[] = [];
  #channels: { name: string; client: Client; hear(json: string): void }[] = [];
  #locks: { name: string; mode: string; client: Client; grant(): void }[] = [];

  /** The work waits for nothing but the store, so it is over before any other tab's begins. */
  async transact<T>(client: Client, work: (store: Store) => Promise<T>): Promise<T> {
    await new Promise<void>((resolve) => client.soon(resolve));
    const [documents, log] = [this.#documents, this.#log];
    const list = (texts: unknown[]) => client.parse(`[${texts.join()}]`);
    return work({
      all: async () => list([...documents.keys()].sort().map((uuid) => documents.get(uuid))),
      get: async (uuid) => list([documents.get(uuid)])[0],
      put: (uuid, stored) => documents.set(uuid, JSON.stringify(stored)),
      delete: (uuid) => documents.delete(uuid),
      clear: () => documents.clear(),
      append: async (operation) => log.push(JSON.stringify({ sequence: log.length + 1, operation })),
      entriesAfter: async (sequence) => list(log.slice(sequence)),
      lastSequence: async () => log.length,
    });
  }

  openChannel(client: Client, name: string) {
    const postMessage = (data: unknown): void => {
      const json = JSON.stringify(data);
      for (const other of this.#channels) {
        if (other !== own && other.name === name) other.client.soon(() => other.hear(json));
      }
    };
    const channel = Object.assign(new EventTarget(), { postMessage, onmessage: null as EventListener | null });
    channel.addEventListener("message", (event) => channel.onmessage?.(event));
    const hear = (json: string) => channel.dispatchEvent(new MessageEvent("message", { data: client.parse(json) }));
    const own = { name, client, hear };
    this.#channels.push(own);
    return channel;
  }

  /** As the table uses them: a tab holds its own lock for life, and the others ask to share it to hear of its end. */
  locksFor(client: Client) {
    return {
      query: async () => ({ held: this.#locks.filter(({ mode }) => mode === "exclusive") }),
      request: (name: string, ...rest: unknown[]): void => {
        const grant = () => client.soon(rest.at(-1) as () => void);
        const isHeld = this.#locks.some((lock) => lock.name === name && lock.mode === "exclusive");
        this.#locks.push({ name, mode: rest.length > 1 ? "shared" : "exclusive", client, grant });
        if (!isHeld) grant();
      },
    };
  }

  disconnect(client: Client): void {
    const freed = this.#locks.find((lock) => lock.client === client && lock.mode === "exclusive")?.name;
    this.#channels = this.#channels.filter((channel) => channel.client !== client);
    this.#locks = this.#locks.filter((lock) => lock.client !== client);
    for (const lock of this.#locks) if (lock.name === freed) lock.grant();
  }
}
