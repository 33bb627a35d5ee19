import type { Weapon } from "../../creature";
import { at } from "../../lists";
import { Refusal } from "../../refusal";
import { isAirborne, type Flier } from "../sky/flier";
import { firstCollision, type Obstacle } from "../sky/obstacles";
import type { Sky } from "../sky/sky";
import { EPSILON, ahead, bearing, interpolate, bodyCentre, distance3d, flatDistance, type Point3 } from "../sky/space";
import { gapTo, shareAlong, withinSegment } from "./areas";
import { checkCloud, checkUnobstructed, obstacleBetween } from "./cover";
import { carrierOf, type Dogfight } from "./dogfight";
import { bandAt, rangeOf, type Engagement } from "./reach";
import { covers, type Shadow } from "./shadow";

/** The number of segments is even, so that the arc's peak is one of its corners. */
const ARC_SEGMENTS = 40;

export interface Shot {
  arc: Point3[];
  radius: number;
  /** Feet above the catapult. */
  peak: number;
  engagement: Engagement;
}

/** A17. The crew shortens the shot until its arc comes down through the target; the peak is the weapon's own. */
export function aimCatapult(sky: Sky, attacker: Flier, target: Flier, weapon: Weapon): Shot {
  const [, , range] = rangeOf(weapon);
  const { radius = 0, straightUp = false } = weapon.shot ?? {};
  const peak = weapon.shot?.peak ?? range / (straightUp ? 2 : 4);
  const from = attacker.position;
  const heading = bearing(from, target.position);
  const stands = !isAirborne(sky, target);
  const aim = stands ? target.position : bodyCentre(target);
  const ground = stands ? aim.z : Math.min(sky.ground, from.z);
  const flatShot = stands ? Math.min(range, flatDistance(from, aim)) : range;
  const unhindered =
    straightUp || peak <= 0
      ? [from, ahead(from, heading, straightUp ? 0 : flatShot, peak)]
      : parabola(from, aim, range, peak, ground);
  const { arc, obstacle } = untilObstacle(sky, unhindered);

  const pass = strikeOn(sky, { arc, radius }, target);
  if (!pass) {
    if (strikeOn(sky, { arc: unhindered, radius }, target)) checkUnobstructed(obstacle);
    const data = { name: target.name, weapon: weapon.name };
    if (target.position.z - from.z > peak)
      throw new Refusal("aboveTheArc", { ...data, peak: Math.round(peak), lengths: "peak" });
    throw new Refusal(straightUp ? "notOverhead" : "beyondTheArc", data);
  }
  checkCloud(sky, from, target);
  return { arc, radius, peak, engagement: engagementOf(from, target, weapon, pass) };
}

/** A32. As much of an arc as is flown before it strikes an obstacle. */
function untilObstacle({ obstacles }: Sky, arc: Point3[]): { arc: Point3[]; obstacle?: Obstacle } {
  for (const [segment, end] of arc.slice(1).entries()) {
    const start = at(arc, segment);
    const { share, obstacle } = firstCollision(obstacles, start, end) ?? {};
    if (share !== undefined) return { arc: [...arc.slice(0, segment + 1), interpolate(start, end, share)], obstacle };
  }
  return { arc };
}

function parabola(from: Point3, aim: Point3, range: number, peak: number, ground: number): Point3[] {
  /** The share of the range at which the shot comes down through an elevation. */
  const descentTo = (z: number): number => (1 + Math.sqrt(Math.max(0, 1 - (z - from.z) / peak))) / 2;
  const across = flatDistance(from, aim);
  const length = Math.min(range, across / descentTo(aim.z));
  const end = descentTo(ground);
  const shares = Array.from({ length: ARC_SEGMENTS + 1 }, (_, corner) => (end * corner) / ARC_SEGMENTS);
  return shares.map((share) => ahead(from, bearing(from, aim), share * length, 4 * peak * share * (1 - share)));
}

interface Pass {
  gap: number;
  /** The segment of the arc, plus the share of it flown. */
  when: number;
  start: Point3;
  end: Point3;
}

function nearestPass(arc: Point3[], body: Flier): Pass {
  const centre = bodyCentre(body);
  const passes = arc.slice(1).map((end, segment) => {
    const start = at(arc, segment);
    const share = withinSegment(shareAlong(start, end, centre));
    const point = interpolate(start, end, share);
    return { gap: gapTo(point, body), off: distance3d(point, centre), when: segment + share, start, end };
  });
  return passes.reduce((best, pass) => ((pass.gap - best.gap || pass.off - best.off) < 0 ? pass : best));
}

type Course = Pick<Shot, "arc" | "radius">;

/** What a shot covers, as the map draws it: the lane under its arc, and the circle where it comes down, if it does. */
export function shadowsOf({ arc, radius }: Course): { lane: Shadow; landing: Shadow | null } {
  const end = at(arc, arc.length - 1);
  const isRising = end.z > at(arc, arc.length - 2).z;
  return { lane: { corners: [at(arc, 0), end], radius }, landing: isRising ? null : { corners: [end], radius } };
}

/** Where a shot meets a creature, if it does. A flier is struck in the lane at the arc's height, and anyone else in the circle. */
function strikeOn(sky: Sky, course: Course, flier: Flier): Pass | null {
  const { lane, landing } = shadowsOf(course);
  const flies = isAirborne(sky, flier);
  const shadow = flies ? lane : landing;
  if (!shadow || !covers(shadow, flier)) return null;
  if (flies) {
    const pass = nearestPass(course.arc, flier);
    return pass.gap <= course.radius + EPSILON ? pass : null;
  }
  const when = course.arc.length - 1;
  const [start, end] = [at(course.arc, when - 1), at(course.arc, when)];
  const gap = gapTo(end, flier);
  // Someone on another level of the scene is clear of it, and so is someone behind a wall.
  const isReached = gap <= course.radius + EPSILON && !obstacleBetween(sky, { position: end, width: 0 }, flier);
  return isReached ? { gap, when: when + gap, start, end } : null;
}

/** The shot strikes from the way that it is flying, which on the way down may be from above. */
function engagementOf(catapult: Point3, target: Flier, weapon: Weapon, { start, end }: Pass): Engagement {
  const { x, y, z } = target.position;
  const from = { x: x + start.x - end.x, y: y + start.y - end.y, z: z + start.z - end.z };
  const feet = distance3d(catapult, target.position);
  return { from, target, distance: feet, band: bandAt(weapon, feet), passing: false };
}

interface Loosed extends Course {
  attacker: Flier;
  target: Flier;
  weapon: Weapon;
}

/** Everyone within the shot's radius, in the order that it reaches them. On the ground that means where it comes down. */
export function caughtInArc(fight: Dogfight, shot: Loosed): { target: Flier; engagement: Engagement }[] {
  const { attacker, target, weapon } = shot;
  const [crew, aimedAt] = [carrierOf(fight, attacker), carrierOf(fight, target)];
  return Object.values(fight.fliers)
    .filter((flier) => flier.mount === null && flier !== crew)
    .flatMap((flier) => {
      const pass = strikeOn(fight.sky, shot, flier);
      return pass ? { flier, pass } : [];
    })
    .sort((earlier, later) => earlier.pass.when - later.pass.when)
    .map(({ flier, pass }) => ({
      target: flier === aimedAt ? target : flier,
      engagement: engagementOf(attacker.position, flier, weapon, pass),
    }));
}
