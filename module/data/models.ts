import { attempt } from "../foundry/errors";
import { createData, defaultArt, hostType, tokenDefaults } from "./create";
import { getPath } from "./documents";
import { decimal, isField, optional, type Field, type Fields } from "./fields";
import { formatOf, readObject } from "./stored";
import { DATA_KEY, getTypeData, moduleTypeOf, subType } from "./typeData";
import { documentNameOf, isActorType, TYPES, type ModuleType } from "./types";

type DataField = foundry.data.fields.DataField.Any;
type DataSchema = foundry.data.fields.DataSchema;

/** Ranges and choices are left to `Field#read`: a value that Foundry rejects makes the whole document unavailable. */
function dataField({ kind, initial, optional: nullable = false }: Field): DataField {
  const { BooleanField, NumberField, StringField } = foundry.data.fields;
  const common = { required: true, nullable };
  if (kind === "toggle") return new BooleanField({ ...common, initial: initial === true });
  if (kind === "number") return new NumberField({ ...common, initial: nullable ? null : Number(initial) });
  return new StringField({ ...common, blank: true, initial: nullable ? null : String(initial) });
}

function schemaOf(fields: Fields): DataSchema {
  const { SchemaField } = foundry.data.fields;
  return Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [
      key,
      isField(field) ? dataField(field) : new SchemaField(schemaOf(field)),
    ]),
  );
}

/** What the host system's own code needs on our models, beside our data. */
export interface ModelExtras {
  /** Dotted paths of further fields of an actor. Each holds a number, or null. */
  actorNumbers: string[];
  /** Unsaved values, laid over `system` before the host prepares the document. */
  beforeEffects(document: Actor | Item): object | undefined;
  afterEffects(document: Actor | Item): void;
}

function numbersAt(paths: string[]): Fields {
  const number = optional(decimal(0, -Infinity, Infinity));
  const fields = {};
  for (const path of paths) foundry.utils.setProperty(fields, path, number);
  return fields;
}

function modelOf(type: ModuleType, extras?: ModelExtras): unknown {
  return class extends foundry.abstract.TypeDataModel<DataSchema, Actor.Implementation | Item.Implementation> {
    static override defineSchema(): DataSchema {
      const { NumberField, SchemaField } = foundry.data.fields;
      const version = new NumberField({ required: true, nullable: false, initial: formatOf("typeData") });
      const hostFields = numbersAt((isActorType(type) && extras?.actorNumbers) || []);
      return { [DATA_KEY]: new SchemaField({ version, ...schemaOf(TYPES[type]) }), ...schemaOf(hostFields) };
    }

    /** Migrates here because Foundry next drops the keys that today's schema lacks. Updates pass through too, with no version. */
    static override migrateData(source: Record<string, unknown>): Record<string, unknown> {
      if (getPath(source, `${DATA_KEY}.version`)) source[DATA_KEY] = readObject("typeData", source[DATA_KEY]).data;
      return source;
    }

    override prepareBaseData(): void {
      Object.assign(this, extras?.beforeEffects(this.parent));
    }

    override prepareDerivedData(): void {
      extras?.afterEffects(this.parent);
    }
  };
}

/** Completes a document made from the sidebar, which has only a name, and may be of a type that this host cannot prepare. */
function completeNew(document: Actor | Item, data: { img?: unknown }): false | undefined {
  const type = moduleTypeOf(document);
  if (!type || document.type !== subType(type)) return undefined;
  const img = typeof data.img === "string" && data.img ? data.img : defaultArt(type);
  if (document instanceof Actor && hostType(type) !== subType(type)) {
    const standIn = createData(type, document.name, img, getTypeData(document, type) ?? {});
    const items = document.items.map((item) => item.toObject());
    const created = { ...standIn, items, folder: document._source.folder } as Actor.CreateData;
    void attempt(() => Actor.create(created, { renderSheet: true }));
    return false;
  }
  const token = isActorType(type) && { prototypeToken: tokenDefaults(img, type === "mount") };
  if (!data.img) document.updateSource({ img, ...token });
  return undefined;
}

/** Call in `init`: DCC and dnd5e replace these maps in their own, which runs first. */
export function registerModels(extras?: ModelExtras): void {
  for (const type of Object.keys(TYPES) as ModuleType[]) {
    Object.assign(CONFIG[documentNameOf(type)].dataModels, { [subType(type)]: modelOf(type, extras) });
  }
  Hooks.on("preCreateActor", completeNew);
  Hooks.on("preCreateItem", completeNew);
}
