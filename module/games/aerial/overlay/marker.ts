import { formatLength } from "../../../foundry/units";
import { endOf } from "../../../rules/aerial/flight/path";
import type { Waypoint } from "../../../rules/aerial/sky/space";
import { clear, type Stage } from "../../../ui/layer";
import { INK } from "../../../ui/paint";
import { GOLD, type Brush } from "./brush";

/** All that a flier's marks show. They are painted again only when it changes. */
export interface Look {
  /** Feet above the ground. */
  height: number;
  coin: number;
  /** In pixels. */
  radius: number;
  colour: number;
}

export interface Trails {
  flown: Waypoint[];
  planned: Waypoint[];
  colour: number;
}

const MOST_COINS = 20;
const SILVER = 0xe4ecf2;

/** One flier's coins, heading, shadow and paths. Moving and turning it only shifts what is already painted. */
export class Marker {
  readonly #above = new PIXI.Container();
  readonly #nose = this.#above.addChild(new PIXI.Graphics());
  readonly #stack = this.#above.addChild(new PIXI.Container());
  readonly #shadow = new PIXI.Graphics();
  readonly #trails = new PIXI.Graphics();
  #look = "";
  #paths = "";

  constructor(
    { ground, marks }: Stage,
    private readonly brush: Brush,
  ) {
    marks.addChild(this.#above);
    ground.addChild(this.#trails, this.#shadow);
  }

  place({ x, y }: { x: number; y: number }, heading: number): void {
    this.#above.position.set(x, y);
    this.#shadow.position.set(x, y);
    this.#nose.angle = heading;
  }

  paint(look: Look): void {
    const key = JSON.stringify(look);
    if (key === this.#look) return;
    this.#look = key;
    const { height, radius, colour } = look;
    const { unit } = this.brush;
    this.#above.zIndex = height;
    this.#nose
      .clear()
      .lineStyle(5 * unit, colour, 0.95)
      .drawCircle(0, 0, radius);
    this.brush.chevron(this.#nose, { x: 0, y: 0 }, radius, 0, colour);

    // The higher it flies, the further its shadow falls and the fainter it is.
    const lift = height / (height + 100);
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
    this.#paintCoins(look);
  }

  /** Every fifth coin is silver, so that a stack can be counted. */
  #paintCoins({ height, coin, radius, colour }: Look): void {
    const { unit, scale } = this.brush;
    clear(this.#stack);
    if (height === 0) return;
    const coins = this.#stack.addChild(new PIXI.Graphics()).lineStyle(2.5 * unit, INK);
    const count = Math.min(MOST_COINS, Math.max(1, Math.round(height / coin)));
    const [x, base, thickness] = [-radius * 0.85 - 26 * unit, radius * 0.7, 11 * unit];
    for (let index = 0; index < count; index++) {
      coins
        .beginFill(index % 5 === 4 ? SILVER : GOLD)
        .drawEllipse(x, base - index * thickness, 27 * unit, 12 * unit)
        .endFill();
    }
    this.#stack.addChild(this.brush.tag(formatLength(height, scale), { x, y: base + 42 * unit }, 42, colour));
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
