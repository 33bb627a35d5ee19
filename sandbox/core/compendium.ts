import type { FoundryDocument } from "../documents/document";
import { classOf } from "../documents/schema";
import { game, type Package } from "./game";
import type { Data } from "./objects";
import { strict } from "./strict";
import { Collection, fetchJson } from "./utils";

export interface PackEntry {
  name: string;
  label: string;
  type: string;
}

/** A read-only pack. */
export class Compendium {
  #documents: Collection<FoundryDocument> | undefined;

  constructor(
    readonly collection: string,
    readonly metadata: PackEntry,
    private readonly sources: Data[],
  ) {}

  get documentName(): string {
    return this.metadata.type;
  }

  get documents(): Collection<FoundryDocument> {
    const Class = classOf(this.documentName);
    return (this.#documents ??= new Collection(this.sources.map((source) => [String(source._id), new Class(source)])));
  }

  get index(): Collection<Data> {
    const entry = ({ _id, name }: Data): Data => ({
      _id,
      name,
      uuid: `Compendium.${this.collection}.${this.documentName}.${_id}`,
    });
    return new Collection(this.sources.map((source) => [String(source._id), entry(source)]));
  }

  async getIndex(): Promise<Collection<Data>> {
    return this.index;
  }

  async getDocument(id: string): Promise<FoundryDocument | undefined> {
    return this.documents.get(id);
  }

  async getDocuments(): Promise<FoundryDocument[]> {
    return this.documents.contents;
  }
}
strict("CompendiumCollection", Compendium.prototype);

/** A browser cannot read LevelDB, so the build gives the table the same documents as JSON. */
export async function loadPacks({ id, packs = [] }: Package): Promise<void> {
  const sources = packs.length > 0 ? await fetchJson<Record<string, Data[]>>("packs.json") : {};
  for (const entry of packs) {
    const collection = `${id}.${entry.name}`;
    game.packs.set(collection, new Compendium(collection, entry, sources[entry.name] ?? []));
  }
}
