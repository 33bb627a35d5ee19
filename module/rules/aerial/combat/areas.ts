import { sum } from "../../lists";
import { EPSILON, interpolate, bodyCentre, distance3d, edgeDistance, type Body, type Point3 } from "../sky/space";

export const SHAPES = ["cone", "line", "sphere"] as const;
export type Shape = (typeof SHAPES)[number];

/** A cone or line runs from `from` to `to`, where it is `width` across. A sphere is `width` across, around `to`. */
export interface SpellArea {
  shape: Shape;
  from: Point3;
  to: Point3;
  width: number;
}

export interface Extent {
  shape: Shape;
  /** Of a cone or line. */
  length: number;
  width: number;
}

/** A cone or line starts at the caster's edge and points at the aim. A sphere bursts there. */
export function areaOf(caster: Body, aim: Point3, { shape, length, width }: Extent): SpellArea {
  const centre = bodyCentre(caster);
  const span = distance3d(centre, aim);
  if (shape === "sphere" || span < EPSILON) return { shape, from: centre, to: aim, width };
  const edge = Math.min(caster.width / 2, span);
  return {
    shape,
    from: interpolate(centre, aim, edge / span),
    to: interpolate(centre, aim, (edge + length) / span),
    width,
  };
}

export const gapTo = (point: Point3, body: Body): number => edgeDistance({ position: point, width: 0 }, body);

/** How far along a segment the point nearest to another lies: 0 at its start, 1 at its end, and more or less beyond. */
export function shareAlong(from: Point3, to: Point3, point: Point3): number {
  const squared = distance3d(from, to) ** 2;
  const axes = ["x", "y", "z"] as const;
  return squared === 0 ? 0 : sum(axes.map((axis) => (point[axis] - from[axis]) * (to[axis] - from[axis]))) / squared;
}

export const withinSegment = (share: number): number => Math.min(1, Math.max(0, share));

/** Whether any of a body is inside (A28). */
export function touches({ shape, from, to, width }: SpellArea, body: Body): boolean {
  if (shape === "sphere") return gapTo(to, body) <= width / 2 + EPSILON;
  const along = shareAlong(from, to, bodyCentre(body));
  const share = withinSegment(along);
  if (Math.abs(along - share) * distance3d(from, to) >= body.width / 2) return false;
  const radius = (shape === "cone" ? share : 1) * (width / 2);
  return gapTo(interpolate(from, to, share), body) <= radius + EPSILON;
}
