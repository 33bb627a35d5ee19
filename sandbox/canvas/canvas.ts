import { Container, type ITextStyle } from "pixi.js";
import { queue } from "../core/activity";
import { CONFIG } from "../core/config";
import { game } from "../core/game";
import type { Grid, Point } from "../core/grid";
import { Hooks } from "../core/hooks";
import { find } from "../core/html";
import { asData } from "../core/objects";
import { strict } from "../core/strict";
import { clamp } from "../core/utils";
import type { FoundryDocument } from "../documents/document";
import type { Dimensions, Scene } from "../documents/scene";
import { isV14 } from "../switches";
import { animate } from "./animation";
import { drawGround } from "./ground";
import { CanvasLayer, destroyChildren, PreciseText } from "./layers";
import { Screen } from "./screen";
import type { TokenLayer } from "./tokenLayer";

interface View {
  x: number;
  y: number;
  scale: number;
}

class InterfaceGroup extends Container {
  override sortableChildren = true;

  async createScrollingText(
    origin: Point,
    content: string,
    options: Partial<ITextStyle> & { duration?: number } = {},
  ): Promise<void> {
    const text = this.addChild(new PreciseText(content, PreciseText.getTextStyle(options)));
    text.anchor.set(0.5);
    text.zIndex = 1100;
    await animate(canvas.app.ticker, options.duration ?? 2000, (share) => {
      text.position.set(origin.x, origin.y - share * 2 * text.height);
      text.alpha = Math.min(1, 4 * (1 - share));
    }).done;
    text.destroy();
  }
}

/** With the canvas switched off, all but `ready` and `scene` stay undefined. */
class Canvas {
  ready = false;
  scene: Scene | null = null;
  mousePosition: Point = { x: 0, y: 0 };
  declare app: Screen;
  declare stage: Container;
  declare primary: Container;
  declare interface: InterfaceGroup;
  declare tokens: TokenLayer;
  declare grid: Grid;
  declare dimensions: Dimensions;
  /** The table has no walls or darkness, so every place is in sight. */
  readonly visibility = { testVisibility: (): boolean => true };
  #levelId = "";
  readonly #inTurn = queue();

  get initialized(): boolean {
    return this.app !== undefined;
  }

  get id(): string | null {
    return this.scene?.id ?? null;
  }

  get level(): FoundryDocument | undefined {
    return isV14 ? (this.scene?.getEmbeddedDocument("Level", this.#levelId) ?? this.scene?.initialLevel) : undefined;
  }

  get layers(): CanvasLayer[] {
    return this.interface.children.filter((child) => child instanceof CanvasLayer);
  }

  get screenDimensions(): [number, number] {
    return [this.app.view.clientWidth, this.app.view.clientHeight];
  }

  initialize(view: HTMLCanvasElement, tokens: TokenLayer): void {
    this.app = new Screen(view);
    this.stage = this.app.stage;
    this.primary = this.stage.addChild(new Container());
    this.interface = this.stage.addChild(new InterfaceGroup());
    this.tokens = this.interface.addChild(tokens);
    for (const [name, { layerClass }] of Object.entries(CONFIG.Canvas.layers)) {
      Object.assign(this, { [name]: this.interface.addChild(new layerClass()) });
    }
    addEventListener("resize", () => this.pan());
  }

  draw(scene: Scene | null = this.scene, levelId?: string): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.initialized) return;
      const isNew = scene !== this.scene;
      if (this.scene) await this.#tearDown();
      this.scene = scene;
      this.#levelId = levelId ?? (isNew ? "" : this.#levelId);
      if (!scene) return;
      [this.grid, this.dimensions] = [scene.grid, scene.dimensions];
      Hooks.callAll("canvasInit", this);
      this.primary.addChild(await drawGround(scene));
      for (const layer of this.layers) await layer.draw();
      this.pan(isNew ? this.#openingView(scene) : {});
      this.ready = true;
      this.#selectOpeningTokens(scene);
      Hooks.callAll("canvasReady", this);
    });
  }

  async #tearDown(): Promise<void> {
    this.ready = false;
    Hooks.callAll("canvasTearDown", this);
    for (const layer of this.layers.reverse()) await layer.tearDown();
    destroyChildren(this.primary);
  }

  #openingView({ initial, dimensions: { sceneRect: map } }: Scene): View {
    const [width, height] = this.screenDimensions;
    const scale = initial.scale ?? Math.min(width / map.width, height / map.height);
    return { x: initial.x ?? map.x + map.width / 2, y: initial.y ?? map.y + map.height / 2, scale };
  }

  /** The table's own scenes open with their tokens selected. A player starts with their own, as in Foundry. */
  #selectOpeningTokens(scene: Scene): void {
    const { selected } = asData(scene.flags.world);
    const chosen = this.tokens.placeables.filter(({ id }) => Array.isArray(selected) && selected.includes(id));
    for (const token of game.user?.isGM ? chosen : this.tokens.ownedTokens.slice(0, 1))
      token.control({ releaseOthers: false });
  }

  pan({ x, y, scale }: Partial<View> = {}): void {
    const { stage } = this;
    const [width, height] = this.screenDimensions;
    stage.position.set(width / 2, height / 2);
    stage.pivot.set(x ?? stage.pivot.x, y ?? stage.pivot.y);
    // Foundry zooms out only until the scene and its padding fit the view.
    const { width: across = 1, height: down = 1 } = this.scene?.dimensions ?? {};
    const least = Math.min(width / across, height / down, 1);
    stage.scale.set(clamp(scale ?? stage.scale.x, least, CONFIG.Canvas.maxZoom));
    stage.transform.updateLocalTransform();
    const { a, tx, ty } = stage.worldTransform.copyFrom(stage.localTransform);
    find(document, "#hud").style.transform = `translate(${tx}px, ${ty}px) scale(${a})`;
    Hooks.callAll("canvasPan", this, { x: stage.pivot.x, y: stage.pivot.y, scale: a });
  }

  async animatePan({ duration = 250, ...to }: Partial<View> & { duration?: number } = {}): Promise<boolean> {
    const from = { x: this.stage.pivot.x, y: this.stage.pivot.y, scale: this.stage.scale.x };
    await animate(this.app.ticker, duration, (share) => {
      const at = (key: keyof View): number => from[key] + ((to[key] ?? from[key]) - from[key]) * share;
      this.pan({ x: at("x"), y: at("y"), scale: at("scale") });
    }).done;
    return true;
  }

  canvasCoordinatesFromClient(point: Point): Point {
    const { x, y } = this.stage.worldTransform.applyInverse(point);
    return { x, y };
  }

  clientCoordinatesFromCanvas(point: Point): Point {
    const { x, y } = this.stage.worldTransform.apply(point);
    return { x, y };
  }
}
strict("canvas", Canvas.prototype, ["app", "stage", "primary", "interface", "tokens", "grid", "dimensions"]);

export const canvas = new Canvas();
