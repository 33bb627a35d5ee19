import { t } from "../foundry/i18n";
import { MODULE_ID } from "../foundry/id";
import type { Result } from "./run";

export function summariseResults(results: Result[]): string {
  const count = (wanted: Result["outcome"]): number => results.filter(({ outcome }) => outcome === wanted).length;
  return t("SWV.selfCheck.summary", { passed: count("pass"), failed: count("fail"), skipped: count("skipped") });
}

const named = (found: { id: string; version: string | null } | undefined): string => `${found?.id} ${found?.version}`;

/** Plain text for a bug report. It has versions and results, and nothing of the world's own. */
export function bugReport(results: Result[]): string {
  const others = game.modules.filter(({ id, active }) => active && id !== MODULE_ID);
  const line = ({ outcome, id, title, detail }: Result): string =>
    `${outcome.toUpperCase().padEnd("skipped".length)} ${id}: ${title}${detail && ` (${detail})`}`;
  return [
    named(game.modules.get(MODULE_ID)),
    `Foundry VTT ${game.version}`,
    t("SWV.selfCheck.report.system", { system: named(game.system) }),
    t("SWV.selfCheck.report.modules", { modules: others.map(named).join(", ") || "–" }),
    t("SWV.selfCheck.report.browser", { browser: navigator.userAgent }),
    "",
    summariseResults(results),
    ...results.map(line),
  ].join("\n");
}
