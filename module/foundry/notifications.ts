import { t } from "./i18n";
import type { Scale } from "./units";

/** Notifications are HTML, so a name in one is escaped. */
export function notify(level: "info" | "warn" | "error", text: string): void {
  ui.notifications?.[level](foundry.utils.escapeHTML(text));
}

const announced = new Set<string>();

/** Says what an unknown unit is taken for, once for each. Call it where the rules measure. */
export function announceUnit({ assumed, label }: Scale): void {
  if (!assumed || announced.has(label)) return;
  announced.add(label);
  notify("info", t("SWV.unknownUnit", { unit: label }));
}
