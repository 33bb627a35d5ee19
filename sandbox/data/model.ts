import { typedConfig } from "../core/config";
import { i18n } from "../core/i18n";
import { applyChanges, asData, changesBetween, checkOperators, type Data } from "../core/objects";
import { deepClone, expandObject, getProperty } from "../core/objects";
import { strict } from "../core/strict";
import { type DataField, ObjectField, plain, SchemaField } from "./fields";

export type Schema = Record<string, DataField>;

export interface ModelOptions {
  parent?: DataModel | null;
  /** Takes the data as its source without copying it, so that the parent's source holds the same object. */
  adopt?: boolean;
}

const schemas = new WeakMap<object, SchemaField>();

/** Subclasses declare their properties with `declare`, since this constructor sets them. */
export class DataModel {
  static LOCALIZATION_PREFIXES: string[] = [];

  declare _source: Data;
  declare readonly parent: DataModel | null;

  constructor(data: Data = {}, { parent = null, adopt = false }: ModelOptions = {}) {
    const source = adopt ? data : new.target.cleanData(deepClone(asData(plain(data))));
    Object.defineProperties(this, { _source: { value: source, writable: true }, parent: { value: parent } });
    new.target.check(source);
    this._configure();
    this._initialize();
  }

  static defineSchema(): Schema {
    throw new Error(`${this.name} must define its schema.`);
  }

  static get schema(): SchemaField {
    const schema = schemas.get(this) ?? new SchemaField(this.defineSchema());
    schemas.set(this, schema);
    return schema;
  }

  static migrateData(source: Data): Data {
    return source;
  }

  static validateJoint(_source: Data): void {}

  static cleanData(source: Data = {}): Data {
    const migrated = this.migrateData(source);
    if (!migrated) throw new Error(`${this.name}.migrateData must return the source.`);
    return asData(this.schema.clean(migrated));
  }

  static check(source: Data): void {
    this.schema.check(source);
    this.validateJoint(source);
  }

  protected get model(): typeof DataModel {
    return this.constructor as typeof DataModel;
  }

  get schema(): SchemaField {
    return this.model.schema;
  }

  protected _configure(): void {}

  protected _initialize(): void {
    for (const [name, field] of Object.entries(this.schema.fields)) {
      const value = field.initialize(this._source[name], this);
      Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
    }
  }

  reset(): void {
    this._initialize();
  }

  /** The part of an update that changes anything, cleaned. Throws if the result would be invalid. */
  difference(update: Data, { diff = true, recursive = true } = {}): Data {
    const changes = expandObject(update);
    checkOperators(changes);
    const before = deepClone(this._source);
    const after = this.model.cleanData(recursive ? applyChanges(before, changes) : { ...before, ...changes });
    this.model.check(after);
    return changesBetween(this._source, after, diff ? {} : changes);
  }

  updateSource(update: Data = {}): Data {
    const changes = this.difference(update);
    applyChanges(this._source, changes);
    this._initialize();
    return changes;
  }

  toObject(source = true): Data {
    if (source) return deepClone(this._source);
    const prepared = (name: string): unknown => deepClone(plain(Reflect.get(this, name)));
    return Object.fromEntries(Object.keys(this.schema.fields).map((name) => [name, prepared(name)]));
  }

  toJSON(): Data {
    return this.toObject();
  }
}

// A module's own models are free to lack a property; documents are not.
strict("Document", DataModel.prototype, (_, model) => !("documentName" in model));

export class TypeDataModel extends DataModel {
  static override get schema(): SchemaField {
    return Object.assign(super.schema, { name: "system" });
  }

  prepareBaseData(): void {}
  prepareDerivedData(): void {}
  async _preCreate(..._args: unknown[]): Promise<unknown> {
    return undefined;
  }
  async _preUpdate(..._args: unknown[]): Promise<unknown> {
    return undefined;
  }
  async _preDelete(..._args: unknown[]): Promise<unknown> {
    return undefined;
  }
  _onCreate(..._args: unknown[]): void {}
  _onUpdate(..._args: unknown[]): void {}
  _onDelete(..._args: unknown[]): void {}
}

/** A document's `system`: the data model registered for its type, or else a plain object. */
export class TypeDataField extends ObjectField {
  constructor(readonly documentName: string) {
    super();
  }

  #modelFor(source?: Data): typeof DataModel | undefined {
    return typedConfig(this.documentName)?.dataModels[String(source?.type)];
  }

  override initialize(value: unknown, parent?: DataModel): unknown {
    const Model = this.#modelFor(parent?._source);
    return Model ? new Model(asData(value), { parent, adopt: true }) : deepClone(value);
  }

  protected override _cast(value: unknown, source?: Data): Data {
    const data = asData(plain(value));
    return this.#modelFor(source)?.cleanData(data) ?? data;
  }

  protected override _check(value: unknown, source?: Data): void {
    this.#modelFor(source)?.check(asData(value));
  }
}

/** Labels a model's fields from `<prefix>.FIELDS.<path>` in the language file. */
export function localizeDataModel(model: typeof DataModel): void {
  const label = (schema: SchemaField, strings: unknown): void => {
    for (const [name, field] of Object.entries(schema.fields)) {
      const entry = asData(asData(strings)[name]);
      if (typeof entry.label === "string") field.label = entry.label;
      if (typeof entry.hint === "string") field.hint = entry.hint;
      if (field instanceof SchemaField) label(field, entry);
    }
  };
  for (const prefix of model.LOCALIZATION_PREFIXES) {
    label(model.schema, getProperty(i18n.translations, `${prefix}.FIELDS`));
  }
}
