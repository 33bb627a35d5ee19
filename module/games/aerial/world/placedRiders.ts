import { readFlag } from "../../../foundry/id";
import { newSky, newTrack, type Sky } from "../../../rules/aerial/sky/sky";
import { distance3d } from "../../../rules/aerial/sky/space";
import { poseOf, usualGround, widthOf } from "./coordinates";

/** The riders that a scene was made with. The flag `startsOn` has the id of the mount's token, and counts while they are together. */
export const placedRiders = (scene: Scene): [rider: string, mount: string][] =>
  scene.tokens.contents.flatMap((rider): [string, string][] => {
    const id = readFlag(rider, "startsOn");
    const mount = typeof id === "string" && id !== rider.id ? scene.tokens.get(id) : undefined;
    if (!mount || readFlag(mount, "startsOn")) return [];
    return distance3d(poseOf(rider).position, poseOf(mount).position) <= widthOf(mount) / 2
      ? [[rider.uuid, mount.uuid]]
      : [];
  });

/** A scene's sky as it opens, whichever command opens it. */
export const openingSky = (scene: Scene): Sky => ({
  ...newSky(usualGround(scene)),
  tracks: Object.fromEntries(placedRiders(scene).map(([rider, mount]) => [rider, { ...newTrack(), mount }])),
});
