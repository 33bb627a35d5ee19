// A32. An obstacle is one of the scene's Regions that the GM has marked as one. Its height is the Region's own top.
import { readFlag } from "../../../foundry/id";
import { scaleOf } from "../../../foundry/units";
import type { Obstacle } from "../../../rules/aerial/sky/obstacles";
import type { Sky } from "../../../rules/aerial/sky/sky";
import type { Flat } from "../../../rules/aerial/sky/space";

export const OBSTACLE_FLAG = "obstacle";

export const isMarked = (region: RegionDocument): boolean => readFlag(region, OBSTACLE_FLAG) === true;

/** Foundry stores an open end of a Region's elevation as null, and prepares it as an infinity. */
const finite = (elevation: number | null | undefined): number | null =>
  Number.isFinite(elevation) ? Number(elevation) : null;

/** In the scene's unit, or null if the Region has no top. */
export const topOf = (region: RegionDocument): number | null => finite(region.elevation.top);

/** The ground under each token depends on every obstacle, so each Region is measured again only if it differs. */
const measured = new WeakMap<RegionDocument, { pixelsPerFoot: number; pixels: number[][]; outlines: Flat[][] }>();

/** A Region's shapes as Foundry has merged them, in feet. Never change what it returns. */
export function outlinesOf(scene: Scene, region: RegionDocument): Flat[][] {
  const { pixelsPerFoot } = scaleOf(scene);
  const pixels = region.polygons.map(({ points }) => points);
  const known = measured.get(region);
  if (known?.pixelsPerFoot === pixelsPerFoot && areEqual(known.pixels, pixels)) return known.outlines;
  const feet = (length = 0): number => Math.round((length / pixelsPerFoot) * 100) / 100;
  const outlines = pixels.map((points) =>
    Array.from({ length: points.length / 2 }, (_, index) => ({
      x: feet(points[2 * index]),
      y: feet(points[2 * index + 1]),
    })),
  );
  measured.set(region, { pixelsPerFoot, pixels: structuredClone(pixels), outlines });
  return outlines;
}

const areEqual = (first: number[][], second: number[][]): boolean =>
  first.length === second.length &&
  first.every((points, index) => {
    const others = second[index];
    return points.length === others?.length && points.every((pixel, place) => pixel === others[place]);
  });

/** A marked Region whose top has been cleared since is left out. */
export function obstaclesIn(scene: Scene): Obstacle[] {
  return scene.regions.filter(isMarked).flatMap((region) => {
    const { feetPerUnit } = scaleOf(scene);
    const [bottom, top, outlines] = [finite(region.elevation.bottom), topOf(region), outlinesOf(scene, region)];
    if (top === null || outlines.length === 0) return [];
    return {
      name: region.name,
      outlines,
      bottom: bottom === null ? null : bottom * feetPerUnit,
      top: top * feetPerUnit,
    };
  });
}

/** A sky holds the obstacles that its latest step found. This is the same sky among those that the scene has now. */
export function withObstacles(scene: Scene, sky: Sky): Sky {
  const obstacles = obstaclesIn(scene);
  return obstacles.length > 0 || sky.obstacles ? { ...sky, obstacles } : sky;
}
