import { findToken } from "../../../foundry/tokens";
import type { Effect } from "../../../referee/effects";
import type { Undoing } from "../../../referee/game";
import { isAhead } from "../../../rules/aerial/flight/phases";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { flatDistance } from "../../../rules/aerial/sky/space";
import { Refusal } from "../../../rules/refusal";
import { flipHeading, pointFor, waypointFor, widthOf } from "../world/coordinates";
import { riderTokens } from "../world/fliers";
import { isHeldByRideable, usesRideable } from "../world/rideable";
import { combatIn } from "../world/tracker";
import { seatOn } from "./moves";

/** Seats the riders whom the step's refund would leave beside their mounts, because one of the two was moved by hand. */
function reseatRiders({ restored, current, placeOf }: Undoing<Sky>): Effect[] {
  return Object.entries(restored.tracks).flatMap(([who, track]): Effect[] => {
    const [rider, mount] = [findToken(who), findToken(track.mount ?? "")];
    if (!rider || !mount || isHeldByRideable(rider)) return [];
    if (!mount.actor && current.tracks[who]?.mount !== track.mount)
      throw new Refusal("cannotRestoreMount", { name: rider.name, mount: mount.name });
    const { rotation, ...place } = placeOf(mount);
    const pose = { position: pointFor(mount, place), heading: flipHeading(rotation) };
    const now = pointFor(rider, placeOf(rider));
    // Rideable had this rider a little above the mount, if it is in use.
    const lift = usesRideable() ? widthOf(mount) : 0;
    const isLevel = now.z >= pose.position.z && now.z <= pose.position.z + lift;
    if (isLevel && flatDistance(now, pose.position) < widthOf(mount) / 2) return [];
    const seat = seatOn(mount, riderTokens(restored, mount).indexOf(rider), pose);
    return [{ type: "move", who, to: { ...waypointFor(rider, seat), rotation } }];
  });
}

/** Puts the tracker back if it began the undone step. Otherwise the sky takes up whichever encounter is running now. */
function restoreTracker({ restored, current, scene, restore }: Undoing<Sky>): Effect[] {
  if (!scene || restored.phase === "free") return [];
  if (current.trackerBefore) {
    const { id, round, turn } = current.trackerBefore;
    const who = `Combat.${id}`;
    if (game.combats.has(id) || restore(who)) {
      // Round 0 is an encounter that has not begun.
      Object.assign(restored, round > 0 ? { combat: id, round } : { combat: null });
      return [{ type: "set", who, on: "combat", values: { round, turn } }];
    }
  }
  const combat = combatIn(scene, restored);
  if (!combat) restored.combat = null;
  // A sky that is already behind the tracker has yet to end its round, and must not skip that.
  else if (isAhead(combat, restored) && (current.phase === "free" || !isAhead(combat, current)))
    Object.assign(restored, { combat: combat.id, round: combat.round });
  return [];
}

export const undoInSky = (undoing: Undoing<Sky>): Effect[] => [...reseatRiders(undoing), ...restoreTracker(undoing)];
