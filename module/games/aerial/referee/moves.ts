import { findToken } from "../../../foundry/tokens";
import type { Effect } from "../../../referee/effects";
import type { Flier } from "../../../rules/aerial/sky/flier";
import { ahead, distance3d, EPSILON, type Point3 } from "../../../rules/aerial/sky/space";
import { flipHeading, poseOf, waypointFor, widthOf } from "../world/coordinates";
import { isHeldByRideable } from "../world/rideable";
import type { SkyPlayed } from "./step";

/** Riders share their mount's space. The first sits in the middle, and any others further back, so that each can be clicked. */
export function seatOn(mount: TokenDocument, place: number, { position, heading } = poseOf(mount)): Point3 {
  return ahead(position, heading, (-widthOf(mount) / 2) * (place / (place + 1)));
}

const isChanged = (found: Flier, flier: Flier): boolean =>
  distance3d(found.position, flier.position) > EPSILON ||
  found.heading !== flier.heading ||
  found.mount !== flier.mount;

/** Makes the tokens follow a finished step. One that the step did not move is left wherever it has been put since. */
export function movesOf({ input: { fliers, found = {}, order } }: SkyPlayed): Effect[] {
  return Object.values(fliers).flatMap((flier): Effect[] => {
    const { id: who } = flier;
    const [before, token, mount] = [found[who], findToken(who), findToken(flier.mount ?? "")];
    // A rider who was dragged off and then caught has to go back to the saddle.
    const wasDragged = order.type === "dismount" && order.who === who;
    if (!before || !token || !(wasDragged || isChanged(before, flier))) return [];
    if (mount && isHeldByRideable(token)) return [];

    const position = mount ? seatOn(mount, fliers[mount.uuid]?.riders.indexOf(who) ?? 0, flier) : flier.position;
    const to = { ...waypointFor(token, position), rotation: flipHeading(Math.round(flier.heading * 10) / 10) };
    const via = flier.path.slice(Math.max(1, before.path.length), -1).map((corner) => waypointFor(token, corner));
    const onTop: Effect[] =
      mount && token.sort <= mount.sort ? [{ type: "set", who, on: "token", values: { sort: mount.sort + 1 } }] : [];
    return [{ type: "move", who, to, via }, ...onTop];
  });
}
