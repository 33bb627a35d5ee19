import * as v from "valibot";
import { at } from "../../lists";
import { clamp } from "../../numbers";

/** In feet: x runs east, y south, and z is the token's elevation. */
export const Point3Schema = v.object({ x: v.number(), y: v.number(), z: v.number() });
export type Point3 = v.InferOutput<typeof Point3Schema>;
export const FlatSchema = v.pick(Point3Schema, ["x", "y"]);
export type Flat = v.InferOutput<typeof FlatSchema>;

/** A cylinder as tall as it is wide (A7). Its position is the centre of its base. */
export interface Body {
  position: Point3;
  width: number;
}

/** Differences smaller than this, in feet or degrees, come from rounding pixels and metres and are ignored. */
export const EPSILON = 0.01;

const DEGREES = 180 / Math.PI;

export const compass = (degrees: number): number => ((degrees % 360) + 360) % 360;

/** The shorter turn from one heading to another, from −180 to 180. Clockwise is positive. */
export const turnBetween = (from: number, to: number): number => 180 - compass(from - to + 180);

/** Degrees clockwise from north, as every heading is. */
export const bearing = (from: Flat, to: Flat): number => compass(Math.atan2(to.x - from.x, from.y - to.y) * DEGREES);

export const flatDistance = (from: Flat, to: Flat): number => Math.hypot(to.x - from.x, to.y - from.y);

/** The feet from a point to the nearest part of a segment. */
export function gapToSide(point: Flat, from: Flat, to: Flat): number {
  const [east, south] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * east + (point.y - from.y) * south) / (east ** 2 + south ** 2 || 1);
  const share = clamp(along, 0, 1);
  return flatDistance(point, { x: from.x + east * share, y: from.y + south * share });
}

export const distance3d = (from: Point3, to: Point3): number => Math.hypot(flatDistance(from, to), to.z - from.z);

export const ahead = ({ x, y, z }: Point3, heading: number, forward: number, climb = 0): Point3 => ({
  x: x + Math.sin(heading / DEGREES) * forward,
  y: y - Math.cos(heading / DEGREES) * forward,
  z: z + climb,
});

export const interpolate = (from: Point3, to: Point3, share: number): Point3 => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
  z: from.z + (to.z - from.z) * share,
});

export const bodyCentre = ({ position, width }: Body): Point3 => ({ ...position, z: position.z + width / 2 });

/** The gap between two bodies in three dimensions; 0 when they touch (A10). */
export function edgeDistance(first: Body, second: Body): number {
  const touching = (first.width + second.width) / 2;
  const across = flatDistance(first.position, second.position) - touching;
  const upright = Math.abs(bodyCentre(first).z - bodyCentre(second).z) - touching;
  return Math.hypot(Math.max(0, across), Math.max(0, upright));
}

/** A corner of a path, with the heading on which the flier arrives at it. */
export const CornerSchema = v.object({ ...Point3Schema.entries, heading: v.number() });
export type Corner = v.InferOutput<typeof CornerSchema>;

export interface Pose {
  position: Point3;
  heading: number;
}

export const poseAt = ({ x, y, z, heading }: Corner): Pose => ({ position: { x, y, z }, heading });

export interface Mover extends Body, Pose {
  /** This round's flight, from where it began. Empty if it has not flown. */
  path: Corner[];
  /** The elevation of the ground under it, on a level of the scene that has a floor of its own. */
  floor?: number;
}

/** Gives where a flier is at a time from 0 to 1, flying its path at an even pace. */
function flightOf({ path, position, heading }: Mover): (time: number) => Pose {
  const end = path.length > 0 ? poseAt(at(path, path.length - 1)) : { position, heading };
  const legs = path
    .slice(1)
    .map((to, index) => ({ from: at(path, index), to, length: distance3d(at(path, index), to) }));
  const whole = legs.reduce((total, { length }) => total + length, 0);
  return (time) => {
    let left = time * whole;
    for (const { from, to, length } of legs) {
      if (length > 0 && left <= length) return { position: interpolate(from, to, left / length), heading: to.heading };
      left -= length;
    }
    return end;
  };
}

export interface Approach {
  /** Between the edges. */
  distance: number;
  first: Pose;
  second: Pose;
}

/** Moments compared in a round: under 2 feet apart for two fliers closing at 400 feet a round. */
const MOMENTS = 240;

/**
 * The moment of this round at which two fliers were nearest (A10). Of moments when they touch it takes the first,
 * so a head-on pass is fought from the front.
 */
export function closestApproach(first: Mover, second: Mover): Approach {
  const [firstAt, secondAt] = [flightOf(first), flightOf(second)];
  const approachAt = (time: number): Approach => {
    const [one, other] = [firstAt(time), secondAt(time)];
    const gap = edgeDistance(
      { position: one.position, width: first.width },
      { position: other.position, width: second.width },
    );
    return { distance: gap, first: one, second: other };
  };
  let nearest = approachAt(0);
  for (let moment = 1; moment <= MOMENTS; moment++) {
    const approach = approachAt(moment / MOMENTS);
    if (approach.distance < nearest.distance - EPSILON) nearest = approach;
  }
  return nearest;
}
