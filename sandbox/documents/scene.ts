import { Rectangle } from "pixi.js";
import { canvas } from "../canvas/canvas";
import { CONST } from "../core/constants";
import { type DocumentCollection, game } from "../core/game";
import { Grid, type GridData } from "../core/grid";
import { asData, asList, type Data } from "../core/objects";
import { deprecated } from "../core/strict";
import type { Schema } from "../data/model";
import { isV14 } from "../switches";
import type { Change } from "./changes";
import { FoundryDocument } from "./document";
import { common, EmbeddedField, flag, group, image, listed, name, number, object, text } from "./schema";
import type { RegionDocument } from "./region";
import type { TokenDocument } from "./token";
import type { WallDocument } from "./wall";

export interface Dimensions {
  width: number;
  height: number;
  size: number;
  distance: number;
  distancePixels: number;
  units: string;
  sceneX: number;
  sceneY: number;
  sceneWidth: number;
  sceneHeight: number;
  rect: Rectangle;
  sceneRect: Rectangle;
}

function dimensionsOf(scene: Pick<Scene, "width" | "height" | "padding" | "grid">): Dimensions {
  const { size, sizeX, sizeY, distance, units, isHexagonal, columns } = scene.grid;
  // Padding is a whole number of the grid's repeats.
  const [stepX, stepY] = !isHexagonal ? [size, size] : columns ? [1.5 * sizeX, size] : [size, 1.5 * sizeY];
  const sceneX = Math.ceil((scene.padding * scene.width) / stepX) * stepX;
  const sceneY = Math.ceil((scene.padding * scene.height) / stepY) * stepY;
  const [width, height] = [scene.width + 2 * sceneX, scene.height + 2 * sceneY];
  return {
    ...{ width, height, size, distance, units, distancePixels: size / distance },
    ...{ sceneX, sceneY, sceneWidth: scene.width, sceneHeight: scene.height },
    rect: new Rectangle(0, 0, width, height),
    sceneRect: new Rectangle(sceneX, sceneY, scene.width, scene.height),
  };
}

const GREY = "#999999";

/** V14 only. */
export class Level extends FoundryDocument {
  static override documentName = "Level";

  static override defineSchema(): Schema {
    const background = group({ src: image(null), color: text(GREY) });
    return { ...common(), name: name(), elevation: group({ bottom: number(0), top: number(20) }), background };
  }

  /** A level's `base` is the elevation at which tokens stand. It is not stored. */
  override prepareData(): void {
    const stored = asData(this._source.elevation);
    Object.defineProperty(this, "elevation", { value: { ...stored, base: stored.bottom }, configurable: true });
  }
}

export class Scene extends FoundryDocument {
  static override documentName = "Scene";
  declare name: string;
  declare active: boolean;
  declare navigation: boolean;
  declare navOrder: number;
  declare width: number;
  declare height: number;
  declare padding: number;
  declare initial: { x: number | null; y: number | null; scale: number | null };
  declare grid: Grid;
  declare dimensions: Dimensions;
  declare tokens: DocumentCollection<TokenDocument>;
  declare regions: DocumentCollection<RegionDocument>;
  declare walls: DocumentCollection<WallDocument>;

  static override defineSchema(): Schema {
    return {
      ...listed(),
      active: flag(),
      navigation: flag(true),
      navName: text(),
      navOrder: number(0),
      width: number(4000, { integer: true, positive: true }),
      height: number(3000, { integer: true, positive: true }),
      padding: number(0.25, { min: 0, max: 0.5 }),
      initial: group({ x: number(null), y: number(null), scale: number(null) }),
      grid: group({
        type: number(CONST.GRID_TYPES.SQUARE, { choices: Object.values(CONST.GRID_TYPES) }),
        size: number(100, { integer: true, min: 20 }),
        distance: number(5, { positive: true }),
        units: text("ft"),
        color: text("#000000"),
        alpha: number(0.2, { min: 0, max: 1 }),
      }),
      tokenVision: flag(true),
      fog: object(),
      environment: object(),
      tokens: new EmbeddedField("Token"),
      regions: new EmbeddedField("Region"),
      walls: new EmbeddedField("Wall"),
      ...(isV14
        ? { levels: new EmbeddedField("Level") }
        : { background: group({ src: image(null) }), backgroundColor: text(GREY) }),
    };
  }

  /** On V14 a scene always has a level. Its V13 background is not carried over, since Foundry may not do so. */
  static override migrateData(source: Data): Data {
    if (isV14 && asList(source.levels).length === 0) source.levels = [{ _id: "defaultLevel0000", name: "Level" }];
    return source;
  }

  get isView(): boolean {
    return canvas.scene === this;
  }

  /** V14 only. */
  get initialLevel(): FoundryDocument | undefined {
    return isV14 ? this.getEmbeddedCollection("Level").contents[0] : undefined;
  }

  /** The colour and picture of the map, wherever this version keeps them. */
  get backdrop(): { color: string; src: string | null } {
    const { levels, background, backgroundColor } = this._source;
    const { color = backgroundColor, src } = asData(isV14 ? asList(levels)[0]?.background : background);
    return { color: String(color), src: src ? String(src) : null };
  }

  async view({ level }: { level?: string } = {}): Promise<this> {
    if (!this.isView || level) await canvas.draw(this, level);
    return this;
  }

  async activate(): Promise<this> {
    await this.update({ active: true });
    return this;
  }

  override prepareData(): void {
    this.grid = new Grid(this._source.grid as GridData);
    this.dimensions = dimensionsOf(this);
  }

  /**
   * With `autoReposition`, tokens keep their places on the map when its size, padding or grid changes. Foundry's own
   * form does that for a scene with a picture. Otherwise they keep their pixels (foundryvtt issues 8698 and 13594).
   */
  override beforeHook(action: string, data: Data, { autoReposition }: Data): boolean {
    if (action !== "update" || !autoReposition) return true;
    const { width = this.width, height = this.height, padding = this.padding } = data as Partial<Scene>;
    const grid = new Grid({ ...(this._source.grid as GridData), ...asData(data.grid) });
    const [from, to] = [this.dimensions.sceneRect, dimensionsOf({ width, height, padding, grid }).sceneRect];
    data.tokens = this.tokens.map(({ id, _source: { x, y } }) => ({
      _id: id,
      x: Math.round(to.x + ((Number(x) - from.x) * to.width) / from.width),
      y: Math.round(to.y + ((Number(y) - from.y) * to.height) / from.height),
    }));
    return true;
  }

  /** The first scene of a world that has no active one becomes it, unless it says otherwise. */
  override beforeWrite(action: string, data: Data): boolean {
    if (action === "create" && !game.scenes.active && !("active" in data)) this.updateSource({ active: true });
    return true;
  }

  /** Only one scene is active, and everyone is taken to it. */
  override afterWrite({ action, changed }: Change, userId: string): void {
    if (action === "delete" || !changed.active) return;
    void this.view();
    if (userId !== game.userId) return;
    const others = game.scenes.filter((scene) => scene.active && scene !== this);
    void Scene.updateDocuments(others.map(({ id }) => ({ _id: id, active: false })));
  }
}

for (const key of isV14 ? ["background", "backgroundColor", "foreground"] : []) {
  Object.defineProperty(Scene.prototype, key, { get: () => deprecated(`Scene#${key}`, "its Level") });
}
