import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, expect, inject, onTestFinished } from "vitest";
import { DIST } from "../../tools/build/files";
import { type ServedTable, serveTable } from "../../tools/cli/table";
import { findBrowser } from "../../tools/setup/findBrowser";
import type { NodeBrowser } from "./node/browser";
import { Tab } from "./tableTab";

export type { Tab };
export type UserKey = "gm" | "assistant" | "player1" | "player2" | "player3" | "player4";

/** Both versions of Foundry, or only this one when ONE_VERSION is set, as it is to keep CI short. */
export const versions = (only: 13 | 14): (13 | 14)[] => (process.env.ONE_VERSION ? [only] : [13, 14]);

/** The table's switches, as docs/developers/practice-table.md lists them. */
export interface Switches {
  version?: 13 | 14;
  system?: string;
  scene?: string;
  seed?: number;
  theme?: "light" | "dark";
  latency?: number;
  dice3d?: true | "mute";
  rideable?: "disallow" | "dismount" | "moveridden";
  hostile?: boolean;
  canvas?: boolean;
  chat?: boolean;
  module?: boolean;
  hint?: boolean;
  welcome?: boolean;
  hurry?: boolean;
  show?: "full" | "brief" | "off";
  openCards?: boolean;
  askEverywhere?: boolean;
}

/** Cards are open and a question is in every place, so that a test can read any line and press wherever it likes. */
const USUAL_SWITCHES: Switches = {
  hurry: true,
  hint: false,
  seed: 1,
  show: "off",
  openCards: true,
  askEverywhere: true,
};

/** Cards are folded and a question is asked once, as they are for a user who has changed no setting. */
export const AS_SHIPPED = { openCards: false, askEverywhere: false } satisfies Switches;

export interface TableOptions
  extends Switches, Pick<BrowserContextOptions, "viewport" | "reducedMotion" | "deviceScaleFactor"> {
  /** A route prefix, such as "/foundry". */
  prefix?: string;
}

/**
 * Chromium builds its address bar's pop-ups for every window, which costs as much as loading the table.
 * This list takes the place of Playwright's own, so it repeats those that keep the browser quiet and steady.
 */
const UNWANTED = [
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "AimEnabled", "LensOverlay", "MediaRouter", "OptimizationHints"],
  ...["NetworkTimeServiceQuerying", "PreconnectToSearch", "HttpsUpgrades", "PaintHolding"],
  ...["AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"],
];

const servers = new Map<string, Promise<ServedTable>>();
let browser: Promise<Browser> | undefined;

afterAll(async () => {
  await (await browser)?.close();
  for (const served of servers.values()) (await served).server.close();
});

async function launch(): Promise<Browser> {
  if (!existsSync(join(DIST, "table/index.html"))) throw new Error("Build first: npm run build -- --quick");
  // Pages are composited in software; only WebGL, which a screenshot needs, goes through SwiftShader.
  const args = ["--disable-gpu", "--enable-unsafe-swiftshader", `--disable-features=${UNWANTED.join()}`];
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: findBrowser(), args });
}

/** Chromium slows a tab that is behind another to one frame a second, so each user gets a separate window. */
async function newWindow(context: BrowserContext): Promise<Page> {
  const [first] = context.pages();
  if (!first || nodeBuild) return context.newPage();
  const session = await context.newCDPSession(first);
  const { browserContextId } = (await session.send("Target.getTargetInfo")).targetInfo;
  const opened = context.waitForEvent("page");
  await session.send("Target.createTarget", { url: "about:blank", browserContextId, newWindow: true });
  await session.detach();
  return opened;
}

/** One world, and the tabs that share it. */
export class Table {
  /** Every uncaught error and console.error in any tab. Any that is not expected fails the test. */
  readonly errors: string[] = [];
  readonly #expected: RegExp[] = [];
  #tabs: Tab[] = [];
  readonly #imports: Promise<unknown>[] = [];
  #round = 0;

  constructor(
    readonly context: BrowserContext,
    readonly url: string,
    readonly switches: Switches,
  ) {}

  /** Opens a tab as a user, and waits until it is ready. */
  async join(user: UserKey = "gm", switches: Switches = {}): Promise<Tab> {
    const page = await newWindow(this.context);
    page.on("pageerror", (error) => this.errors.push(`${user}: ${error.stack ?? error.message}`));
    page.on("console", (message) => {
      if (message.type() === "error") this.errors.push(`${user}: ${message.text()} (${message.location().url})`);
    });
    page.on("request", (request) => {
      if (request.resourceType() !== "script" || !request.url().includes("/modules/")) return;
      // The table cannot see the module's dynamic imports. Importing the same file waits until it has run.
      this.#imports.push(page.evaluate(`import(${JSON.stringify(request.url())}).then(() => null)`).catch(() => null));
    });
    const all = Object.entries({ ...USUAL_SWITCHES, ...this.switches, ...switches, user });
    const query = all.map(([name, value]) => [name, String(typeof value === "boolean" ? Number(value) : value)]);
    const tab = new Tab(this, page);
    await page.goto(`${this.url}?${new URLSearchParams(query)}`);
    this.#tabs.push(tab);
    await tab.started();
    return tab;
  }

  /** Waits until no tab has a write, message, render or token move unfinished. Throws on an unexpected error. */
  async idle(): Promise<void> {
    this.#tabs = this.#tabs.filter(({ page }) => !page.isClosed());
    for (let [before, after] = ["", "first"]; before !== after;) {
      const imported = (await Promise.all(this.#imports)).length;
      const round = [++this.#round, this.#tabs.length - 1];
      const counts = this.#tabs.map(({ page }) => page.evaluate((args) => practiceTable.settle(...args), round));
      [before, after] = [after, String([await Promise.all(counts), imported, this.#imports.length])];
    }
    this.checkErrors();
  }

  /** Lets errors that match pass, for a test that causes them on purpose. */
  allowErrors(...patterns: RegExp[]): void {
    this.#expected.push(...patterns);
  }

  checkErrors(): void {
    const unexpected = this.errors.filter((error) => !this.#expected.some((pattern) => pattern.test(error)));
    expect(unexpected.join("\n\n"), "errors in the browser").toBe("");
  }
}

/** Under tests/world/, the folder of scripts that run in Node. Elsewhere there is none, and tabs are Chromium's. */
const nodeBuild = inject("nodeBuild");
/** The world that this test opened last, if it is in Node. */
let inNode: NodeBrowser | undefined;

async function newContext(prefix: string, options: BrowserContextOptions): Promise<[BrowserContext, string]> {
  if (nodeBuild) {
    const { NodeBrowser, ORIGIN } = await import("./node/browser");
    inNode = new NodeBrowser(nodeBuild, options);
    // It has only the part of Playwright's interface that tests of logic need.
    return [inNode as unknown as BrowserContext, `${ORIGIN}/`];
  }
  const served = servers.get(prefix) ?? serveTable(DIST, 0, prefix);
  servers.set(prefix, served);
  const context = await (await (browser ??= launch())).newContext(options);
  context.setDefaultTimeout(20_000);
  return [context, (await served).url];
}

/** Lets time go by at the table. In Node the clock jumps, so this costs only the work that falls due. */
export const pause = (milliseconds: number): Promise<void> => inNode?.clock.pass(milliseconds) ?? sleep(milliseconds);

/** `expect.poll`, for what the module does after a wait of its own, such as a new referee's. */
export function eventually<T>(read: () => T | Promise<T>) {
  return expect.poll(() => pause(100).then(read), { timeout: 30_000, interval: 1 });
}

/** Makes a new world for this test, and closes it afterwards. Call it inside `it`. */
export async function openTable(options: TableOptions = {}): Promise<Table> {
  const {
    prefix = "",
    viewport = { width: 1366, height: 768 },
    reducedMotion,
    deviceScaleFactor,
    ...switches
  } = options;
  const [context, url] = await newContext(prefix, { viewport, reducedMotion, deviceScaleFactor });
  const table = new Table(context, url, switches);
  onTestFinished(async () => {
    await context.close();
    table.checkErrors();
  });
  return table;
}
