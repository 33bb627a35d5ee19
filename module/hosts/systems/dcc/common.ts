import { getPath, resultOf, type Readable } from "../../../data/documents";
import { systemOf, text } from "../../reading";

/** Older lines of DCC lack some of its settings, and Foundry throws for one that is not registered. */
export const isOn = (setting: string): boolean => resultOf(getPath(game, "settings"), "get", "dcc", setting) === true;

/** In lower case. An imported character has only a class name until its sheet is first opened. */
export function classOf(actor: Readable): string {
  const get = systemOf(actor);
  return (text(get("details.sheetClass")) || text(get("class.className"))).toLowerCase();
}

const ENTITIES: Record<string, string> = {
  ...{ "&#39;": "'", "&rsquo;": "’", "&quot;": '"' },
  ...{ "&amp;": "&", "&lt;": "<", "&gt;": ">" },
};

export const withoutMarkup = (html: unknown): string =>
  text(html)
    .replace(/<[^<>]*>/g, " ")
    .replace(/&#?\w+;/g, (entity) => ENTITIES[entity] ?? " ")
    .replace(/\s+/g, " ")
    .trim();
