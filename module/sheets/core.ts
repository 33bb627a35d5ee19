/** Foundry itself still uses the older form, `render(false, options)`, when a document changes. */
export type RenderArguments = [options?: { force?: boolean } | boolean, older?: object];

/**
 * As much of Foundry's two sheet classes as we use. Overriding a method of the community's types for them takes the
 * compiler half a minute, and then overflows it.
 */
declare abstract class CoreSheet<D> {
  static DEFAULT_OPTIONS: object;
  static PARTS: Record<string, { template: string; templates?: string[] }>;
  constructor(options: { document: D });
  get document(): D;
  get element(): HTMLElement;
  get rendered(): boolean;
  get isEditable(): boolean;
  get title(): string;
  render(...options: RenderArguments): Promise<this>;
  protected _prepareContext(options: object): Promise<object>;
  protected _onRender(context: object, options: object): Promise<void>;
  protected _onChangeForm(config: object, event: Event): void;
}

export declare abstract class CoreActorSheetType extends CoreSheet<Actor> {
  protected _onDropItem(event: DragEvent, item: Item): Promise<unknown>;
}

export type SheetClass = new (options: { document: never }) => CoreSheet<Actor> | CoreSheet<Item>;

const { HandlebarsApplicationMixin } = foundry.applications.api;
const { ActorSheetV2, ItemSheetV2 } = foundry.applications.sheets;

export const CoreActorSheet = HandlebarsApplicationMixin(ActorSheetV2) as unknown as typeof CoreActorSheetType;
export const CoreItemSheet = HandlebarsApplicationMixin(ItemSheetV2) as unknown as typeof CoreSheet<Item>;
