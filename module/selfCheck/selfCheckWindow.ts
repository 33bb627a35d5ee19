import { attempt } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { notify } from "../foundry/notifications";
import { referee } from "../referee";
import { PlainWindow, templatePart } from "../ui/form";
import { cleanUp } from "./cleanUp";
import { bugReport, summariseResults } from "./report";
import { runChecks, type Progress } from "./run";

const ICONS = { pass: "circle-check", fail: "circle-xmark", skipped: "circle-minus" };
const WORST_FIRST = ["fail", "skipped", "pass"];

/** A run is kept outside its window, so that closing the window by accident loses nothing. */
let running: AbortController | undefined;
let progress: Progress | undefined;

async function start(): Promise<void> {
  if (running) return;
  running = new AbortController();
  try {
    await runChecks(running.signal, (latest) => {
      progress = latest;
      // Once the run has begun, the buttons are left alone: replacing Stop in the middle of a click would lose the click.
      void selfCheckWindow.render(latest.results.length > 0 ? { parts: ["results"] } : {});
    });
  } finally {
    running = undefined;
    await openSelfCheck();
  }
}

class SelfCheckWindow extends PlainWindow {
  static override DEFAULT_OPTIONS = {
    id: "swv-self-check",
    window: { title: "SWV.selfCheck.title" },
    position: { width: 520, top: 60 },
    actions: {
      start: () => attempt(start),
      // The second half of a double click on Run can land on Stop.
      stop: (event: PointerEvent) => event.detail < 2 && running?.abort(),
      takeOver: () => attempt(() => referee.lock.take()),
      copy: SelfCheckWindow.#onCopy,
    },
  };

  static override PARTS = {
    results: templatePart("self-check/results", { scrollable: ["ol"] }),
    buttons: templatePart("self-check/buttons"),
  };

  protected override async _prepareContext(): Promise<object> {
    const results = progress?.results ?? [];
    const rank = ({ outcome }: { outcome: string }): number => WORST_FIRST.indexOf(outcome);
    const rows = (running ? results.toReversed() : results.toSorted((a, b) => rank(a) - rank(b))).map((result) => ({
      ...result,
      icon: ICONS[result.outcome],
      word: t(`SWV.selfCheck.outcome.${result.outcome}`),
    }));
    return {
      rows,
      running: running && { done: results.length, total: progress?.total },
      summary: progress && summariseResults(results),
      failed: results.some(({ outcome }) => outcome === "fail"),
      report: progress && !running && bugReport(results),
      isReferee: referee.isActive,
    };
  }

  static async #onCopy(this: SelfCheckWindow): Promise<void> {
    try {
      await navigator.clipboard.writeText(bugReport(progress?.results ?? []));
      notify("info", t("SWV.selfCheck.copied"));
    } catch {
      // A page served without https has no clipboard, so the report is selected for the GM to copy.
      this.element.querySelector("details")?.toggleAttribute("open", true);
      this.element.querySelector("textarea")?.select();
      notify("warn", t("SWV.refusal.selfCheckNoClipboard"));
    }
  }
}

const selfCheckWindow = new SelfCheckWindow();

// Without `force`, Foundry does not render a window that is closed.
referee.lock.onChange(() => void selfCheckWindow.render());

export const openSelfCheck = (): Promise<void> => selfCheckWindow.open();

/** Deletes what an interrupted run has left in the world. Call it in the referee's queue. */
export async function clearLeftovers(): Promise<void> {
  if (running) return;
  await cleanUp();
  notify("info", t("SWV.selfCheck.clearedLeftovers"));
}
