import { pause, queue, track } from "../core/activity";
import { duplicate } from "../core/objects";
import { strict } from "../core/strict";
import { randomID } from "../core/utils";
import { switches, WORLD_NAME } from "../switches";
import { commit, entriesAfter, type Entry, replaceWorld } from "./database";
import type { Operation } from "./operations";

type Message =
  | { kind: "write"; entry: Entry }
  | { kind: "socket"; channel: string; payload: unknown; userId: string; after: number }
  | { kind: "joined" }
  | { kind: "reset" };

interface Client {
  userId: string;
  /** Applies a write to this tab's documents. */
  apply(operation: Operation): void;
  setActiveUsers(ids: Set<string>): void;
}

type SocketListener = (payload: unknown, userId: string) => unknown;

/** What a test can make go wrong in this tab. */
export const faults = {
  /** Milliseconds for a round trip to the server. */
  latency: switches.latency,
  /** Holds back the module's incoming socket messages, so that later writes overtake them. */
  socketDelay: 0,
  /** Delivers each of the module's socket messages twice. */
  socketRepeat: false,
  /** The share of writes that fail, from 0 to 1. */
  failRate: 0,
  /** Lets `after` writes of this type (or of any) through, then fails one. */
  failNext: null as { type?: string; after?: number } | null,
};

/** This tab's successful writes, such as "update Token". */
export const writes: string[] = [];
/** The same writes as they were sent: each as JSON, in bytes of UTF-8. */
export const sizes: { write: string; bytes: number }[] = [];

const channel = new BroadcastChannel(WORLD_NAME);
const [inbound, outbound] = [queue(), queue()];
const listeners = new Map<string, SocketListener[]>();
const watchedTabs = new Set<string>();
let client: Client;
let applied = 0;

const post = (message: Message): void => channel.postMessage(message);

/** Waits for half a round trip. Each direction keeps its order, as on one socket. */
function travel<T>(direction: typeof inbound, arrive: () => T | Promise<T>): Promise<T> {
  const journey = faults.latency > 0 ? pause(faults.latency / 2) : null;
  return direction(async () => {
    await journey;
    return arrive();
  });
}

async function catchUp(sequence: number, known?: Entry): Promise<void> {
  if (sequence <= applied) return;
  for (const entry of known?.sequence === applied + 1 ? [known] : await entriesAfter(applied)) {
    if (entry.sequence > sequence) return;
    if (entry.sequence !== applied + 1) return location.reload();
    applied = entry.sequence;
    client.apply(entry.operation);
  }
}

function shouldFail({ type }: Operation): boolean {
  const { failNext } = faults;
  if (!failNext || (failNext.type ?? type) !== type) return Math.random() < faults.failRate;
  faults.failNext = failNext.after ? { ...failNext, after: failNext.after - 1 } : null;
  return !failNext.after;
}

/** Resolves once the write has come back and been applied here. */
export async function write(operation: Operation): Promise<void> {
  const sent = duplicate(operation);
  const entry = await travel(outbound, async () => {
    if (shouldFail(sent))
      throw new Error(`The practice table failed this write on purpose: ${sent.action} ${sent.type}`);
    const committed = await commit(sent).catch(async (refusal: unknown) => {
      // On one socket, a refusal cannot overtake the news of the write that caused it.
      await inbound(() => catchUp(Infinity));
      throw refusal;
    });
    post({ kind: "write", entry: committed });
    return committed;
  });
  const write = `${sent.action} ${sent.type}`;
  writes.push(write);
  sizes.push({ write, bytes: new TextEncoder().encode(JSON.stringify(sent)).length });
  await travel(inbound, () => catchUp(entry.sequence, entry));
}

export const socket = strict("game.socket", {
  connected: true,

  on(name: string, listener: SocketListener): void {
    listeners.set(name, [...(listeners.get(name) ?? []), listener]);
  },

  off(name: string, listener?: SocketListener): void {
    listeners.set(name, listeners.get(name)?.filter((other) => listener && other !== listener) ?? []);
  },

  /** Reaches every other tab, but not this one. */
  emit(name: string, data: unknown): void {
    const message = { channel: name, payload: duplicate(data), userId: client.userId, after: applied };
    void travel(outbound, () => post({ kind: "socket", ...message }));
  },
});

async function deliver({ channel: name, payload, userId }: Message & { kind: "socket" }): Promise<void> {
  if (faults.socketDelay > 0) await pause(faults.socketDelay);
  for (let copies = faults.socketRepeat ? 2 : 1; copies > 0; copies--) {
    for (const listener of listeners.get(name) ?? []) listener(duplicate(payload), userId);
  }
}

/** Each tab holds a lock named after its user, which the browser lets go of when the tab closes. */
async function checkPresence(): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  const tabs = held.flatMap(({ name, mode }) =>
    mode === "exclusive" && name?.startsWith(`${WORLD_NAME}/`) ? name : [],
  );
  for (const tab of tabs.filter((name) => !watchedTabs.has(name))) {
    watchedTabs.add(tab);
    void navigator.locks.request(tab, { mode: "shared" }, () => void inbound(checkPresence));
  }
  client.setActiveUsers(new Set(tabs.map((name) => name.split("/")[1] ?? "")));
}

async function receive(message: Message): Promise<void> {
  if (message.kind === "write") await catchUp(message.entry.sequence, message.entry);
  else if (message.kind === "joined") await checkPresence();
  else if (message.kind === "reset") location.reload();
  else {
    await catchUp(message.after);
    void deliver(message);
  }
}

/** Joins a world that this tab has read up to `sequence`. Nothing arrives until `loaded` resolves. */
export async function connect(joining: Client, sequence: number, loaded: Promise<void>): Promise<void> {
  [client, applied] = [joining, sequence];
  channel.onmessage = ({ data }: MessageEvent<Message>) => void travel(inbound, () => receive(data));
  void inbound(() => loaded.then(() => catchUp(Infinity)));
  await new Promise((held) => {
    void navigator.locks.request(`${WORLD_NAME}/${client.userId}/${randomID()}`, () => new Promise(() => held(null)));
  });
  await checkPresence();
  post({ kind: "joined" });
}

export async function resetWorld(): Promise<void> {
  await track(replaceWorld([]));
  for (const key of Object.keys(localStorage)) if (key.startsWith(WORLD_NAME)) localStorage.removeItem(key);
  post({ kind: "reset" });
  location.reload();
}

const markersHeard = new Map<number, number>();
const markers = new BroadcastChannel(`${WORLD_NAME}-markers`);
markers.onmessage = ({ data }: MessageEvent<number>) => markersHeard.set(data, (markersHeard.get(data) ?? 0) + 1);

/** When every tab calls this with the same round, each has heard all that the others had sent by then. */
export async function hearOthers(round: number, others: number): Promise<void> {
  markers.postMessage(round);
  while ((markersHeard.get(round) ?? 0) < others) {
    await new Promise((heard) => markers.addEventListener("message", heard, { once: true }));
  }
  markersHeard.delete(round);
}
