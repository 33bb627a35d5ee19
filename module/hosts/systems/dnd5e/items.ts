import { getPath, members, type Readable } from "../../../data/documents";
import { text } from "../../reading";

/** The system's marks for what a weapon is made of or with. */
const QUALITIES: Record<string, string> = { mgc: "magical", sil: "silver", ada: "adamantine" };

export const qualitiesIn = (properties: unknown): string[] =>
  members(properties).flatMap((property) => QUALITIES[text(property)] ?? []);

/** The same in every language, where the item came from one of the system's packs. */
export const identifierOf = (item: Readable): string =>
  text(getPath(item.system, "identifier")) || item.name.toLowerCase().replace(/\W+/g, "-");

/** Without markup, or the secret notes in which the packs explain their automation. */
export const itemText = (item: Readable): string =>
  text(getPath(item.system, "description.value"))
    .replace(/<section[^>]*>\s*<p>\s*<strong>\s*Foundry Note.*/is, "")
    .replace(/<[^<>]*>|&nbsp;/g, " ")
    .replace(/\s+/g, " ")
    .trim();

/** Those that can be used now. An enchantment's activities lie dormant on the item until it is applied. */
export const activitiesOf = (item: Readable, ...types: string[]): unknown[] =>
  members(getPath(item.system, "activities")).filter(
    (activity) => types.includes(text(getPath(activity, "type"))) && getPath(activity, "canUse") !== false,
  );

/** The name that someone gave it. An activity with none takes its type's, such as "Attack". */
export const givenName = (activity: unknown): string => text(getPath(getPath(activity, "_source") ?? activity, "name"));

export const namedAfter = (item: Readable, detail: string): string => (detail ? `${item.name} (${detail})` : item.name);
