import { findToken } from "../../../foundry/tokens";
import type { Effect } from "../../../referee/effects";
import type { Flier } from "../../../rules/aerial/sky/flier";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { ahead, distance3d, EPSILON, type Point3 } from "../../../rules/aerial/sky/space";
import { flipHeading, poseOf, remeasure, waypointFor, widthOf } from "../world/coordinates";
import { carrierToken, groundUnder, riderTokens } from "../world/fliers";
import { isHeldByRideable } from "../world/rideable";
import type { SkyPlayed } from "./step";

/** Riders share their mount's space. The first sits in the middle, and any others further back, so that each can be clicked. */
export function seatOn(mount: TokenDocument, place: number, { position, heading } = poseOf(mount)): Point3 {
  return ahead(position, heading, (-widthOf(mount) / 2) * (place / (place + 1)));
}

export const moveToGround = (sky: Sky, token: TokenDocument): Effect => ({
  type: "move",
  who: token.uuid,
  to: waypointFor(token, { ...poseOf(token).position, z: groundUnder(sky, token) }),
});

/** Puts every rider back in the saddle, which a resized map or grid leaves them a little beside. */
export const seatsOf = (sky: Sky): Effect[] =>
  Object.keys(sky.tracks).flatMap((who): Effect[] => {
    const rider = findToken(who);
    const mount = rider && carrierToken(sky, rider);
    if (!rider || !mount || mount === rider || isHeldByRideable(rider)) return [];
    return [{ type: "move", who, to: waypointFor(rider, seatOn(mount, riderTokens(sky, mount).indexOf(rider))) }];
  });

const isChanged = (found: Flier, flier: Flier): boolean =>
  distance3d(found.position, flier.position) > EPSILON ||
  found.heading !== flier.heading ||
  found.mount !== flier.mount;

/** Makes the tokens follow a finished step. One that the step did not move is left wherever it has been put since. */
export function movesOf({ input: { fliers, found = {}, order, field, scale } }: SkyPlayed): Effect[] {
  const map = { bounds: field.bounds, pixelsPerFoot: scale.pixelsPerFoot };
  return Object.values(fliers).flatMap((flier): Effect[] => {
    const { id: who } = flier;
    const [before, token, mount] = [found[who], findToken(who), findToken(flier.mount ?? "")];
    // A rider who was dragged off and then caught has to go back to the saddle.
    const wasDragged = order.type === "dismount" && order.who === who;
    if (!before || !token || !(wasDragged || isChanged(before, flier))) return [];
    if (mount && isHeldByRideable(token)) return [];

    // The map may have changed while the step waited for an answer, or before one of its dice was changed.
    const onMap = remeasure(findToken(before.mount ?? "") ?? token, map, before.position);
    const pose = { heading: flier.heading, position: onMap(flier.position) };
    const position = mount ? seatOn(mount, fliers[mount.uuid]?.riders.indexOf(who) ?? 0, pose) : pose.position;
    const to = { ...waypointFor(token, position), rotation: flipHeading(Math.round(flier.heading * 10) / 10) };
    const via = flier.path
      .slice(Math.max(1, before.path.length), -1)
      .map((corner) => waypointFor(token, onMap(corner)));
    const onTop: Effect[] =
      mount && token.sort <= mount.sort ? [{ type: "set", who, on: "token", values: { sort: mount.sort + 1 } }] : [];
    return [{ type: "move", who, to, via }, ...onTop];
  });
}
