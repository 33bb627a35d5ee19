// One load of the practice table's page: a `vm` context with its own globals, so no two tabs share module state.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "node:util";
import { constants, createContext, runInContext, Script } from "node:vm";
import { MessageChannel, moveMessagePortToContext, receiveMessageOnPort } from "node:worker_threads";
import { JSDOM, VirtualConsole } from "jsdom";
import type { NodeBrowser } from "./browser";
import { completeDom } from "./dom";
import type { Client } from "./server";
import { shareCompiledTemplates } from "./templates";
import { repliesTo } from "./worker";

const FRAME_MS = 16;
/** Shorter than a frame, so that waiting until the table is idle covers a chain of downloads. */
const DOWNLOAD_MS = 2;

function readBuild(folder: string) {
  const read = (name: string): string => readFileSync(join(folder, name), "utf8");
  const [table, module] = ["table.js", "module.js"].map((filename) => new Script(read(filename), { filename }));
  return { table, module, files: JSON.parse(read("files.json")) as Record<string, string> };
}

let build: ReturnType<typeof readBuild> | undefined;

export class TabWindow implements Client {
  /** The context's global object. An ordinary one, since a contextified one makes every global slow to read. */
  readonly global = createContext(constants.DONT_CONTEXTIFY);
  readonly parse = this.global.JSON.parse;
  readonly dom;
  readonly workers = new Set<EventTarget>();
  readonly #browser: NodeBrowser;
  readonly #report: (error: unknown) => void;
  readonly #ports = new MessageChannel();
  readonly #inbox = moveMessagePortToContext(this.#ports.port2, this.global);
  #isClosed = false;

  constructor(browser: NodeBrowser, url: string, report: (error: unknown) => void) {
    [this.#browser, this.#report] = [browser, report];
    build ??= readBuild(browser.buildFolder);
    const virtualConsole = new VirtualConsole().on("jsdomError", (error) => report(error.detail ?? error));
    this.dom = new JSDOM(build.files["/"], { url, virtualConsole }).window;
    completeDom(this.dom, browser.options);
    this.#copyDom();
    Object.assign(this.global, this.#timers(), this.#platform(build));
    build.table.runInContext(this.global);
  }

  run(code: string): unknown {
    return runInContext(code, this.global);
  }

  /** A structured clone that is made of this tab's own objects. */
  clone = <T>(value: T): T => {
    this.#ports.port1.postMessage(value);
    return receiveMessageOnPort(this.#inbox)!.message;
  };

  soon(task: () => void): void {
    this.#after(1, task);
  }

  close(): void {
    this.#isClosed = true;
    this.#browser.server.disconnect(this);
    this.#ports.port1.close();
  }

  #after(milliseconds: number, task: () => void): number {
    return this.#browser.clock.after(milliseconds, () => {
      try {
        if (!this.#isClosed) task();
      } catch (error) {
        this.#report(error);
      }
    });
  }

  #copyDom(): void {
    const { dom, global } = this;
    for (const name of Object.getOwnPropertyNames(dom)) {
      if (!(name in global) && !name.startsWith("_")) global[name] = dom[name];
    }
    for (const name of ["addEventListener", "removeEventListener", "dispatchEvent"]) global[name] = dom[name].bind(dom);
    global.window = global.self = global;
  }

  #timers() {
    const { clock } = this.#browser;
    const intervals = new Map<number, number>();
    const cancel = (id: number): void => clock.cancel(intervals.get(id) ?? id);
    const setInterval = (task: () => void, milliseconds: number): number => {
      const tick = (): void => (intervals.set(id, this.#after(milliseconds, tick)), task());
      const id = this.#after(milliseconds, tick);
      return id;
    };
    // No two readings are the same, since the chat log is sorted by them.
    const now = (): number => (clock.now += 0.001);
    this.global.Date.now = () => Math.floor(clock.origin + clock.now);
    return {
      setTimeout: (task: () => void, milliseconds = 0) => this.#after(milliseconds, task),
      setInterval,
      requestAnimationFrame: (task: (time: number) => void) => this.#after(FRAME_MS, () => task(now())),
      ...{ clearTimeout: cancel, clearInterval: cancel, cancelAnimationFrame: cancel },
      performance: { now, timeOrigin: clock.origin },
    };
  }

  #platform({ files, module }: ReturnType<typeof readBuild>) {
    const { server, localStorage } = this.#browser;
    const download = () => new Promise<void>((resolve) => this.#after(DOWNLOAD_MS, resolve));
    const fetch = async (address: string) => {
      await download();
      const { pathname } = new URL(address, this.dom.location.href);
      const text = files[pathname];
      if (text === undefined) this.#report(`Failed to load ${pathname}`);
      return { ok: text !== undefined, text: async () => text, json: async () => this.parse(text) };
    };
    const openChannel = (name: string) => server.openChannel(this, name);
    const startWorker = (script: string) => this.#startWorker(script);
    Object.assign(this.dom.navigator, { locks: server.locksFor(this) });
    return {
      ...{ fetch, localStorage, TextEncoder, TextDecoder, structuredClone: this.clone, reportError: this.#report },
      console: { ...console, error: (...parts: unknown[]) => this.#report(format(...parts)), warn: () => {} },
      BroadcastChannel: function (name: string) {
        return openChannel(name);
      },
      // build.ts passes the worker's script in the place of its address.
      Worker: function (script: string) {
        return startWorker(script);
      },
      // build.ts puts calls to these in the place of what only a browser can do.
      nodeTab: {
        download,
        runModule: async () => {
          await download();
          shareCompiledTemplates(this.global);
          return module.runInContext(this.global);
        },
        transact: (_mode: string, work) => server.transact(this, work),
      },
    };
  }

  /** The worker runs in this thread, to its end, and its messages then arrive one by one. */
  #startWorker(script: string) {
    const worker = new EventTarget();
    const ifRunning = (task: () => void): void => this.soon(() => this.workers.has(worker) && task());
    const reply = (data: unknown): void =>
      ifRunning(() => worker.dispatchEvent(new MessageEvent("message", { data: this.clone(data) })));
    this.workers.add(worker);
    return Object.assign(worker, {
      postMessage(data: unknown) {
        const request = structuredClone(data);
        ifRunning(() => repliesTo(script, request).forEach(reply));
      },
      terminate: () => this.workers.delete(worker),
    });
  }
}
