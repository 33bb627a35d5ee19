import { type Data, getProperty, isData, mergeObject } from "./objects";
import { strict } from "./strict";

const translations: Data = {};

export const i18n = strict("game.i18n", {
  lang: "en",
  translations,

  has(key: string): boolean {
    return typeof getProperty(translations, key) === "string";
  },

  /** Text that is not a key passes through, as in Foundry. A missing key in a known namespace throws, unlike there. */
  localize(key: string): string {
    const text = getProperty(translations, key);
    if (typeof text === "string") return text;
    const namespace = /^([\w-]+)\.\S*$/.exec(key)?.[1];
    if (namespace && isData(translations[namespace])) throw new Error(`The language file has no key ${key}.`);
    return key;
  },

  /** Escapes nothing, as in Foundry. */
  format(key: string, data: Data = {}): string {
    return i18n.localize(key).replace(/{([^}]+)}/g, (_, name: string) => {
      if (data[name] === undefined) throw new Error(`${key} needs a value for {${name}}.`);
      return String(data[name]);
    });
  },
});

export function addTranslations(strings: Data): void {
  mergeObject(translations, strings);
}
