// V14's levels. On V13 a scene has none, and every floor is at 0.

const read = (from: object | null | undefined, path: string): unknown => from && foundry.utils.getProperty(from, path);

/** The elevation of a level's floor, in the scene's unit. */
function baseOf(level: unknown): number {
  const base = Number(read(Object(level), "elevation.base"));
  return Number.isFinite(base) ? base : 0;
}

/** Token data that stands a new token on a level's floor. */
export interface Footing {
  level?: string;
  elevation?: number;
}

function footingOn(level: unknown): Footing {
  const id = read(Object(level), "id");
  return typeof id === "string" ? { level: id, elevation: baseOf(level) } : {};
}

/** Token data for the level where a scene opens. The default level may have been deleted. */
export const openingLevel = (scene: Scene | null | undefined): Footing => footingOn(read(scene, "initialLevel"));

/** Token data for the level that is being viewed. */
export function viewedLevel(scene: Scene): Footing {
  const level = canvas.scene === scene && read(canvas, "level");
  return level ? footingOn(level) : openingLevel(scene);
}

/** The floor of a token's level, in the scene's unit, unless that is the level where its scene opens. */
export function otherFloorOf({ _source, parent }: TokenDocument): number | undefined {
  const id = read(_source, "level");
  if (typeof id !== "string" || id === openingLevel(parent).level) return undefined;
  const level = (read(parent, "levels") as Map<string, object> | undefined)?.get(id);
  return level && baseOf(level);
}
