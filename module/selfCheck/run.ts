import { explain } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { referee } from "../referee";
import { Refusal } from "../rules/refusal";
import { defineCheck, Failure, pause, Skip, withHooks, type SelfCheck } from "./check";
import { canvasChecks, openingChecks } from "./checks/canvas";
import { chatChecks } from "./checks/chat";
import { dccChecks } from "./checks/dcc";
import { documentChecks } from "./checks/documents";
import { gameChecks } from "./checks/games";
import { movementChecks } from "./checks/movement";
import { packageChecks } from "./checks/package";
import { typeChecks } from "./checks/types";
import { v14Checks } from "./checks/v14";
import { cleanUp } from "./cleanUp";
import { withPrivateCards } from "./privateCards";
import { saveView } from "./view";

export interface Result extends Omit<SelfCheck, "run"> {
  outcome: "pass" | "fail" | "skipped";
  detail: string;
}

export interface Progress {
  results: Result[];
  total: number;
}

const LONGEST_CHECK_MS = 60_000;
const ERROR_LEVELS = ["warn", "error"] as const;

/**
 * Collects warnings and errors while `work` runs. Foundry only logs what a hook throws, and the module turns a fault
 * into a notification, so neither would reach the caller.
 */
async function collectErrors(errors: string[], work: () => Promise<unknown>): Promise<void> {
  const notifications = ui.notifications as unknown as Record<string, (text: unknown, ...rest: unknown[]) => unknown>;
  const restorers = ERROR_LEVELS.map((level) => {
    const [own, show] = [Object.getOwnPropertyDescriptor(notifications, level), notifications[level]];
    notifications[level] = (text, ...rest) => {
      errors.push(new DOMParser().parseFromString(String(text), "text/html").body.textContent);
      return show?.call(notifications, text, ...rest);
    };
    return () =>
      own ? Object.defineProperty(notifications, level, own) : Reflect.deleteProperty(notifications, level);
  });
  try {
    await withHooks({ error: (where: string, error: Error) => errors.push(`${where}: ${error.message}`) }, work);
  } finally {
    for (const restore of restorers) restore();
  }
}

async function runCheck({ run, ...named }: SelfCheck): Promise<Result> {
  const errors: string[] = [];
  const overdue = async (): Promise<never> => {
    await pause(LONGEST_CHECK_MS);
    throw new Failure(t("SWV.selfCheck.overdue", { seconds: LONGEST_CHECK_MS / 1000 }));
  };
  try {
    await collectErrors(errors, () => Promise.race([run(), overdue()]));
  } catch (error) {
    if (error instanceof Skip) return { ...named, outcome: "skipped", detail: error.message };
    errors.push(error instanceof Failure ? error.message : explain(error));
  }
  return { ...named, outcome: errors.length > 0 ? "fail" : "pass", detail: [...new Set(errors)].join(" ") };
}

const allChecks = (): SelfCheck[] =>
  [
    packageChecks,
    openingChecks,
    documentChecks,
    typeChecks,
    chatChecks,
    canvasChecks,
    movementChecks,
    dccChecks,
    gameChecks,
    v14Checks,
  ].flatMap((group) => group());

/** Makes every check in turn, until the signal stops it, and then clears up. */
export async function runChecks(signal: AbortSignal, onProgress: (progress: Progress) => void): Promise<void> {
  // Only the referee's tab can keep its cards from the players.
  if (!referee.isActive) throw new Refusal("selfCheckNotReferee");
  const checks = allChecks();
  const closing = [defineCheck("viewBack", saveView()), defineCheck("clearedUp", () => referee.enqueue(cleanUp))];
  const progress: Progress = { results: [], total: checks.length + closing.length };
  const stopped = (): never => {
    throw new Skip(signal.aborted ? "stopped" : "refereeChanged");
  };

  onProgress(progress);
  await withPrivateCards(async () => {
    for (const next of [...checks, ...closing]) {
      const goesOn = closing.includes(next) || (!signal.aborted && referee.isActive);
      progress.results.push(await runCheck(goesOn ? next : { ...next, run: stopped }));
      onProgress(progress);
    }
  });
}
