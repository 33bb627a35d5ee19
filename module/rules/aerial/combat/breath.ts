import { clamp } from "../../numbers";
import { ahead, bearing, bodyCentre, EPSILON, flatDistance, turnBetween, type Mover, type Point3 } from "../sky/space";
import { areaOf, type Extent, type SpellArea } from "./areas";
import { FRONT_ARC } from "./location";

const headOf = (flier: Mover): Point3 => ahead(bodyCentre(flier), flier.heading, flier.width / 2);

/** The point nearest to an aim that lies within the front arc, as seen from the head. The arc has no limit up or down. */
function withinArc(flier: Mover, aim: Point3): Point3 {
  const head = headOf(flier);
  const off = turnBetween(flier.heading, bearing(head, aim));
  const turn = clamp(off, -FRONT_ARC, FRONT_ARC);
  const forward = flatDistance(head, aim) * Math.cos(((off - turn) * Math.PI) / 180);
  return ahead(head, flier.heading + turn, Math.max(forward, 2 * EPSILON), aim.z - head.z);
}

export const isInFront = (flier: Mover, aim: Point3): boolean =>
  flatDistance(aim, withinArc(flier, aim)) <= 3 * EPSILON;

/** A31. A breath starts at the head, and points as near to its aim as the front arc allows. */
export const breathArea = (flier: Mover, aim: Point3, extent: Extent): SpellArea =>
  areaOf({ position: headOf(flier), width: 0 }, withinArc(flier, aim), extent);
