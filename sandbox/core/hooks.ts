import { deprecated, strict } from "./strict";

type Listener = (...args: never[]) => unknown;

interface Registration {
  id: number;
  fn: Listener;
  once: boolean;
}

const events: Record<string, Registration[] | undefined> = {};
let lastId = 0;

/** Foundry logs what a listener throws, and goes on to the next. */
function run(hook: string, { id, fn, once }: Registration, args: unknown[]): unknown {
  if (once) Hooks.off(hook, id);
  try {
    return Reflect.apply(fn, undefined, args);
  } catch (error) {
    console.error(`Error thrown in a listener of the hook "${hook}"`, error);
    return undefined;
  }
}

export const Hooks = strict("Hooks", {
  events,

  on(hook: string, fn: Listener, { once = false } = {}): number {
    if (hook === "renderChatMessage") deprecated("The hook renderChatMessage", "renderChatMessageHTML");
    events[hook] = [...(events[hook] ?? []), { id: ++lastId, fn, once }];
    return lastId;
  },

  once(hook: string, fn: Listener): number {
    return this.on(hook, fn, { once: true });
  },

  off(hook: string, listener: number | Listener): void {
    events[hook] = events[hook]?.filter(({ id, fn }) => id !== listener && fn !== listener);
  },

  /** Stops, and returns false, at the first listener that returns false. */
  call(hook: string, ...args: unknown[]): boolean {
    return (events[hook] ?? []).every((listener) => run(hook, listener, args) !== false);
  },

  callAll(hook: string, ...args: unknown[]): true {
    for (const listener of events[hook] ?? []) run(hook, listener, args);
    return true;
  },
});
