import { t } from "../../../foundry/i18n";
import { totalsOf } from "../../../rules/aerial/flight/check";
import { driftOf } from "../../../rules/aerial/flight/fly";
import { endOf, reachOutline } from "../../../rules/aerial/flight/path";
import { isAirborne } from "../../../rules/aerial/sky/flier";
import { ahead, EPSILON } from "../../../rules/aerial/sky/space";
import { windAt } from "../../../rules/aerial/sky/weather";
import { clear } from "../../../ui/layer";
import type { OverlayLayers } from "../../../ui/overlay";
import { arrow, CHALK } from "../../../ui/paint";
import { problemLine, riseText, roughLength } from "../chat/flightText";
import { ALARM, GOLD, type SkyBrush } from "./brush";
import { paintObstacles } from "./obstaclePaint";
import { beforeFault, type Sketch } from "./sketch";

const REACH = 0xbfe6ff;

/** Draws a draft, and what the click under the pointer would make of it. */
export function paintSketch(layers: OverlayLayers, brush: SkyBrush, sketch: Sketch, hover: Sketch | null): void {
  const { ground, marks } = layers;
  [ground, marks].forEach(clear);
  const legal = beforeFault(sketch);
  if (legal.left.forward > EPSILON) {
    // The reach is that at the height which has been chosen, so a climb opens the way over an obstacle.
    const position = { ...legal.tip.position, z: legal.tip.position.z + legal.draft.rise };
    const outline = reachOutline(legal.envelope, legal.spent, { ...legal.tip, position }).map((point) =>
      brush.at(point),
    );
    ground
      .addChild(new PIXI.Graphics())
      .lineStyle(6 * brush.unit * brush.magnification, REACH)
      .beginFill(REACH, 0.28)
      .drawPolygon(outline)
      .endFill();
  }
  paintObstacles(layers, brush, sketch.air.sky, sketch.flier.position.z + sketch.draft.rise);
  const graphics = marks.addChild(new PIXI.Graphics());
  if (hover) paintPath(graphics, brush, hover, 0.8);
  paintPath(graphics, brush, sketch, 1);

  const labelled = hover ?? sketch;
  const { position } = endOf(labelled.path);
  const wind = windAt(labelled.air.sky, position.z);
  const drift = driftOf(labelled.air, { ...labelled.flier, position }, wind.direction, wind.speed);
  if (drift > EPSILON && isAirborne(labelled.air.sky, { ...labelled.flier, position })) {
    arrow(graphics, brush.at(position), brush.at(ahead(position, wind.direction, drift)), 7 * brush.unit, REACH, 0.8);
  }
  if (labelled.path.length < 2) return;
  // A problem that belongs to no leg, such as a descent that is still owed, is shown only in the panel.
  const problem = labelled.problems.find(({ leg }) => leg !== null);
  const figures = `${roughLength(totalsOf(labelled.plan.legs).forward, brush.scale)} · ${riseText(labelled.draft.rise, brush.scale)}`;
  const alarm = problem ? problemLine(problem, brush.scale) : labelled.ending === "crash" && t("SWV.aerial.plan.crash");
  const { x, y } = brush.at({ x: position.x, y: position.y + labelled.flier.width / 2 });
  const tag = marks.addChild(
    brush.tag(alarm || figures, { x, y: y + 70 * brush.unit * brush.magnification }, 38, alarm ? ALARM : CHALK),
  );
  tag.scale.set(brush.magnification);
}

function paintPath(graphics: PIXI.Graphics, brush: SkyBrush, { path, problems, flier }: Sketch, alpha: number): void {
  if (path.length < 2) return;
  const wrongFrom = problems[0]?.leg ?? path.length;
  brush.line(graphics, path.slice(0, wrongFrom + 1), 10, GOLD, alpha);
  brush.line(graphics, path.slice(wrongFrom), 10, ALARM, alpha);
  for (const { x, y } of path.slice(1, -1).map((corner) => brush.at(corner))) {
    graphics
      .beginFill(CHALK, alpha)
      .drawCircle(x, y, 12 * brush.unit)
      .endFill();
  }
  brush.ghost(graphics, endOf(path), flier.width, wrongFrom < path.length ? ALARM : GOLD, alpha);
}
