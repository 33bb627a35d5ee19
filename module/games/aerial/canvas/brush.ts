import { scaleOf, type Scale } from "../../../foundry/units";
import { ahead, type Flat, type Pose } from "../../../rules/aerial/sky/space";
import { clamp } from "../../../rules/numbers";
import { CHALK, INK, label, TEAM_COLOURS } from "../../../ui/paint";
import { toPixels } from "../world/coordinates";

export const ALARM = 0xff4d6a;
export const GOLD = 0xf2c94c;

export const sideColour = (side: number): number => (side > 0 ? TEAM_COLOURS[0] : side < 0 ? TEAM_COLOURS[1] : CHALK);

/** Draws in feet. Marks are sized by the cell, so that they read the same on any map. */
export class SkyBrush {
  readonly scale: Scale;
  /** A hundredth of a cell, in pixels. */
  readonly unit: number;

  constructor(readonly scene: Scene) {
    this.scale = scaleOf(scene);
    this.unit = scene.grid.size / 100;
  }

  /** A dogfight is played zoomed out, where figures are drawn larger so that they can still be read. */
  get magnification(): number {
    return clamp(0.28 / (this.unit * (canvas.stage?.scale.x ?? 1)), 1, 2.5);
  }

  at(point: Flat): Flat {
    return toPixels(this.scene, point);
  }

  /** A line with a dark edge, so that it shows on a light map too. */
  line(graphics: PIXI.Graphics, points: readonly Flat[], width: number, colour: number, alpha = 1): void {
    const [first, ...rest] = points.map((point) => this.at(point));
    if (!first) return;
    for (const [extra, color, share] of [
      [5, INK, 0.55],
      [0, colour, 1],
    ] as const) {
      graphics
        .lineStyle((width + extra) * this.unit * this.magnification, color, alpha * share)
        .moveTo(first.x, first.y);
      for (const { x, y } of rest) graphics.lineTo(x, y);
    }
    graphics.lineStyle(0);
  }

  /** An arrowhead on the rim of a circle, in pixels. */
  chevron(graphics: PIXI.Graphics, centre: Flat, radius: number, heading: number, colour: number, alpha = 1): void {
    const size = 46 * this.unit + radius * 0.14;
    const rim = ahead({ ...centre, z: 0 }, heading, radius + size * 0.12);
    const corners = [
      [0, 1],
      [112, 0.78],
      [0, 0.08],
      [-112, 0.78],
    ] as const;
    graphics.lineStyle(4 * this.unit, INK, alpha).beginFill(colour, alpha);
    graphics
      .drawPolygon(corners.map(([turn, share]) => ahead(rim, heading + turn, size * share)))
      .endFill()
      .lineStyle(0);
  }

  /** Where a flier will be, and which way it will face. */
  ghost(graphics: PIXI.Graphics, { position, heading }: Pose, width: number, colour: number, alpha = 1): void {
    const centre = this.at(position);
    const radius = (width / 2) * this.scale.pixelsPerFoot;
    graphics.lineStyle(7 * this.unit * this.magnification, colour, alpha).beginFill(colour, 0.2 * alpha);
    graphics.drawCircle(centre.x, centre.y, radius).endFill();
    this.chevron(graphics, centre, radius, heading, colour, alpha);
  }

  /** Text on a dark plate, centred on a point in pixels. */
  tag(text: string, { x, y }: Flat, size: number, colour: number = CHALK): PIXI.Container {
    const caption = label(text, size * this.unit);
    const [width, height] = [caption.width + 16 * this.unit, caption.height];
    const plate = new PIXI.Graphics().lineStyle(4 * this.unit, colour).beginFill(INK, 0.85);
    plate.drawRoundedRect(-width / 2, -height / 2, width, height, 12 * this.unit).endFill();
    const tag = new PIXI.Container();
    tag.addChild(plate, caption);
    tag.position.set(x, y);
    return tag;
  }
}
