import type { HandlebarsApplication } from "../ui/form";

/** The members of Foundry's document sheets that this module uses. `HandlebarsApplication` says why they are declared. */
declare abstract class CoreSheet<D> extends HandlebarsApplication {
  constructor(options: { document: D });
  get document(): D;
  get isEditable(): boolean;
}

export declare abstract class CoreActorSheetType extends CoreSheet<Actor> {
  protected _onDropItem(event: DragEvent, item: Item): Promise<unknown>;
}

export type SheetClass = new (options: { document: never }) => CoreSheet<Actor> | CoreSheet<Item>;

const { HandlebarsApplicationMixin } = foundry.applications.api;
const { ActorSheetV2, ItemSheetV2 } = foundry.applications.sheets;

export const CoreActorSheet = HandlebarsApplicationMixin(ActorSheetV2) as unknown as typeof CoreActorSheetType;
export const CoreItemSheet = HandlebarsApplicationMixin(ItemSheetV2) as unknown as typeof CoreSheet<Item>;
