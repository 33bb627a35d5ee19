import type { Locator } from "playwright-core";
import { holds, printFigure, rounded } from "../../tools/bench/measure";
import { storedMatch } from "../support/circle";
import { openTable, type Tab, type TableOptions } from "../support/table";
import { hottest, ownTime, samplesOf, sum } from "./samples";

export const SEED = Number(process.env.BENCH_SEED ?? 1);

const SAMPLE_MICROSECONDS = 400;
const CLICK_TO_CARD_MS = 30;
/** These files are on nearly every stack, and so are of no help in a profile. */
const PLUMBING = /^(foundry\/errors|ui\/displayedMatches|referee\/(requestHandler|requestChannel|queue))/;

/** By nearest rank, so the 95th of fewer than twenty is the slowest. */
export const percentile = (values: number[], share: number) =>
  values.toSorted((first, second) => first - second)[Math.ceil(share * values.length) - 1];

export const heading = (title: string) => console.log(`\n${title}`);

export async function benchTable(options: TableOptions) {
  const table = await openTable({ seed: SEED, ...options });
  table.context.setDefaultTimeout(60_000);
  return table.join();
}

/** Times what is done in one tab. A lap runs from the press until the whole table is idle. */
export class Stopwatch {
  #laps = [];

  private constructor(
    readonly tab: Tab,
    private readonly session,
  ) {}

  static async start(tab: Tab) {
    const session = await tab.page.context().newCDPSession(tab.page);
    await tab.evaluate(() => {
      // Listeners run in the order in which they were added, so the module has drawn the card by then.
      globalThis.cardHook ??= Hooks.on("renderChatMessageHTML", () => void (globalThis.cardAt ??= performance.now()));
    });
    await session.send("Performance.enable");
    await session.send("Profiler.enable");
    await session.send("Profiler.setSamplingInterval", { interval: SAMPLE_MICROSECONDS });
    await session.send("Profiler.start");
    return new Stopwatch(tab, session);
  }

  /** In seconds: the profiler's clock, the CPU time of the page's main thread, and the page's zero of time. */
  async #clocks() {
    const { metrics } = await this.session.send("Performance.getMetrics");
    return ["Timestamp", "ThreadTime", "NavigationStart"].map(
      (wanted) => metrics.find(({ name }) => name === wanted).value,
    );
  }

  /** What has happened in the page since this was last called. */
  #seen() {
    return this.tab.evaluate(() => {
      const { cardAt } = globalThis;
      globalThis.cardAt = undefined;
      return { cardAt, writes: practiceTable.writes.splice(0), notices: practiceTable.notified.splice(0) };
    });
  }

  async time<T>(what: string, act: () => Promise<T>, isClick = false): Promise<T> {
    await this.#seen();
    const [from, cpuBefore] = await this.#clocks();
    const result = await act();
    await this.tab.table.idle();
    // Some views are drawn by a timer, after the writes.
    await this.tab.table.idle();
    const [to, cpuAfter, zero] = await this.#clocks();
    const { writes, notices, cardAt } = await this.#seen();
    const card = cardAt ? zero + cardAt / 1000 : to;
    this.#laps.push({ what, from, card, to, cpu: (cpuAfter - cpuBefore) * 1000, writes, isClick });
    if (notices.length > 0) throw new Error(`“${what}” was not carried out: ${notices.join(" ")}`);
    return result;
  }

  /** Playwright finds the button before the lap begins. */
  async click(what: string, button: Locator) {
    await button.hover();
    const { mouse } = button.page();
    await this.time(what, () => mouse.down().then(() => mouse.up()), true);
  }

  /** Calls the public API in the page, and returns the match's id and status. */
  call(what: string, name: string, ...given: unknown[]) {
    return this.time(what, () => callApi(this.tab, name, ...given));
  }

  async stop() {
    const samples = samplesOf((await this.session.send("Profiler.stop")).profile);
    await this.session.detach();
    return this.#laps.map((lap) => {
      const during = samples.filter(({ at }) => at >= lap.from && at < lap.to);
      const beforeCard = during.filter(({ at }) => at < lap.card);
      return {
        ...lap,
        during,
        beforeCard,
        own: ownTime(during, during, lap.cpu),
        toCard: ownTime(beforeCard, during, lap.cpu),
      };
    });
  }

  /** Prints each feature, and then the budgets, over all the clicks that wrote to the world. */
  async report() {
    const laps = await this.stop();
    for (const what of new Set(laps.map((lap) => lap.what)))
      printLaps(
        what,
        laps.filter((lap) => lap.what === what),
      );
    const clicks = laps.filter(({ isClick, writes }) => isClick && writes.length > 0);
    if (clicks.length > 0) printBudgets(clicks);
  }
}

export const callApi = (tab: Tab, name: string, ...given: unknown[]) =>
  tab.evaluate(
    async ([path, args]) => {
      const call = foundry.utils.getProperty(game.modules.get("sting-wing-vine").api, path);
      const { id, status, question } = (await call(...args)) ?? {};
      return { id, status, question };
    },
    [name, given],
  );

function printLaps(what: string, laps) {
  const [own, all] = [laps.map((lap) => lap.own), laps.map(({ cpu }) => cpu)];
  const toCard = laps.filter(({ card, to }) => card < to).map((lap) => lap.toCard);
  const note = [
    `slowest of ${laps.length} ${rounded(Math.max(...own))}`,
    ...(toCard.length > 0 ? [`up to the card ${rounded(percentile(toCard, 0.5))}`] : []),
    `whole tab ${rounded(percentile(all, 0.5))}`,
  ].join(", ");
  printFigure({ what, value: percentile(own, 0.5), unit: "ms", note });
  if (process.env.BENCH_PROFILE) printProfile(laps.flatMap(({ during }) => during));
}

function printProfile(samples) {
  console.log(`      in: ${hottest(samples, 8, (stack) => [stack.at(-1).replace(/:\d+$/, "")])}`);
  if (process.env.BENCH_PROFILE)
    console.log(`      under: ${hottest(samples, 16, (stack) => stack.filter((place) => !PLUMBING.test(place)))}`);
}

function printBudgets(clicks) {
  const value = percentile(
    clicks.map(({ toCard }) => toCard),
    0.95,
  );
  const what = `click to card, 95th percentile of ${clicks.length}`;
  const figure = { what, value, unit: "ms", budget: { atMost: CLICK_TO_CARD_MS } };
  printFigure(figure);
  if (!holds(figure))
    printProfile(clicks.flatMap(({ toCard, beforeCard }) => (toCard > CLICK_TO_CARD_MS ? beforeCard : [])));

  // "update Token" and "create Token" cannot share a batch, so each is a kind.
  const repeats = clicks.flatMap(({ what, writes }) =>
    writes.map((kind) => ({ what, kind, count: sum(writes.map((other) => Number(other === kind))) })),
  );
  const most = repeats.reduce((worst, repeat) => (repeat.count > worst.count ? repeat : worst));
  const note = most.count > 1 ? `${most.kind}, in “${most.what}”` : "";
  printFigure({ what: "most writes of one kind in a click", value: most.count, unit: "", budget: { atMost: 1 }, note });
}

/** The bytes of a match's journal entry, in kB. */
export const storedSize = (tab: Tab, id: string) =>
  tab.evaluate((entry) => new Blob([JSON.stringify(game.journal.get(entry).toObject())]).size / 1000, id);

export const matchWindow = (tab: Tab) => tab.page.locator(".swv-match");

export const named = (scope: Locator, name: string | RegExp) => scope.getByRole("button", { name, exact: true }).last();

export async function finishStep(gm) {
  const { id, question } = await storedMatch(gm);
  if (question) await callApi(gm, "send", id, "finish");
  await gm.table.idle();
}

/** In a crowd the token under the pointer may be another, so the HUD is bound to this one as a right click would. */
export async function openHud(tab: Tab, tokenId: string) {
  await tab.hover(tokenId);
  await tab.evaluate(async (id) => {
    canvas.tokens.get(id).control();
    await canvas.tokens.hud.bind(canvas.tokens.get(id));
  }, tokenId);
  return tab.hud;
}

/** Presses what the scope offers next, so many times or until it offers nothing. */
export async function pressOn(watch: Stopwatch, what: string, scope: () => Locator | Promise<Locator>, times: number) {
  for (let done = 0; done < times; done++) {
    const next = (await scope()).locator(".swv-primary").first();
    if ((await next.count()) > 0) await watch.click(what, next);
    else if (done === 0) throw new Error(`There is nothing to press for “${what}”`);
    else return;
  }
}

/** Times opening a token's sheet, and changing one of its fields. */
export async function timeSheet(watch: Stopwatch, name: string, field: string) {
  const { tab } = watch;
  for (const value of [4, 3, 5]) {
    const sheet = await watch.time("sheet: open", () => tab.openSheet(name));
    await sheet.locator(`[data-field="${field}"]`).first().fill(String(value));
    await watch.time("sheet: change a number", () => tab.page.keyboard.press("Tab"));
    await tab.click(sheet.locator('[data-action="close"]'));
  }
}
