import type { ApplicationV2 } from "../applications/application";
import { sheetFor } from "../applications/sheetConfig";
import { typedConfig } from "../core/config";
import { CONST } from "../core/constants";
import { currentUser, DocumentCollection, game, world } from "../core/game";
import { asList, type Data, deepClone, expandObject, ForcedDeletion, getProperty } from "../core/objects";
import { DataModel, TypeDataModel } from "../data/model";
import { isV14 } from "../switches";
import { EMBEDDED_IN } from "../world/operations";
import type { Change } from "./changes";
import { classOf, EmbeddedField } from "./schema";
import type { User } from "./user";
import { createDocuments, deleteDocuments, updateDocuments, type WriteOptions } from "./writing";

type Documents = DocumentCollection<FoundryDocument>;
const LEVELS = CONST.DOCUMENT_OWNERSHIP_LEVELS;

/** Foundry's Document and ClientDocument in one. */
export class FoundryDocument extends DataModel {
  static documentName = "";
  /** The lowest user role that may create such a document in the world. */
  static creatorRole = CONST.USER_ROLES.ASSISTANT;
  /** The HTML fields, which Foundry's server sanitises. */
  static htmlPaths: string[] = [];

  declare readonly parent: FoundryDocument | null;
  declare flags: Data;
  /** The open windows that redraw when this document changes. */
  declare readonly apps: Record<string, ApplicationV2>;
  declare readonly collections: Record<string, Documents | undefined>;

  static get implementation(): typeof FoundryDocument {
    return this;
  }

  static get TYPES(): string[] {
    return game.documentTypes[this.documentName] ?? ["base"];
  }

  static override check(source: Data): void {
    if (this.documentName in game.documentTypes && !this.TYPES.includes(String(source.type))) {
      throw new Error(`"${source.type}" is not a valid type for the ${this.documentName} Document class`);
    }
    super.check(source);
  }

  static createDocuments(data: Data[] = [], options: WriteOptions = {}): Promise<FoundryDocument[]> {
    return createDocuments(this, data, options);
  }

  static updateDocuments(updates: Data[] = [], options: WriteOptions = {}): Promise<FoundryDocument[]> {
    return updateDocuments(this, updates, options);
  }

  static deleteDocuments(ids: string[] = [], options: WriteOptions = {}): Promise<FoundryDocument[]> {
    return deleteDocuments(this, ids, options);
  }

  static async create(data: Data | Data[], options?: WriteOptions): Promise<unknown> {
    const created = await this.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }

  static canUserCreate(user: User): boolean {
    return user.role >= this.creatorRole;
  }

  protected override get model(): typeof FoundryDocument {
    return this.constructor as typeof FoundryDocument;
  }

  get documentName(): string {
    return this.model.documentName;
  }

  get id(): string {
    return this._source._id as string;
  }

  get uuid(): string {
    const within = this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`);
    return `${within ? `${within}.` : ""}${this.documentName}.${this.id}`;
  }

  get link(): string {
    return `@UUID[${this.uuid}]{${this._source.name}}`;
  }

  get pack(): string | null {
    return this.parent?.pack ?? game.packs.find(({ documents }) => documents.get(this.id) === this)?.collection ?? null;
  }

  get sheet(): ApplicationV2 {
    return sheetFor(this);
  }

  /** The document's `system`, where that is a data model. */
  get typeModel(): TypeDataModel | undefined {
    const system = getProperty(this, "system");
    return system instanceof TypeDataModel ? system : undefined;
  }

  getUserLevel(user: User = currentUser()): number {
    if (this.pack) return LEVELS.OBSERVER;
    const ownership = this._source.ownership as Record<string, number> | undefined;
    const level = ownership?.[user.id] ?? ownership?.default ?? LEVELS.INHERIT;
    return level === LEVELS.INHERIT ? (this.parent?.getUserLevel(user) ?? LEVELS.NONE) : level;
  }

  testUserPermission(user: User, permission: keyof typeof LEVELS | number, { exact = false } = {}): boolean {
    const level = user.isGM ? LEVELS.OWNER : this.getUserLevel(user);
    const needed = typeof permission === "string" ? LEVELS[permission] : permission;
    return exact ? level === needed : level >= needed;
  }

  canUserModify(user: User, action: Change["action"]): boolean {
    if (this.pack) return false;
    if (action === "update") return this.testUserPermission(user, "OWNER");
    if (this.parent) return this.parent.testUserPermission(user, "OWNER");
    return this.model.canUserCreate(user) && (action === "create" || this.testUserPermission(user, "OWNER"));
  }

  get isOwner(): boolean {
    return this.testUserPermission(currentUser(), "OWNER");
  }

  get visible(): boolean {
    return this.testUserPermission(currentUser(), "LIMITED");
  }

  get limited(): boolean {
    return this.testUserPermission(currentUser(), "LIMITED", { exact: true });
  }

  get hasPlayerOwner(): boolean {
    return game.users.players.some((user) => this.testUserPermission(user, "OWNER"));
  }

  async update(changes: Data = {}, options: Data = {}): Promise<this | undefined> {
    const update = { ...changes, _id: this.id };
    return (await this.model.updateDocuments([update], { ...options, parent: this.parent })).length ? this : undefined;
  }

  async delete(options: Data = {}): Promise<FoundryDocument | undefined> {
    return (await this.model.deleteDocuments([this.id], { ...options, parent: this.parent }))[0];
  }

  getFlag(scope: string, key: string): unknown {
    return getProperty(this.flags[checkScope(scope)], key);
  }

  async setFlag(scope: string, key: string, value: unknown): Promise<this | undefined> {
    return this.update({ [`flags.${checkScope(scope)}.${key}`]: value });
  }

  async unsetFlag(scope: string, key: string): Promise<this | undefined> {
    const path = `flags.${checkScope(scope)}.${key}`;
    return this.update(isV14 ? { [path]: new ForcedDeletion() } : { [path.replace(/[^.]+$/, "-=$&")]: null });
  }

  getEmbeddedCollection(type: string): Documents {
    const collection = this.collections[EMBEDDED_IN[type] ?? type];
    if (!collection) throw new Error(`${type} is not a valid embedded Document within the ${this.documentName}.`);
    return collection;
  }

  getEmbeddedDocument(type: string, id: string): FoundryDocument | undefined {
    return this.collections[EMBEDDED_IN[type] ?? type]?.get(id);
  }

  createEmbeddedDocuments(type: string, data: Data[], options: Data = {}): Promise<FoundryDocument[]> {
    return classOf(type).createDocuments(data, { ...options, parent: this });
  }

  updateEmbeddedDocuments(type: string, updates: Data[], options: Data = {}): Promise<FoundryDocument[]> {
    return classOf(type).updateDocuments(updates, { ...options, parent: this });
  }

  deleteEmbeddedDocuments(type: string, ids: string[], options: Data = {}): Promise<FoundryDocument[]> {
    return classOf(type).deleteDocuments(ids, { ...options, parent: this });
  }

  override difference(update: Data, options: { diff?: boolean; recursive?: boolean } = {}): Data {
    const changes = expandObject(update);
    for (const [name, field] of Object.entries(this.schema.fields)) {
      if (!(field instanceof EmbeddedField) || !(name in changes) || options.recursive === false) continue;
      changes[name] = field.merge(this._source[name], changes[name]);
    }
    return super.difference(changes, options);
  }

  render(): void {
    for (const app of Object.values(this.apps)) void app.render();
  }

  prepareData(): void {
    this.typeModel?.prepareBaseData();
    this.typeModel?.prepareDerivedData();
  }

  /** A subclass overrides this to act before the hooks see a new document. */
  beforeCreateHooks(): void {}

  /** A subclass overrides this to act before the hook that announces a write. Returning false cancels it. */
  beforeHook(_action: Change["action"], _data: Data, _options: Data): boolean {
    return true;
  }

  /** A subclass overrides this to act before a write is sent. Returning false cancels it. */
  beforeWrite(_action: Change["action"], _data: Data, _options: Data): boolean {
    return true;
  }

  /** A subclass overrides this to act after a write has been applied and its hook has run. */
  afterWrite(_change: Change, _userId: string): void {}

  /** Brings a collection into line with the sources, keeping the instances that it already has. */
  syncEmbedded(type: string): Documents {
    const field = EMBEDDED_IN[type] ?? type;
    const collection = (this.collections[field] ??= new DocumentCollection());
    const known = new Map(collection.entries());
    collection.clear();
    for (const source of asList(this._source[field])) {
      const document = known.get(String(source._id));
      if (!document) load(collection, type, source, this);
      else collection.set(document.id, document._source === source ? document : document.adopt(source));
    }
    return collection;
  }

  adopt(source: Data): this {
    this._source = source;
    this.reset();
    return this;
  }

  protected override _configure(): void {
    Object.defineProperties(this, { apps: { value: {} }, collections: { value: {} } });
  }

  /** Foundry logs an error in preparation and skips the steps after it. */
  protected override _initialize(): void {
    super._initialize();
    if ("folder" in this._source) {
      const get = (): unknown => world.Folder.get(String(this._source.folder)) ?? null;
      Object.defineProperty(this, "folder", { get });
    }
    try {
      this.prepareData();
    } catch (error) {
      console.error(`Failed data preparation for ${this.uuid}.`, error);
    }
  }
}

function checkScope(scope: string): string {
  if (["core", "world", game.system.id].includes(scope) || game.modules.get(scope)?.active) return scope;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}

/** Adds a stored document to a collection, or sets it aside if it is invalid. */
export function load(collection: Documents, type: string, source: Data, parent: FoundryDocument | null): void {
  try {
    // Foundry migrates and cleans what it loads, so a field that a data model has gained takes its initial value.
    if (typedConfig(type)) source.system = classOf(type).cleanData(deepClone(source)).system;
    if (type === "Scene") source.regions ??= [];
    collection.set(String(source._id), new (classOf(type))(source, { parent, adopt: true }));
  } catch (error) {
    collection.invalidDocumentIds.add(String(source._id));
    console.warn(`Failed to initialize ${type} ${source._id}.`, error);
  }
}
