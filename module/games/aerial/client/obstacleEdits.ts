// A32. The GM's changes to a scene's obstacles. They are changes to its Regions, and no part of a step.
import { flagPath, MODULE_ID, readFlag } from "../../../foundry/id";
import { scaleOf } from "../../../foundry/units";
import { obstacleAround } from "../../../rules/aerial/sky/obstacles";
import { Refusal } from "../../../rules/refusal";
import { poseOf, waypointFor } from "../world/coordinates";
import { groundUnder, isRaised, mountOf } from "../world/fliers";
import { OBSTACLE_FLAG, outlinesOf } from "../world/obstacles";
import { skyOf } from "./displayedSky";

/** On a Region that the module made, which is deleted when it stops being an obstacle. */
const DRAWN_FLAG = "drawn";

/** As a Region stores it, in pixels. */
export type Footprint =
  | { type: "rectangle"; x: number; y: number; width: number; height: number }
  | { type: "circle"; x: number; y: number; radius: number };

/** The elevation, in the scene's unit, that is so many feet above the ground. */
const elevationAt = (scene: Scene, height: number): number =>
  Number(((skyOf(scene).ground + height) / scaleOf(scene).feetPerUnit).toFixed(4));

/** Makes a change, and then puts those who were standing on whatever is now in their place or under them. */
async function keepingFooting(scene: Scene, change: () => Promise<unknown>): Promise<void> {
  const before = skyOf(scene);
  const standing = scene.tokens.filter(
    (token) =>
      Boolean(token.actor) &&
      mountOf(before, token) === null &&
      !isRaised(before, token) &&
      !obstacleAround(before.obstacles, poseOf(token).position),
  );
  await change();
  const sky = skyOf(scene);
  const updates = standing.flatMap((token) => {
    const { position } = poseOf(token);
    const z = obstacleAround(sky.obstacles, position)?.top ?? (isRaised(sky, token) ? groundUnder(sky, token) : null);
    return z === null ? [] : { _id: token.id, elevation: waypointFor(token, { ...position, z }).elevation };
  });
  if (updates.length > 0) await scene.updateEmbeddedDocuments("Token", updates);
}

export function drawObstacle(scene: Scene, name: string, footprint: Footprint, height: number): Promise<void> {
  const region = {
    name,
    shapes: [footprint],
    elevation: { bottom: null, top: elevationAt(scene, height) },
    flags: { [MODULE_ID]: { [OBSTACLE_FLAG]: true, [DRAWN_FLAG]: true } },
  };
  return keepingFooting(scene, () => scene.createEmbeddedDocuments("Region", [region as RegionDocument.CreateData]));
}

const updateRegion = (scene: Scene, { id }: RegionDocument, changes: object): Promise<unknown> =>
  scene.updateEmbeddedDocuments("Region", [{ _id: id, ...changes }]);

/** Makes a Region an obstacle, or changes the height of one. */
export async function markObstacle(scene: Scene, region: RegionDocument, height: number): Promise<void> {
  const { name } = region;
  const top = elevationAt(scene, height);
  if (outlinesOf(scene, region).length === 0) throw new Refusal("obstacleHasNoShape", { name });
  if (top <= (region.elevation.bottom ?? -Infinity)) throw new Refusal("obstacleUnderItsBottom", { name });
  await keepingFooting(scene, () =>
    updateRegion(scene, region, { "elevation.top": top, [flagPath(OBSTACLE_FLAG)]: true }),
  );
}

/** A Region that was the GM's own stays, as an ordinary one. */
export const removeObstacle = (scene: Scene, region: RegionDocument): Promise<void> =>
  keepingFooting(scene, () =>
    readFlag(region, DRAWN_FLAG) === true
      ? scene.deleteEmbeddedDocuments("Region", [region.id ?? ""])
      : updateRegion(scene, region, { [flagPath(OBSTACLE_FLAG)]: false }),
  );
