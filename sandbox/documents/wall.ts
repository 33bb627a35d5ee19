import type { Point } from "../core/grid";
import { ArrayField } from "../data/fields";
import type { Schema } from "../data/model";
import { FoundryDocument } from "./document";
import { common, number } from "./schema";

const NORMAL = 20;

/** Which side of the line from a to b a point is on: -1, 0 or 1. */
const side = (a: Point, b: Point, { x, y }: Point): number =>
  Math.sign((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x));

/** Stops movement only: it is not drawn, and hides nothing. */
export class WallDocument extends FoundryDocument {
  static override documentName = "Wall";
  declare c: [number, number, number, number];
  declare move: number;

  static override defineSchema(): Schema {
    return { ...common(), c: new ArrayField(number(0, { integer: true })), move: number(NORMAL) };
  }

  blocks(from: Point, to: Point): boolean {
    const [a, b] = [
      { x: this.c[0], y: this.c[1] },
      { x: this.c[2], y: this.c[3] },
    ];
    return this.move !== 0 && side(a, b, from) * side(a, b, to) < 0 && side(from, to, a) !== side(from, to, b);
  }
}
