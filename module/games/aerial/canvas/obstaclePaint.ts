import { formatLength } from "../../../foundry/units";
import type { Obstacle } from "../../../rules/aerial/sky/obstacles";
import { EPSILON } from "../../../rules/aerial/sky/space";
import { at } from "../../../rules/lists";
import type { OverlayLayers } from "../../../ui/overlay";
import { CHALK, INK } from "../../../ui/paint";
import { ALARM, type SkyBrush } from "./brush";

/** Outlines obstacles, each with its name and height. Those that reach above the elevation `flown` are drawn in red. */
export function paintObstacles(
  { ground, marks }: OverlayLayers,
  brush: SkyBrush,
  { obstacles = [], ground: level }: { obstacles?: Obstacle[]; ground: number },
  flown = Infinity,
): void {
  for (const { name, outlines, bottom, top } of obstacles) {
    const colour = top > flown + EPSILON && (bottom ?? -Infinity) <= flown ? ALARM : CHALK;
    const graphics = ground.addChild(new PIXI.Graphics());
    for (const outline of outlines) {
      // A second outline may be a hole, so only an obstacle of one piece is filled.
      if (outlines.length === 1) {
        graphics.beginFill(colour === ALARM ? ALARM : INK, 0.25);
        graphics.drawPolygon(outline.map((corner) => brush.at(corner))).endFill();
      }
      brush.line(graphics, [...outline, at(outline, 0)], 7, colour);
    }
    const corners = outlines.flat().map((corner) => brush.at(corner));
    const across = corners.map(({ x }) => x);
    const above = {
      x: (Math.min(...across) + Math.max(...across)) / 2,
      y: Math.min(...corners.map(({ y }) => y)) - 34 * brush.unit * brush.magnification,
    };
    const tag = marks.addChild(brush.tag(`${name} · ${formatLength(top - level, brush.scale)}`, above, 34, colour));
    tag.scale.set(brush.magnification);
  }
}
