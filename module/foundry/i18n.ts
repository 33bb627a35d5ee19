import { Refusal } from "../rules/refusal";
import { MODULE_ID } from "./id";
import { formatLength, scaleOf, type Scale } from "./units";

export type Words = Record<string, string | number>;

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u202a-\u202e\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Keeps a right-to-left name from reordering the sentence and the numbers around it. */
const isolate = (text: string): string => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** A string of the language file, as plain text. With a `count` of 1, `<key>_one` takes its place if there is one. */
export function t(key: string, words?: Words): string {
  if (!words) return game.i18n.localize(key);
  const isolated = Object.entries(words).map(([name, word]) => [name, isolate(String(word))]);
  const singular = words.count === 1 && game.i18n.has(`${key}_one`);
  return game.i18n.format(singular ? `${key}_one` : key, Object.fromEntries(isolated));
}

export const signed = (number: number): string => (number < 0 ? `−${-number}` : `+${number}`);

/** Notifications are HTML, so a name in one is escaped. */
export function notify(level: "info" | "warn" | "error", text: string): void {
  ui.notifications?.[level](foundry.utils.escapeHTML(text));
}

/** Any error as a reason that can be shown. One that is not a Refusal is a fault, and is logged too. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  console.warn(`${MODULE_ID} |`, error);
  return new Refusal("fault", { message: error instanceof Error ? error.message : String(error) });
}

/** The rules refuse in feet, and name those figures in `lengths`. People read them in the unit of the map in view. */
function withLengths(data: Words): Words {
  const scale = canvas.scene ? scaleOf(canvas.scene) : { label: "ft", feetPerUnit: 1 };
  const names = typeof data.lengths === "string" ? data.lengths.split(" ") : [];
  return { ...data, ...Object.fromEntries(names.map((name) => [name, formatLength(Number(data[name]), scale)])) };
}

const announced = new Set<string>();

/** Says what an unknown unit is taken for, once for each. Call it where the rules measure. */
export function announceUnit({ assumed, label }: Scale): void {
  if (!assumed || announced.has(label)) return;
  announced.add(label);
  notify("info", t("SWV.unknownUnit", { unit: label }));
}

export function explain(error: unknown): string {
  const { reason, data } = asRefusal(error);
  return t(`SWV.refusal.${reason}`, withLengths(data));
}

/** Runs what a click or a hook asked for, and tells the user if it was refused. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    notify(error instanceof Refusal ? "warn" : "error", explain(error));
  }
}

/** Escapes text for stored HTML, where Foundry would also turn `[[…]]`, `@UUID[…]` and addresses into rolls and links. */
export const inert = (text: string): string =>
  foundry.utils.escapeHTML(isolate(text)).replace(/[[@:]/g, "<span>$&</span>");
