import english from "../../lang/en.json" with { type: "json" };
import { createHash } from "node:crypto";
import { MODULE_ID, readSource } from "../build/files";

export interface PackDocument {
  _id: string;
  /** The document's key in the pack. Foundry's pack compiler silently skips a document that has none. */
  _key: string;
  name: string;
  [field: string]: unknown;
}

/** Foundry refuses to open a record from a core newer than itself. */
const coreVersion: string = JSON.parse(readSource("module.json")).compatibility.minimum;

/** The same name always gives the same id, so links into the packs last from one release to the next. */
export const idFor = (name: string): string => createHash("sha1").update(name).digest("hex").slice(0, 16);

/** `collection` is as in "journal" or "journal.pages"; an embedded document also names its parent's id. */
export function packDocument(
  collection: string,
  ids: [string] | [parent: string, own: string],
  fields: { name: string; [field: string]: unknown },
): PackDocument {
  return { _id: ids[1] ?? ids[0], _key: `!${collection}!${ids.join(".")}`, _stats: { coreVersion }, ...fields };
}

export const uuidIn = (pack: string, type: string, id: string): string =>
  `Compendium.${MODULE_ID}.${pack}.${type}.${id}`;

export const artPath = (name: string): string => `modules/${MODULE_ID}/art/${name}.svg`;

/** The module's own `t`, outside Foundry. A missing key fails the build. */
export function t(key: string, values: Record<string, string | number> = {}): string {
  const found = key.split(".").reduce<unknown>((branch, part) => Object(branch)[part], english);
  if (typeof found !== "string") throw new Error(`The packs use ${key}, which lang/en.json does not define.`);
  return found.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}
