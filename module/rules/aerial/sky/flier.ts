import type { BodyPlan, Condition, Creature, Power } from "../../creature";
import { afterLoss, type Injuries } from "../combat/injuries";
import { groundOf, newTrack, surfaceOf, type Sky, type Terrain, type Track } from "./sky";
import { EPSILON, type Mover, type Point3 } from "./space";

/** A token as a step sees it, in the air or on the ground. A rider has the mount's position, width, heading and path. */
export interface Flier extends Omit<Creature, "vines" | "club" | "purse" | "powers" | "bodyPlan">, Mover {
  /** The token's UUID. */
  id: string;
  mount: string | null;
  /** The first is the one that a rider location strikes. */
  riders: string[];
  /** Tokens on the same side share a number: Foundry's disposition. */
  side: number;
  /** A player owns it, so steps wait for its choices and it may burn Luck. */
  played: boolean;
  injuries: Injuries;
  /** A step stores only those that it may use. */
  powers?: Power[];
  /** Winged where it is left out, as in a step that 0.1.0 stored. */
  bodyPlan?: BodyPlan;
  /** Left out for a creature that is able. */
  condition?: Exclude<Condition, "able">;
  /** Temporary HP are lost first, and cross no threshold of table 2-3. */
  tempHp?: number;
  /** Luck that was added to the sheet while the step waited. It can be burned, but a Luck check does not count it. */
  gainedLuck?: number;
  /** The UUID of a linked token's actor, which takes the step's harm even if the token is deleted while it waits. */
  actor?: string;
  /** 0 where the host lets hit points fall no further. */
  leastHp?: number;
  /** Above the ground, but ruled by this step to be standing on something. */
  perched?: boolean;
  /** Another token of the same linked actor has hit the ground in this step, and the sheet pays for one fall only. */
  twinHasFallen?: boolean;
}

/** A step's snapshot of the tokens that it reads, by UUID. */
export type Fliers = Record<string, Flier>;

/** Above the ground, also for one who is on or over an obstacle. It is the height that people are shown. */
export const altitudeOf = (sky: Terrain, flier: Pick<Flier, "position" | "floor">): number =>
  Math.max(0, flier.position.z - groundOf(sky, flier));

/** How far it would fall. */
export const heightOf = (sky: Terrain, flier: Pick<Flier, "position" | "floor">): number =>
  Math.max(0, flier.position.z - surfaceOf(sky, flier));

export const isAirborne = (sky: Terrain, flier: Pick<Flier, "position" | "perched" | "floor">): boolean =>
  !flier.perched && heightOf(sky, flier) > EPSILON;

/** At 0 HP, or dead, unconscious or helpless by its statuses. It neither flies nor attacks, and the coach passes it over. */
export const isOut = ({ hp, condition }: Pick<Flier, "hp" | "condition">): boolean =>
  hp <= 0 || condition !== undefined;

/** Returns how much of the amount came off temporary HP. */
export function loseHp(flier: Flier, amount: number): number {
  const absorbed = Math.min(amount, flier.tempHp ?? 0);
  if (flier.tempHp) flier.tempHp -= absorbed;
  flier.hp = Math.max(Math.min(flier.hp, flier.leastHp ?? -Infinity), flier.hp - (amount - absorbed));
  if (flier.injuries.some(({ atFullHp }) => atFullHp)) flier.injuries = afterLoss(flier.injuries, flier);
  return absorbed;
}

export const trackOf = (sky: Sky, { id }: Pick<Flier, "id">): Track => (sky.tracks[id] ??= newTrack());

/** Puts a flier somewhere, and its riders with it. The tokens follow when the step ends. */
export function placeFlier(fliers: Fliers, flier: Flier, position: Point3): void {
  for (const moved of [flier, ...flier.riders.flatMap((id) => fliers[id] ?? [])]) moved.position = { ...position };
}

/** The one clean-up for every way of leaving the saddle. The rider is left where the mount is, at the mount's height. */
export function leaveSaddle(sky: Sky, fliers: Fliers, rider: Flier): void {
  const mount = rider.mount === null ? undefined : fliers[rider.mount];
  if (mount) mount.riders = mount.riders.filter((id) => id !== rider.id);
  rider.mount = null;
  sky.tracks[rider.id] = newTrack();
}
