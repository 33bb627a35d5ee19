import { centreOf, cornerFor, sizeOf } from "../../../foundry/geometry";
import type { Waypoint } from "../../../foundry/hooks";
import { openingLevel, otherFloorOf } from "../../../foundry/levels";
import { formatLength, scaleOf } from "../../../foundry/units";
import type { SceneLimits } from "../../../rules/aerial/flight/envelope";
import type { MapMeasure } from "../../../rules/aerial/sky/sky";
import { compass, flatDistance, type Flat, type Mover, type Point3, type Pose } from "../../../rules/aerial/sky/space";
import { required } from "../../../rules/refusal";
import { coinFeet, stalling } from "../settings";

export const sceneOf = (token: TokenDocument): Scene => required(token.parent, "noScene");

export function toPixels(scene: Scene, { x, y }: Flat): Flat {
  const { pixelsPerFoot } = scaleOf(scene);
  return { x: x * pixelsPerFoot, y: y * pixelsPerFoot };
}

export function toFeet(scene: Scene, { x, y }: Flat): Flat {
  const { pixelsPerFoot } = scaleOf(scene);
  return { x: x / pixelsPerFoot, y: y / pixelsPerFoot };
}

export const lengthIn = (scene: Scene, feet: number): string => formatLength(feet, scaleOf(scene));

/** Foundry's rotation 0 faces south, and our heading 0 north; so this turns either into the other. */
export const flipHeading = (degrees: number): number => compass(degrees + 180);

export const elevationOf = (token: TokenDocument): number =>
  token._source.elevation * scaleOf(sceneOf(token)).feetPerUnit;

/** The ground until the GM sets it, in feet: on V14, the floor of the level where the scene opens. */
export const usualGround = (scene: Scene): number => (openingLevel(scene).elevation ?? 0) * scaleOf(scene).feetPerUnit;

/** A token on any other level has that level's floor under it. */
export function floorOf(token: TokenDocument): Pick<Mover, "floor"> {
  const floor = otherFloorOf(token);
  return floor === undefined ? {} : { floor: floor * scaleOf(sceneOf(token)).feetPerUnit };
}

export const poseOf = (token: TokenDocument): Pose => ({
  position: { ...toFeet(sceneOf(token), centreOf(token)), z: elevationOf(token) },
  heading: flipHeading(token._source.rotation),
});

/** The width of a cell of the grid, in feet. */
export const cellOf = (scene: Scene): number => scene.grid.distance * scaleOf(scene).feetPerUnit;

export const widthOf = (token: TokenDocument): number => Math.max(token.width, token.height) * cellOf(sceneOf(token));

/** The token data that puts its centre on a point. */
export function waypointFor(token: TokenDocument, point: Point3): Waypoint {
  const scene = sceneOf(token);
  const elevation = Number((point.z / scaleOf(scene).feetPerUnit).toFixed(4));
  return { ...cornerFor(toPixels(scene, point), sizeOf(token)), elevation };
}

export function pointFor(token: TokenDocument, { x, y, elevation }: Waypoint): Point3 {
  const scene = sceneOf(token);
  const { width, height } = sizeOf(token);
  return { ...toFeet(scene, { x: x + width / 2, y: y + height / 2 }), z: elevation * scaleOf(scene).feetPerUnit };
}

/** One coin of altitude (A1), in feet, made a round figure in the scene's unit: 3 metres for 10 feet. */
export function altitudeStep(scene: Scene, feet = Number(coinFeet.get())): number {
  const { feetPerUnit } = scaleOf(scene);
  return (Math.round((feet / feetPerUnit) * 2) / 2) * feetPerUnit || feet;
}

export function boundsOf(scene: Scene): SceneLimits["bounds"] {
  const { sceneX: x, sceneY: y, sceneWidth, sceneHeight } = scene.dimensions;
  return [toFeet(scene, { x, y }), toFeet(scene, { x: x + sceneWidth, y: y + sceneHeight })];
}

export const measureOf = (scene: Scene): MapMeasure => ({
  bounds: boundsOf(scene),
  pixelsPerFoot: scaleOf(scene).pixelsPerFoot,
});

/** Whether the scene's grid, padding or dimensions have changed since it was measured. */
export const isResized = (scene: Scene, old: MapMeasure | undefined): old is MapMeasure =>
  old !== undefined && JSON.stringify(old) !== JSON.stringify(measureOf(scene));

/**
 * Converts points that were measured on the map `old`, when the token was at `was`. Foundry either stretches the tokens'
 * places with a resized map or leaves them at their pixels, and where the token is now shows which.
 */
export function remeasure(
  token: TokenDocument,
  old: MapMeasure | undefined,
  was: Flat,
): <Point extends Flat>(point: Point) => Point {
  const scene = sceneOf(token);
  if (!isResized(scene, old)) return (point) => point;
  const [[oldLeast, oldMost], [least, most]] = [old.bounds, boundsOf(scene)];
  const along = (point: Flat, axis: "x" | "y"): number =>
    least[axis] + ((point[axis] - oldLeast[axis]) * (most[axis] - least[axis])) / (oldMost[axis] - oldLeast[axis]);
  const stretched = (point: Flat): Flat => ({ x: along(point, "x"), y: along(point, "y") });
  const unmoved = ({ x, y }: Flat): Flat => toFeet(scene, { x: x * old.pixelsPerFoot, y: y * old.pixelsPerFoot });
  const { position } = poseOf(token);
  const convert = flatDistance(stretched(was), position) < flatDistance(unmoved(was), position) ? stretched : unmoved;
  // Foundry places a token by its corner, so its middle ends up a little to one side.
  const expected = convert(was);
  return (point) => {
    const { x, y } = convert(point);
    return { ...point, x: x + position.x - expected.x, y: y + position.y - expected.y };
  };
}

export function sceneLimitsOf(scene: Scene): SceneLimits {
  return {
    maxTurn: scene.grid.isGridless || scene.grid.isHexagonal ? 60 : 45,
    stalling: stalling.get(),
    step: altitudeStep(scene, 5),
    bounds: boundsOf(scene),
  };
}
