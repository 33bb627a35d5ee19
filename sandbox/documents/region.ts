import type { Point } from "../core/grid";
import { asList, type Data } from "../core/objects";
import { ArrayField } from "../data/fields";
import type { Schema } from "../data/model";
import { FoundryDocument } from "./document";
import { common, name, object } from "./schema";

const ELLIPSE_SIDES = 32;

/** As a list of x and y in turn. */
function cornersOf(shape: Data): number[] {
  if (shape.type === "polygon") return shape.points as number[];
  const {
    x,
    y,
    width,
    height,
    radius,
    radiusX = radius,
    radiusY = radius,
  } = shape as Record<"x" | "y" | "width" | "height" | "radius", number> & { radiusX?: number; radiusY?: number };
  if (shape.type === "rectangle") return [x, y, x + width, y, x + width, y + height, x, y + height];
  return Array.from({ length: ELLIPSE_SIDES }, (_, side) => (2 * Math.PI * side) / ELLIPSE_SIDES).flatMap((angle) => [
    x + radiusX * Math.cos(angle),
    y + radiusY * Math.sin(angle),
  ]);
}

/** Not drawn. Only rectangles split a move, at any height, and shapes that overlap are not merged. Every behaviour splits a move into it, and `pauseGame` also does what it says. */
export class RegionDocument extends FoundryDocument {
  static override documentName = "Region";

  static override defineSchema(): Schema {
    return {
      ...common(),
      name: name(),
      shapes: new ArrayField(object()),
      elevation: object(),
      behaviors: new ArrayField(object()),
    };
  }

  get behaviorTypes(): unknown[] {
    return asList(this._source.behaviors).map(({ type }) => type);
  }

  get polygons(): { points: number[] }[] {
    return asList(this._source.shapes).map((shape) => ({ points: cornersOf(shape) }));
  }

  contains(point: Point): boolean {
    const spans = (shape: Data, axis: "x" | "y", size: string): boolean =>
      point[axis] >= Number(shape[axis]) && point[axis] <= Number(shape[axis]) + Number(shape[size]);
    return asList(this._source.shapes).some((shape) => spans(shape, "x", "width") && spans(shape, "y", "height"));
  }
}
