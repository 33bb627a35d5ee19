import type { Point } from "../../../foundry/geometry";
import { Refusal } from "../../../rules/refusal";
import { clear } from "../../../ui/layer";
import type { Overlay, OverlayLayers } from "../../../ui/overlay";
import { capturePointer } from "../../../ui/pointer";
import type { Footprint } from "../client/obstacleEdits";
import { GOLD, SkyBrush } from "./brush";

let layers: OverlayLayers | undefined;

export function obstacleOverlay(sceneLayers: OverlayLayers): Overlay {
  layers = sceneLayers;
  return { show: () => undefined };
}

interface Owner {
  shape(): Footprint["type"];
  drawn(footprint: Footprint): Promise<void>;
  ended(): void;
}

/** Shows a scene's obstacles, and takes two clicks for each new one: opposite corners, or the middle and the rim. */
export class ObstacleTool {
  readonly release: () => void;
  #first: Point | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly owner: Owner,
  ) {
    this.release = capturePointer({
      move: (point) => void (this.#first && this.paint(this.#footprint(this.#first, point))),
      click: (point) => this.#click(point),
      end: () => {
        this.#clear();
        owner.ended();
      },
    });
    this.paint();
  }

  paint(draft?: Footprint): void {
    if (!this.#clear() || !layers || !draft) return;
    const brush = new SkyBrush(this.scene);
    const graphics = layers.marks.addChild(new PIXI.Graphics());
    const stroke = 8 * brush.unit * brush.magnification;
    graphics.beginFill(GOLD).drawCircle(draft.x, draft.y, stroke).endFill();
    graphics.lineStyle(stroke, GOLD).beginFill(GOLD, 0.25);
    if (draft.type === "circle") graphics.drawCircle(draft.x, draft.y, draft.radius);
    else graphics.drawRect(draft.x, draft.y, draft.width, draft.height);
    graphics.endFill();
  }

  /** Returns whether there are layers to draw on. */
  #clear(): boolean {
    if (!layers || layers.marks.destroyed) return false;
    [layers.ground, layers.marks].forEach(clear);
    return true;
  }

  /** On a square grid a rectangle covers whole cells, and a circle is measured in half cells. */
  #footprint(first: Point, second: Point): Footprint {
    const { grid } = this.scene;
    const type = this.owner.shape();
    const step = grid.isGridless || grid.isHexagonal ? 1 : grid.size / (type === "circle" ? 2 : 1);
    const snap = (pixels: number): number => Math.round(pixels / step) * step;
    const [x, y] = [snap(first.x), snap(first.y)];
    if (type === "circle") return { type, x, y, radius: snap(Math.hypot(second.x - x, second.y - y)) };
    const [east, south] = [snap(second.x) - x, snap(second.y) - y];
    return {
      type,
      x: x + Math.min(0, east),
      y: y + Math.min(0, south),
      width: Math.abs(east),
      height: Math.abs(south),
    };
  }

  async #click(point: Point): Promise<void> {
    const first = this.#first;
    this.#first = first ? undefined : point;
    if (!first) return this.paint(this.#footprint(point, point));
    const footprint = this.#footprint(first, point);
    this.paint();
    const size = footprint.type === "circle" ? footprint.radius : Math.min(footprint.width, footprint.height);
    if (size < this.scene.grid.size / 10) throw new Refusal("obstacleTooSmall");
    await this.owner.drawn(footprint);
  }
}
