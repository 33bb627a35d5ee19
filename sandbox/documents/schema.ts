import { type DocumentCollection, documentClasses } from "../core/game";
import { applyChanges, asData, asList, type Data, deepClone } from "../core/objects";
import { randomID } from "../core/utils";
import * as fields from "../data/fields";
import type { Schema } from "../data/model";
import type { FoundryDocument } from "./document";

export const text = (initial = ""): fields.DataField => new fields.StringField({ required: true, initial });
export const flag = (initial = false): fields.DataField => new fields.BooleanField({ initial });
export const object = (initial: Data = {}): fields.DataField => new fields.ObjectField({ initial });
export const id = (): fields.DataField => new fields.DocumentIdField();
export const image = (initial: string | null): fields.DataField => new fields.FilePathField({ initial });
export const name = (): fields.DataField => new fields.StringField({ required: true, blank: false, label: "Name" });
export const group = (schema: Schema): fields.DataField => new fields.SchemaField(schema);
export const number = (initial: number | null, options: fields.FieldOptions = {}): fields.DataField =>
  new fields.NumberField({ required: true, nullable: initial === null, initial, ...options });

export const common = (): Schema => ({ _id: id(), flags: object(), _stats: object() });

/** The fields of a document that the sidebar lists. */
export const listed = (): Schema => ({
  ...common(),
  name: name(),
  folder: id(),
  sort: number(0),
  ownership: object({ default: 0 }),
});

export function classOf(type: string): typeof FoundryDocument {
  const found = documentClasses[type];
  if (!found) throw new Error(`The practice table has no ${type} documents.`);
  return found;
}

/** A list of embedded documents. The parent builds the collection itself. */
export class EmbeddedField extends fields.DataField {
  constructor(readonly type: string) {
    super({ required: true, initial: [] });
  }

  override initialize(_value: unknown, parent: FoundryDocument): DocumentCollection<FoundryDocument> {
    return parent.syncEmbedded(this.type);
  }

  /** An update names the documents to add or change, and leaves the others alone. */
  merge(present: unknown, changes: unknown): Data[] {
    const merged = deepClone(asList(present));
    for (const change of asList(changes)) {
      const source = merged.find(({ _id }) => _id === change._id);
      if (source) applyChanges(source, change);
      else merged.push(change);
    }
    return merged;
  }

  protected override _cast(value: unknown): Data[] {
    const sources = asList(value).map((entry) => classOf(this.type).cleanData(asData(fields.plain(entry))));
    return sources.map((source) => ({ ...source, _id: source._id ?? randomID() }));
  }
}
