import * as v from "valibot";
import { modulePath } from "../foundry/id";
import { Refusal, required } from "../rules/refusal";
import { GallerySectionsSchema, type Catalogue, type GalleryEntry, type GallerySections } from "./catalogue";
import type { GameName } from "./names";

/** One of the JSON files that the build copies from packs/ to data/. */
export async function fetchPack<T>(name: string, schema: v.GenericSchema<unknown, T>): Promise<T> {
  const file = modulePath(`data/${name}.json`);
  try {
    return v.parse(schema, await (await fetch(file)).json());
  } catch {
    throw new Refusal("packUnreadable", { file });
  }
}

let loaded: Catalogue | undefined;

/** Fetches the gallery's files on first use. A fetch that failed is tried again the next time. */
export async function loadCatalogue(): Promise<Catalogue> {
  if (loaded) return loaded;
  const read = (name: GameName): Promise<GallerySections> => fetchPack(`gallery/${name}`, GallerySectionsSchema);
  const [scorpion, aerial, vines] = await Promise.all([read("scorpion"), read("aerial"), read("vines")]);
  const entries = [...scorpion, ...aerial, ...vines].flatMap((shelf) => shelf.entries);
  return (loaded = {
    shelves: { scorpion, aerial, vines },
    entries: new Map(entries.map((entry) => [entry.id, entry])),
  });
}

export const entryIn = ({ entries }: Catalogue, id: string): GalleryEntry =>
  required(entries.get(id), "noSuchEntry", { id });
