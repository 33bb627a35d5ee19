import { sum } from "../../lists";
import { playerOf, ridersOf, type Dogfight } from "../combat/dogfight";
import { limitsOf, type Limits } from "../combat/injuries";
import { boundsFor, roomAhead, type Bounds } from "../sky/edge";
import { altitudeOf, isAirborne, isOut, type Flier } from "../sky/flier";
import { clearAhead } from "../sky/obstacles";
import { newTrack } from "../sky/sky";
import type { Tables } from "../tables/schema";
import { totalsOf, type Envelope } from "./check";

/** What the scene and the settings add to the rules of flight. */
export interface SceneLimits {
  /** 45° on a square grid, and 60° on any other (A8). */
  maxTurn: number;
  /** Fliers that cannot hover must cover S/4 or descend (A8). */
  stalling: boolean;
  /** Five feet, or the nearest round figure in the scene's unit. */
  step: number;
  /** The corners of the map, which no token leaves. */
  bounds: Bounds;
}

export type Airspace = Pick<Dogfight, "sky" | "fliers" | "tables"> & { field: SceneLimits };

type Winged = Pick<Flier, "flySpeed" | "flight" | "bombs" | "injuries" | "hp" | "maxHp" | "condition">;

/** How a flier's speed is worked out, in feet a round. */
export interface Performance {
  base: number;
  /** With its own bombs and its riders', and never less than half (A9). */
  loaded: number;
  speed: number;
  turnSpacing: number;
  limits: Limits;
}

export function performanceOf(flier: Winged, riders: readonly Pick<Flier, "bombs">[], tables: Tables): Performance {
  const { turnClass, turns, turnSpacing } = flier.flight;
  const usual = tables.turning[turnClass];
  const limits = limitsOf(flier.injuries, flier, turns ?? usual.turns);
  const base = flier.flySpeed ?? 0;
  const bombs = [flier, ...riders].flatMap((bearer) => bearer.bombs);
  const loaded = Math.max(base / 2, base - sum(bombs.map((bomb) => bomb.speedPenalty * bomb.quantity)));
  const speed = isOut(flier) || limits.crashes ? 0 : loaded * limits.speed.value;
  return { base, loaded, speed, turnSpacing: turnSpacing ?? usual.spacing, limits };
}

/** A flier's limits for the whole round, and so from where the round began. */
export function envelopeOf(air: Airspace, flier: Flier, bombingRun = false): Envelope {
  const { speed, turnSpacing, limits } = performanceOf(flier, ridersOf(air, flier), air.tables);
  const track = air.sky.tracks[flier.id] ?? newTrack();
  const bounds = boundsFor(air.field.bounds, flier.width);
  const flown = totalsOf(track.legs);
  const { obstacles } = air.sky;
  const standing = track.legs.length === 0 && !isAirborne(air.sky, flier);
  const toTurn = Math.max(turnSpacing, air.field.step);
  return {
    speed,
    turns: limits.turns.value,
    turnSpacing,
    maxTurn: air.field.maxTurn,
    sinceLastTurn: standing ? null : track.sinceLastTurn,
    bombingRun: bombingRun || track.bombingRun,
    climbRatio: flier.flight.climbRatio,
    height: Math.max(0, altitudeOf(air.sky, flier) - sum(track.legs.map(({ climb }) => climb))),
    noClimbing: limits.noClimbing !== null,
    mustLand: limits.mustLand !== null,
    stalls: air.field.stalling && !flier.flight.hovers,
    step: air.field.step,
    bounds,
    obstacles,
    standing,
    // Once it has set off, its first turn has been judged already, and from another place.
    cornered:
      flown.turns + flown.forward > 0 ||
      Math.min(roomAhead(bounds, flier), clearAhead(obstacles, flier, toTurn)) < toTurn,
  };
}

/** Flies under its own power. An archer on a tower is off the ground, but is no flier. */
export const hasWings = (flier: Flier): boolean => flier.mount === null && Boolean(flier.flySpeed);

/** Those who need a plan each round. */
export const aloft = ({ sky, fliers }: Pick<Airspace, "sky" | "fliers">): Flier[] =>
  Object.values(fliers).filter((flier) => hasWings(flier) && isAirborne(sky, flier));

/** A mount counts as a player's if its rider is (A2). */
export const isPlayed = (air: Pick<Airspace, "fliers">, flier: Flier): boolean => playerOf(air, flier) !== undefined;
