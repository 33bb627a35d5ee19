import type { Point } from "../../../foundry/geometry";
import { formatLength } from "../../../foundry/units";
import { endOf } from "../../../rules/aerial/flight/path";
import type { Corner } from "../../../rules/aerial/sky/space";
import { clear } from "../../../ui/layer";
import type { OverlayLayers } from "../../../ui/overlay";
import { INK } from "../../../ui/paint";
import { GOLD, type SkyBrush } from "./brush";
import { heightShare } from "./height";
import { labelOffsetsOf, type FlierLabel } from "./labelPlacement";

/** All that a flier's marks show. They are painted again only when it changes. */
export interface MarkerStyle {
  /** Feet above the ground. */
  height: number;
  coin: number;
  /** In pixels. */
  radius: number;
  colour: number;
}

export interface Trails {
  flown: Corner[];
  planned: Corner[];
  colour: number;
}

const MOST_COINS = 20;
const SILVER = 0xe4ecf2;

/** One flier's coins, heading, shadow and paths. Moving and turning it only shifts what is already painted. */
export class Marker {
  readonly #above = new PIXI.Container();
  readonly #stack = this.#above.addChild(new PIXI.Container());
  readonly #nose = this.#above.addChild(new PIXI.Graphics());
  readonly #shadow = new PIXI.Graphics();
  readonly #trails = new PIXI.Graphics();
  #styleKey = "";
  #paths = "";
  #radius = 0;
  #heading = 0;

  constructor(
    { ground, marks }: OverlayLayers,
    private readonly brush: SkyBrush,
  ) {
    marks.addChild(this.#above);
    ground.addChild(this.#trails, this.#shadow);
    this.magnify();
  }

  /** Returns whether it has moved. Its label keeps its offset until `placeLabel` is called. */
  place({ x, y }: Point, heading: number): boolean {
    const hasMoved = x !== this.#above.x || y !== this.#above.y || heading !== this.#heading;
    this.#above.position.set(x, y);
    this.#shadow.position.set(x, y);
    this.#nose.angle = this.#heading = heading;
    return hasMoved;
  }

  get label(): FlierLabel {
    const { left, top, right, bottom } = this.#stack.getLocalBounds();
    const scale = this.#stack.scale.x;
    const box = { left: left * scale, top: top * scale, right: right * scale, bottom: bottom * scale };
    return { centre: this.#above.position, radius: this.#radius, heading: this.#heading, box };
  }

  placeLabel({ x, y }: Point): void {
    this.#stack.position.set(x, y);
  }

  magnify(): void {
    this.#stack.scale.set(this.brush.magnification);
  }

  /** Returns whether anything has changed. */
  paint(style: MarkerStyle): boolean {
    const key = JSON.stringify(style);
    if (key === this.#styleKey) return false;
    const isNew = this.#styleKey === "";
    this.#styleKey = key;
    const { height, radius, colour } = style;
    const { unit } = this.brush;
    this.#radius = radius;
    this.#above.zIndex = height;
    this.#nose
      .clear()
      .lineStyle(5 * unit, colour, 0.95)
      .drawCircle(0, 0, radius);
    this.brush.chevron(this.#nose, { x: 0, y: 0 }, radius, 0, colour);

    // The higher it flies, the further its shadow falls and the fainter it is.
    const lift = heightShare(height);
    const offset = { x: lift * 210 * unit, y: lift * 300 * unit };
    this.#shadow
      .clear()
      .lineStyle(4 * unit, INK, 0.3)
      .moveTo(0, 0)
      .lineTo(offset.x, offset.y)
      .lineStyle(0);
    this.#shadow
      .beginFill(INK, 0.5 - lift * 0.3)
      .drawEllipse(offset.x, offset.y, radius * (1 - lift / 2), radius * (0.8 - lift / 2.5))
      .endFill();
    this.#paintCoins(style);
    if (isNew) this.placeLabel(labelOffsetsOf(this.label)[0]);
    return true;
  }

  /** Every fifth coin is silver, so that a stack can be counted. */
  #paintCoins({ height, coin, colour }: MarkerStyle): void {
    const { unit, scale } = this.brush;
    clear(this.#stack);
    if (height === 0) return;
    const coins = this.#stack.addChild(new PIXI.Graphics()).lineStyle(2.5 * unit, INK);
    const count = Math.min(MOST_COINS, Math.max(1, Math.round(height / coin)));
    for (let index = 0; index < count; index++) {
      coins
        .beginFill(index % 5 === 4 ? SILVER : GOLD)
        .drawEllipse(0, -index * 10 * unit, 22 * unit, 10 * unit)
        .endFill();
    }
    this.#stack.addChild(this.brush.tag(formatLength(height, scale), { x: 0, y: 38 * unit }, 38, colour));
  }

  paintTrails(trails: Trails, width: number): void {
    const key = JSON.stringify(trails);
    if (key === this.#paths) return;
    this.#paths = key;
    const { flown, planned, colour } = trails;
    this.brush.line(this.#trails.clear(), flown, 7, colour, 0.5);
    if (planned.length < 2) return;
    this.brush.line(this.#trails, planned, 7, GOLD, 0.85);
    this.brush.ghost(this.#trails, endOf(planned), width, colour, 0.7);
  }

  destroy(): void {
    for (const part of [this.#above, this.#shadow, this.#trails]) if (!part.destroyed) part.destroy({ children: true });
  }
}
