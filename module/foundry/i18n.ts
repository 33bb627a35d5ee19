export type Substitutions = Record<string, string | number>;

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u202a-\u202e\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Keeps a right-to-left name from reordering the sentence and the numbers around it. */
const isolate = (text: string): string => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** A string of the language file, as plain text. With a `count` of 1, `<key>_one` takes its place if there is one. */
export function t(key: string, words?: Substitutions): string {
  if (!words) return game.i18n.localize(key);
  const isolated = Object.entries(words).map(([name, word]) => [name, isolate(String(word))]);
  const singular = words.count === 1 && game.i18n.has(`${key}_one`);
  return game.i18n.format(singular ? `${key}_one` : key, Object.fromEntries(isolated));
}

/**
 * The `count` that makes a verb agree with a name that a user typed: 2 for "Claws" or "Talons of Ice", and 1 for
 * "Cutlass" or "Staff of Storms". The language file has the pattern of a plural.
 */
export function countOf(name: string): number {
  const [head = ""] = name.split(new RegExp(t("SWV.grammar.afterNoun"), "i"));
  return new RegExp(t("SWV.grammar.plural"), "i").test(head.trim()) ? 2 : 1;
}

export const signed = (number: number): string => (number < 0 ? `−${-number}` : `+${number}`);

/** Escapes text for stored HTML, where Foundry would also turn `[[…]]`, `@UUID[…]` and addresses into rolls and links. */
export const escapeEnrichers = (text: string): string =>
  foundry.utils.escapeHTML(isolate(text)).replace(/[[@:]/g, "<span>$&</span>");
