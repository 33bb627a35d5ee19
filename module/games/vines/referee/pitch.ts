import { decode } from "../../../data/stored";
import type { Point as Pixel } from "../../../foundry/geometry";
import { readFlag } from "../../../foundry/id";
import { openingLevel } from "../../../foundry/levels";
import { announceUnit } from "../../../foundry/notifications";
import { scaleOf } from "../../../foundry/units";
import { ArenaSchema, type Arena } from "../../../rules/vines/arena";
import type { ArenaPoint } from "../../../rules/vines/space";

const FEET_A_YARD = 3;
/** Yards of scenery on each side of the arena. */
export const SURROUND = 24;

/** The arena that a scene was made as, or null for any other scene. */
export function arenaOf(scene: Scene): Arena | null {
  const text = readFlag(scene, "arena");
  return text === undefined ? null : decode("arena", ArenaSchema, text, scene.name);
}

/** Turns the rules' yards into a scene's pixels and back. The arena and its scenery fill the map, whatever its grid. */
export interface Pitch {
  pixelsPerYard: number;
  /** What one cell of the grid measures in the arena, in the scene's unit. */
  gridDistance: number;
  toPixels(point: Pixel): Pixel;
  toYards(pixel: Pixel, z: number): ArenaPoint;
  /** Elevations are in the scene's unit. The arena stands on the floor of the level where its scene opens. */
  toElevation(z: number): number;
  toHeight(elevation: number): number;
}

export function pitchOf(scene: Scene, arena: Arena): Pitch {
  const scale = scaleOf(scene);
  announceUnit(scale);
  const { feetPerUnit } = scale;
  const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  const pixelsPerYard = Math.min(
    sceneWidth / (arena.length + 2 * SURROUND),
    sceneHeight / (arena.width + 2 * SURROUND),
  );
  const left = sceneX + (sceneWidth - arena.length * pixelsPerYard) / 2;
  const top = sceneY + (sceneHeight - arena.width * pixelsPerYard) / 2;
  const floor = openingLevel(scene).elevation ?? 0;
  return {
    pixelsPerYard,
    gridDistance: ((scene.grid.size / pixelsPerYard) * FEET_A_YARD) / feetPerUnit,
    toPixels: ({ x, y }) => ({ x: left + x * pixelsPerYard, y: top + y * pixelsPerYard }),
    toYards: ({ x, y }, z) => ({ x: (x - left) / pixelsPerYard, y: (y - top) / pixelsPerYard, z }),
    // Foundry draws a token below the floor under the map.
    toElevation: (z) => floor + Math.max(0, Math.round((z * FEET_A_YARD) / feetPerUnit)),
    toHeight: (elevation) => ((elevation - floor) * feetPerUnit) / FEET_A_YARD,
  };
}
