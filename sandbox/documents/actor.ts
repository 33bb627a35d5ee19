import { CONFIG } from "../core/config";
import { CONST } from "../core/constants";
import { type DocumentCollection, game, host } from "../core/game";
import { i18n } from "../core/i18n";
import { asData, type Data, deepClone, expandObject, mergeObject, setProperty } from "../core/objects";
import { SchemaField, SetField, StringField } from "../data/fields";
import { type ModelOptions, type Schema, TypeDataField } from "../data/model";
import { FIGHTING } from "../hosts/fighting";
import { ORDINARY } from "../standInHost";
import { isV14 } from "../switches";
import { FoundryDocument } from "./document";
import { common, EmbeddedField, flag, group, image, listed, name, object, text } from "./schema";
import { prototypeTokenSchema, TokenDocument } from "./token";
import type { User } from "./user";
import { findDocument, type WriteOptions } from "./writing";

function dropUnknown(data: Data, schema: SchemaField): void {
  for (const key of Object.keys(data)) {
    const field = schema.fields[key];
    if (!field) Reflect.deleteProperty(data, key);
    else if (field instanceof SchemaField) dropUnknown(asData(data[key]), field);
  }
}

export class ActiveEffect extends FoundryDocument {
  static override documentName = "ActiveEffect";
  declare img: string | null;
  declare disabled: boolean;
  declare transfer: boolean;
  declare statuses: Set<string>;

  static override defineSchema(): Schema {
    const statuses = new SetField(new StringField());
    const switches = { disabled: flag(), transfer: flag(true) };
    return { ...common(), name: name(), img: image(null), description: text(), ...switches, statuses };
  }

  get active(): boolean {
    return !this.disabled;
  }
}

export class Item extends FoundryDocument {
  static override documentName = "Item";
  declare name: string;
  declare type: string;
  declare system: Data;
  declare effects: DocumentCollection<ActiveEffect>;

  static override defineSchema(): Schema {
    const [img, effects] = [image("icons/svg/item-bag.svg"), new EmbeddedField("ActiveEffect")];
    return { ...listed(), type: name(), img, system: new TypeDataField("Item"), effects };
  }

  get actor(): Actor | null {
    return this.parent instanceof Actor ? this.parent : null;
  }

  override getUserLevel(user?: User): number {
    return this.parent?.getUserLevel(user) ?? super.getUserLevel(user);
  }

  protected override _configure(): void {
    host.construct?.("Item", String(this._source.type));
    super._configure();
  }
}

export class Actor extends FoundryDocument {
  static override documentName = "Actor";
  declare name: string;
  declare type: string;
  declare img: string;
  declare system: Data;
  declare prototypeToken: Data;
  declare items: DocumentCollection<Item>;
  declare effects: DocumentCollection<ActiveEffect>;

  static override defineSchema(): Schema {
    return {
      ...listed(),
      type: name(),
      img: image(CONST.DEFAULT_TOKEN),
      system: new TypeDataField("Actor"),
      prototypeToken: group({ ...prototypeTokenSchema(), flags: object() }),
      items: new EmbeddedField("Item"),
      effects: new EmbeddedField("ActiveEffect"),
    };
  }

  /** A system fills in the sheet of an actor that is made with nothing but a name. */
  static override cleanData(source: Data = {}): Data {
    if (source.system || !host.actorTypes.includes(String(source.type))) return super.cleanData(source);
    const { type, system } = host.character({ ...structuredClone(ORDINARY), name: String(source.name) });
    // A scene's NPC may have its attacks in its notes, but a new sheet's notes are empty.
    delete system.notes;
    return super.cleanData(type === source.type ? { ...source, system } : source);
  }

  /** V14 drops what a data model's schema lacks from an update before any hook sees it. V13 does so afterwards. */
  static override updateDocuments(updates: Data[] = [], options: WriteOptions = {}): Promise<FoundryDocument[]> {
    const cleaned = updates.map((update) => {
      const model = isV14 && findDocument("Actor", update._id, options.parent)?.typeModel;
      if (!model) return update;
      const changes = expandObject(update);
      dropUnknown(asData(changes.system), model.schema);
      return changes;
    });
    return super.updateDocuments(cleaned, options);
  }

  /** The unlinked token whose own actor this is. */
  get token(): TokenDocument | null {
    return this.parent instanceof TokenDocument ? this.parent : null;
  }

  get isToken(): boolean {
    return this.token !== null;
  }

  get statuses(): Set<string> {
    const transferred = this.items.contents.flatMap((item) => item.effects.filter(({ transfer }) => transfer));
    const applied = [...this.effects, ...transferred].filter(({ active }) => active);
    return new Set(applied.flatMap(({ statuses }) => [...statuses]));
  }

  get itemTypes(): Record<string, Item[]> {
    return Object.fromEntries(Item.TYPES.map((type) => [type, this.items.filter((item) => item.type === type)]));
  }

  getRollData(): Data {
    return this.system;
  }

  getDependentTokens({ linked = false } = {}): TokenDocument[] {
    if (this.token) return [this.token];
    const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.filter(({ actorId }) => actorId === this.id));
    return tokens.filter((token) => token.actorLink || !linked);
  }

  async getTokenDocument(data: Data = {}, { parent }: ModelOptions = {}): Promise<TokenDocument> {
    const prototype = { ...deepClone(asData(this._source.prototypeToken)), actorId: this.id };
    return new TokenDocument(mergeObject(prototype, data), { parent });
  }

  async toggleStatusEffect(id: string, options: { active?: boolean; overlay?: boolean } = {}): Promise<unknown> {
    const status = Object.values(CONFIG.statusEffects).find((effect) => effect.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}" provided to Actor#toggleStatusEffect`);
    const present = this.effects.filter(({ statuses }) => statuses.size === 1 && statuses.has(id)).map((e) => e.id);
    if (present.length > 0) {
      if (!options.active) await this.deleteEmbeddedDocuments("ActiveEffect", present);
      return Boolean(options.active);
    }
    if (options.active === false) return undefined;
    const flags = { core: { overlay: options.overlay } };
    return ActiveEffect.create(
      { name: i18n.localize(status.name), img: status.img, statuses: [id], flags },
      { parent: this },
    );
  }

  override prepareData(): void {
    this.typeModel?.prepareBaseData();
    host.prepareBaseData?.(this);
    this.typeModel?.prepareDerivedData();
    host.prepareDerivedData?.(this);
    const derived = { ...FIGHTING[host.id]?.bar?.(this), ...host.prepared?.(this) };
    for (const [path, value] of Object.entries(derived)) setProperty(this.system, path, value);
  }

  override beforeCreateHooks(): void {
    const changes = FIGHTING[host.id]?.created?.(this);
    if (changes) this.updateSource(changes);
  }

  override beforeWrite(action: string): boolean {
    if (action === "create") this.fillPrototypeToken();
    return true;
  }

  /** A new actor's token takes its name and picture. */
  fillPrototypeToken(): void {
    const { name: tokenName, texture } = this.prototypeToken;
    const { src } = asData(texture);
    const picture = src === CONST.DEFAULT_TOKEN ? this.img : src;
    this.updateSource({ prototypeToken: { name: tokenName || this.name, texture: { src: picture } } });
  }

  refreshUnlinkedTokens(): void {
    if (!this.token) for (const token of this.getDependentTokens()) if (!token.actorLink) token.refreshActor();
  }

  protected override _configure(): void {
    host.construct?.("Actor", String(this._source.type));
    super._configure();
  }
}

Object.assign(Actor.prototype, FIGHTING[host.id]?.methods);
Object.defineProperties(Actor.prototype, Object.getOwnPropertyDescriptors(host.actorMethods ?? {}));
