import * as v from "valibot";
import { PowerDataSchema } from "../data/powers";
import { isModuleType, type ModuleType } from "../data/types";
import { BODY_PLANS } from "../rules/creature";
import type { GameName } from "./names";

/** A "person" is an ordinary actor of the host system, whose numbers are on its sheet or in its profile. */
export type EntryType = ModuleType | "person";

/** An entry's id has letters only, because it becomes part of a document's id. */
const Id = v.pipe(v.string(), v.regex(/^[A-Za-z]+$/));

const EntryPart = v.strictObject({
  name: v.string(),
  /** A name from packs/art.json. */
  art: v.string(),
  /** What differs from the type's defaults. A member's data overrides the team's. */
  data: v.optional(v.record(v.string(), v.unknown()), {}),
  /** The ids of the entries that it carries. */
  gear: v.optional(v.array(Id), []),
});
export type EntryPart = v.InferOutput<typeof EntryPart>;

const GalleryEntry = v.strictObject({
  ...EntryPart.entries,
  id: Id,
  type: v.custom<EntryType>((type) => type === "person" || isModuleType(type)),
  description: v.string(),
  /** Its tokens are friendly, and not hostile. */
  friendly: v.optional(v.boolean(), false),
  /** Natural weapons. */
  attacks: v.optional(v.array(EntryPart), []),
  powers: v.optional(v.array(PowerDataSchema), []),
  /** For one whose name might not always give it away. */
  bodyPlan: v.optional(v.picklist(BODY_PLANS)),
  /** Makes it a team. */
  members: v.optional(v.array(EntryPart)),
  color: v.optional(v.string()),
});
export type GalleryEntry = v.InferOutput<typeof GalleryEntry>;

/** The file packs/gallery/<game>.json. */
export const GallerySectionsSchema = v.array(v.strictObject({ shelf: v.string(), entries: v.array(GalleryEntry) }));
export type GallerySections = v.InferOutput<typeof GallerySectionsSchema>;

export interface Catalogue {
  shelves: Record<GameName, GallerySections>;
  entries: Map<string, GalleryEntry>;
}

/** The start of the id of each document that the gallery or a demonstration makes, by which it is found again. */
export const PREFIXES = { gallery: "swv", demo: "swvDemo" } as const;
export type Purpose = keyof typeof PREFIXES;

const ID_LENGTH = 16;

export const fixedId = (purpose: Purpose, name: string): string =>
  (PREFIXES[purpose] + name).padEnd(ID_LENGTH, "0").slice(0, ID_LENGTH);

/** The ids of the documents that an entry becomes: one for each member of a team. */
export const idsOf = ({ id, members }: GalleryEntry, purpose: Purpose = "gallery"): string[] =>
  members?.map((_, index) => fixedId(purpose, `${index + 1}${id}`)) ?? [fixedId(purpose, id)];
