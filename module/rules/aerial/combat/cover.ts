// What keeps a missile, a bomb or a spell from its target: an obstacle (A32) or cloud (A34).
import { Refusal } from "../../refusal";
import { firstCollision, isOnFootprint, obstacleUnderfoot, type Obstacle } from "../sky/obstacles";
import type { Sky } from "../sky/sky";
import {
  ahead,
  bearing,
  bodyCentre,
  distance3d,
  EPSILON,
  flatDistance,
  type Body,
  type Flat,
  type Point3,
} from "../sky/space";
import { CLOUD_SIGHT, passesThrough } from "../sky/weather";
import type { SpellArea } from "./areas";

/** A creature on top of an obstacle steps this far to its edge to shoot down, and can be shot at there. */
const TO_THE_EDGE = 20;

/** Where a creature is, and the edge that it could step to in order to see a point below. */
function stancesOf({ obstacles }: Sky, { position, width }: Body, other: Point3): Point3[] {
  const perch = width > 0 && other.z < position.z ? obstacleUnderfoot(obstacles, position) : undefined;
  const furthest = Math.min(TO_THE_EDGE, flatDistance(position, other));
  for (let feet = 1; perch && feet <= furthest; feet++) {
    const stance = ahead(position, bearing(position, other), feet);
    if (!isOnFootprint(perch, stance)) return [position, stance];
  }
  return [position];
}

/** The obstacle that hides two bodies from each other, both middle from middle and head from head. A point has no width. */
export function obstacleBetween(sky: Sky, first: Body, second: Body): Obstacle | undefined {
  if (!sky.obstacles?.length) return undefined;
  const up = (point: Point3, feet: number): Point3 => ({ ...point, z: point.z + feet });
  const collisions = stancesOf(sky, first, second.position).flatMap((from) =>
    stancesOf(sky, second, first.position).flatMap((to) =>
      [1 / 2, 1].map((share) =>
        firstCollision(sky.obstacles, up(from, first.width * share), up(to, second.width * share)),
      ),
    ),
  );
  return collisions.every(Boolean) ? collisions[0]?.obstacle : undefined;
}

/** The obstacle that something meets on falling straight down between two elevations. */
export const obstacleInFall = ({ obstacles }: Sky, spot: Flat, from: number, to: number): Obstacle | undefined =>
  firstCollision(obstacles, { ...spot, z: from }, { ...spot, z: to })?.obstacle;

export function checkUnobstructed(obstacle: Obstacle | undefined): void {
  if (obstacle) throw new Refusal("obstacleInTheWay", { obstacle: obstacle.name });
}

/**
 * Of those inside an area, the ones that no obstacle shelters from the caster, or from the middle of a sphere. It refuses
 * a sphere whose middle the caster cannot see, and an area from which all are sheltered.
 */
export function exposedTo<Each extends Body>(sky: Sky, caster: Body, area: SpellArea, inside: Each[]): Each[] {
  const source = area.shape === "sphere" ? { position: area.to, width: 0 } : caster;
  // A sphere that is aimed at a creature can be cast wherever that creature can be seen.
  const marked = inside.find((body) => distance3d(bodyCentre(body), area.to) < EPSILON);
  if (source !== caster) checkUnobstructed(obstacleBetween(sky, caster, marked ?? source));
  const shelters = inside.map((body) => obstacleBetween(sky, source, body));
  if (shelters.every(Boolean)) checkUnobstructed(shelters[0]);
  return inside.filter((_body, index) => !shelters[index]);
}

export function checkCloud(sky: Sky, from: Point3, { name, position }: Body & { name: string }): void {
  if (distance3d(from, position) > CLOUD_SIGHT + EPSILON && passesThrough(sky, "cloud", from.z, position.z))
    throw new Refusal("hiddenByCloud", { name, sight: CLOUD_SIGHT, lengths: "sight" });
}

/** Refuses a target that cannot be aimed at in a straight line. */
export function checkInSight(sky: Sky, attacker: Body, target: Body & { name: string }): void {
  checkUnobstructed(obstacleBetween(sky, attacker, target));
  checkCloud(sky, attacker.position, target);
}
