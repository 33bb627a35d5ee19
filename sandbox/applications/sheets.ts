import { currentUser, fromUuid, game } from "../core/game";
import { Hooks } from "../core/hooks";
import { asData, type Data, expandObject, getProperty } from "../core/objects";
import type { Actor, Item } from "../documents/actor";
import type { FoundryDocument } from "../documents/document";
import type { TokenDocument } from "../documents/token";
import { ApplicationV2 } from "./application";
import { DragDrop, getDragEventData } from "./dragDrop";
import type { FormDataExtended } from "./forms";
import { notifications } from "./notifications";
import type { ApplicationOptions, RenderOptions } from "./options";

export class DocumentSheetV2<D extends FoundryDocument = FoundryDocument> extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Data = {
    id: "{id}",
    classes: ["sheet"],
    tag: "form",
    actions: { editImage: () => notifications.info("The practice table has no file browser.") },
    form: {
      async handler(this: DocumentSheetV2, event: Event, form: HTMLFormElement, data: FormDataExtended): Promise<void> {
        if (this.isEditable) await this._processSubmitData(event, form, this._prepareSubmitData(event, form, data));
      },
    },
  };

  get document(): D {
    return this.options.document as D;
  }

  override get title(): string {
    return String(this.document._source.name);
  }

  get isVisible(): boolean {
    return this.document.testUserPermission(currentUser(), "LIMITED");
  }

  get isEditable(): boolean {
    return this.document.isOwner;
  }

  protected override _initializeApplicationOptions(given: Data): ApplicationOptions {
    const uniqueId = `${this.constructor.name}-${String(getProperty(given, "document.uuid")).replaceAll(".", "-")}`;
    return { ...super._initializeApplicationOptions(given), uniqueId };
  }

  protected override _canRender(): boolean {
    if (!this.isVisible) notifications.warn("You do not have permission to view this sheet.");
    return this.isVisible;
  }

  protected override _configureRenderOptions(options: RenderOptions): void {
    super._configureRenderOptions(options);
    options.window = { title: this.title, ...asData(options.window) };
  }

  protected override async _prepareContext(options: RenderOptions): Promise<Data> {
    const { document, isEditable: editable, id: rootId } = this;
    const [source, fields] = [document._source, document.schema.fields];
    return { ...(await super._prepareContext(options)), document, source, fields, editable, rootId, user: game.user };
  }

  protected override async _onFirstRender(): Promise<void> {
    this.document.apps[this.id] = this;
  }

  protected override async _onRender(_context: Data, _options: RenderOptions): Promise<void> {
    const controls = this.isEditable ? [] : this.window.content?.querySelectorAll("input, select, textarea, button");
    for (const control of controls ?? []) control.setAttribute("disabled", "");
  }

  protected override _onClose(): void {
    Reflect.deleteProperty(this.document.apps, this.id);
  }

  protected _processFormData(_event: Event, _form: HTMLFormElement, data: FormDataExtended): Data {
    return expandObject(data.object);
  }

  protected _prepareSubmitData(event: Event, form: HTMLFormElement, data: FormDataExtended): Data {
    const changes = this._processFormData(event, form, data);
    this.document.difference(changes);
    return changes;
  }

  protected async _processSubmitData(_event: Event, _form: HTMLFormElement, changes: Data): Promise<void> {
    await this.document.update(changes);
  }
}

export class ItemSheetV2 extends DocumentSheetV2<Item> {
  get item(): Item {
    return this.document;
  }

  get actor(): Actor | null {
    return this.document.actor;
  }
}

export class ActorSheetV2 extends DocumentSheetV2<Actor> {
  get actor(): Actor {
    return this.document;
  }

  get token(): TokenDocument | null {
    return this.document.token;
  }

  protected override async _onRender(context: Data, options: RenderOptions): Promise<void> {
    await super._onRender(context, options);
    new DragDrop({
      dragSelector: ".draggable",
      permissions: { dragstart: () => this._canDragStart(), drop: () => this._canDragDrop() },
      callbacks: { dragstart: (event) => this._onDragStart(event), drop: (event) => this._onDrop(event) },
    }).bind(this.element);
  }

  protected _canDragStart(): boolean {
    return this.isEditable;
  }

  protected _canDragDrop(): boolean {
    return this.isEditable;
  }

  protected async _onDragStart({ currentTarget, dataTransfer }: DragEvent): Promise<void> {
    const item = currentTarget instanceof HTMLElement && this.actor.items.get(currentTarget.dataset.itemId ?? "");
    if (item) dataTransfer?.setData("text/plain", JSON.stringify({ type: "Item", uuid: item.uuid }));
  }

  protected async _onDrop(event: DragEvent): Promise<void> {
    const data = getDragEventData(event);
    if (!Hooks.call("dropActorSheetData", this.actor, this, data)) return;
    const dropped = await fromUuid(String(data.uuid));
    if (dropped) await this._onDropDocument(event, dropped);
  }

  protected async _onDropDocument(event: DragEvent, dropped: FoundryDocument): Promise<unknown> {
    if (dropped.documentName === "Item") return this._onDropItem(event, dropped);
    return dropped.documentName === "Actor" ? this._onDropActor(event, dropped) : null;
  }

  protected async _onDropItem(_event: DragEvent, item: FoundryDocument): Promise<unknown> {
    if (!this.actor.isOwner || item.parent === this.actor) return null;
    return (await this.actor.createEmbeddedDocuments("Item", [item.toObject()]))[0] ?? null;
  }

  protected async _onDropActor(_event: DragEvent, _actor: FoundryDocument): Promise<unknown> {
    return null;
  }
}

export type SheetClass = typeof DocumentSheetV2<FoundryDocument>;
