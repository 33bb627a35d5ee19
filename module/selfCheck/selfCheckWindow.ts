import { t } from "../foundry/i18n";
import { notify } from "../foundry/notifications";
import { referee } from "../referee";
import { Refusal } from "../rules/refusal";
import type { Block, Button } from "../ui/draw";
import { LiveWindow } from "../ui/window";
import { cleanUp } from "./cleanUp";
import { bugReport, summariseResults } from "./report";
import { runChecks, type Progress } from "./run";

const ICONS = { pass: "circle-check", fail: "circle-xmark", skipped: "circle-minus" };
const WORST_FIRST = ["fail", "skipped", "pass"];

/** A run outlasts its window, so that closing that by accident loses nothing. */
let running: AbortController | undefined;
let progress: Progress | undefined;
let open: SelfCheckWindow | undefined;

referee.lock.onChange(() => open?.refresh());

async function start(): Promise<void> {
  if (running) return;
  running = new AbortController();
  try {
    await runChecks(running.signal, (latest) => {
      progress = latest;
      open?.refresh();
    });
  } finally {
    running = undefined;
    await openSelfCheck();
  }
}

class SelfCheckWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "swv-self-check",
    classes: [],
    window: { title: "SWV.selfCheck.title" },
    position: { width: 520, top: 60 },
  };

  protected view(): Block {
    const results = progress?.results ?? [];
    const rank = ({ outcome }: { outcome: string }): number => WORST_FIRST.indexOf(outcome);
    const rows = (running ? results.toReversed() : results.toSorted((a, b) => rank(a) - rank(b))).map((result) => ({
      ...result,
      icon: ICONS[result.outcome],
      word: t(`SWV.selfCheck.outcome.${result.outcome}`),
    }));
    const data = {
      rows,
      running: running && { done: results.length, total: progress?.total },
      summary: progress && summariseResults(results),
      failed: results.some(({ outcome }) => outcome === "fail"),
      report: progress && !running && bugReport(results),
      notReferee: !running && !referee.isActive,
      actions: this.#actions(),
    };
    return { template: "self-check/window", data };
  }

  #actions(): Button[] {
    if (running) return [{ label: t("SWV.selfCheck.stop"), icon: "stop", run: () => running?.abort() }];
    const begin: Button = referee.isActive
      ? { label: t(progress ? "SWV.selfCheck.again" : "SWV.selfCheck.start"), icon: "play", run: start }
      : { label: t("SWV.match.refereeHere"), icon: "gavel", run: () => referee.lock.take() };
    const copy: Button = { label: t("SWV.selfCheck.copy"), icon: "copy", primary: true, run: () => this.#copy() };
    return progress ? [copy, begin] : [{ ...begin, primary: true }];
  }

  async #copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(bugReport(progress?.results ?? []));
    } catch {
      // A page served without https has no clipboard.
      this.body.querySelector("details")?.toggleAttribute("open", true);
      this.body.querySelector("textarea")?.select();
      throw new Refusal("selfCheckNoClipboard");
    }
    notify("info", t("SWV.selfCheck.copied"));
  }
}

export function openSelfCheck(): Promise<void> {
  if (!open?.rendered) open = new SelfCheckWindow();
  return open.open();
}

/** For the referee, who has found the scene of a run. */
export async function clearLeftovers(): Promise<void> {
  if (running) return;
  await cleanUp();
  notify("info", t("SWV.selfCheck.clearedLeftovers"));
}
