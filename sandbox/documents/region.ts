import type { Point } from "../core/grid";
import { asList, type Data } from "../core/objects";
import { ArrayField } from "../data/fields";
import type { Schema } from "../data/model";
import { FoundryDocument } from "./document";
import { common, name, object } from "./schema";

/** Rectangles of any height, not drawn. Every behaviour splits a move into it, and `pauseGame` also does what it says. */
export class RegionDocument extends FoundryDocument {
  static override documentName = "Region";

  static override defineSchema(): Schema {
    return { ...common(), name: name(), shapes: new ArrayField(object()), behaviors: new ArrayField(object()) };
  }

  get behaviorTypes(): unknown[] {
    return asList(this._source.behaviors).map(({ type }) => type);
  }

  contains(point: Point): boolean {
    const spans = (shape: Data, axis: "x" | "y", size: string): boolean =>
      point[axis] >= Number(shape[axis]) && point[axis] <= Number(shape[axis]) + Number(shape[size]);
    return asList(this._source.shapes).some((shape) => spans(shape, "x", "width") && spans(shape, "y", "height"));
  }
}
