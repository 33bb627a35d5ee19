import { at, sum } from "../../lists";
import { clamp } from "../../numbers";
import {
  ahead,
  bearing,
  bodyCentre,
  distance3d,
  edgeDistance,
  EPSILON,
  flatDistance,
  interpolate,
  type Body,
  type Point3,
} from "../sky/space";
import { covers, hullOf, ROUND, type Shadow } from "./shadow";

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

/** The edges of a cone or line: those that run its length, and those round each end. */
function edgesOf({ shape, from, to, width }: SpellArea): [Point3, Point3][] {
  const heading = bearing(from, to);
  const pitch = Math.atan2(to.z - from.z, flatDistance(from, to));
  const rim = (centre: Point3, radius: number): Point3[] =>
    ROUND.map((degrees) => {
      const { x: right, y: up } = ahead({ x: 0, y: 0, z: 0 }, degrees, radius);
      return ahead(ahead(centre, heading + 90, right), heading, -up * Math.sin(pitch), up * Math.cos(pitch));
    });
  const [near, far] = [rim(from, shape === "cone" ? 0 : width / 2), rim(to, width / 2)];
  return ROUND.flatMap((_, index): [Point3, Point3][] => [
    [at(near, index), at(far, index)],
    [at(near, index), at(near, (index + 1) % ROUND.length)],
    [at(far, index), at(far, (index + 1) % ROUND.length)],
  ]);
}

/** The lowest and the highest elevation that an area reaches. */
export function heightsOf(area: SpellArea): [number, number] {
  const { shape, to, width } = area;
  if (shape === "sphere") return [to.z - width / 2, to.z + width / 2];
  const heights = edgesOf(area).map(([{ z }]) => z);
  return [Math.min(...heights), Math.max(...heights)];
}

/** The part of an area that lies between two elevations, seen from above. The map draws the whole of it. */
export function shadowOf(area: SpellArea, low = -Infinity, high = Infinity): Shadow {
  if (area.shape === "sphere") {
    const [off, radius] = [Math.abs(clamp(area.to.z, low, high) - area.to.z), area.width / 2];
    return { corners: off > radius + EPSILON ? [] : [area.to], radius: Math.sqrt(Math.max(0, radius ** 2 - off ** 2)) };
  }
  const ends = edgesOf(area).flatMap(([from, to]) => {
    if (Math.max(from.z, to.z) < low || Math.min(from.z, to.z) > high) return [];
    if (from.z === to.z) return [from, to];
    return [from, to].map(({ z }) => interpolate(from, to, (clamp(z, low, high) - from.z) / (to.z - from.z)));
  });
  return { corners: hullOf(ends), radius: 0 };
}

/** A cone or line must reach this far into a body, so that one along a row of cells spares the rows on either side. */
const GRAZE = 0.05;

/** The bodies that are partly inside (A28): those that the area's shadow covers, even counting only their own heights. */
export function bodiesIn<Each extends Body>(area: SpellArea, bodies: readonly Each[]): Each[] {
  const inset = area.shape === "sphere" ? 0 : GRAZE;
  const whole = shadowOf(area);
  const span = area.width + (area.shape === "sphere" ? 0 : distance3d(area.from, area.to));
  return bodies.filter(({ position, width }) => {
    // In a crowded sky, this rules out nearly everyone.
    if (Math.max(Math.abs(position.x - area.to.x), Math.abs(position.y - area.to.y)) > span + width) return false;
    const circle = { position, width: width - 2 * inset };
    return covers(whole, circle) && covers(shadowOf(area, position.z + inset, position.z + width - inset), circle);
  });
}
