import { attempt } from "../../../foundry/errors";
import type { Movement } from "../../../foundry/hooks";
import { t } from "../../../foundry/i18n";
import { changesLevel, isByHand } from "../../../foundry/movement";
import { notify } from "../../../foundry/notifications";
import { isRefereeWrite } from "../../../referee/applyWrites";
import { draftOf } from "../../../rules/aerial/flight/draft";
import { legsThrough } from "../../../rules/aerial/flight/path";
import { wouldFall } from "../../../rules/aerial/flight/riding";
import { heightOf } from "../../../rules/aerial/sky/flier";
import { EPSILON, type Point3 } from "../../../rules/aerial/sky/space";
import { ask } from "../../../ui/dialogs";
import { displayedFlier, skyMatchOf } from "../client/displayedSky";
import { submitDrag } from "../client/flightPlans";
import { sendSky } from "../send";
import { cellOf, lengthIn, pointFor, poseOf, sceneOf } from "../world/coordinates";
import { carrierToken, groundUnder, isRaised } from "../world/fliers";
import { isByRideable, isHeldByRideable } from "../world/rideable";
import { planFlight } from "./planner";

/** The points that the user chose, without the cells that Foundry fills in between them. */
function pointsOf(token: TokenDocument, { passed, pending, destination }: Movement): Point3[] {
  const chosen = [...passed.waypoints, ...pending.waypoints].filter(
    (point) => !("intermediate" in point && point.intermediate),
  );
  return (chosen.length > 0 ? chosen : [destination]).map((point) => pointFor(token, point));
}

/** A rider sits off the middle of the mount, and Rideable's above it, so the mount is steered by as much as the rider is moved. */
function forCarrier(token: TokenDocument, points: Point3[], carrier: Point3): Point3[] {
  const { x, y, z } = poseOf(token).position;
  return points.map((to) => ({ x: to.x + carrier.x - x, y: to.y + carrier.y - y, z: to.z + carrier.z - z }));
}

/** Takes a drag as a flight: made if it is legal in turn order, and otherwise the start of a plan. */
async function flyThrough(token: TokenDocument, dragged: Point3[]): Promise<void> {
  const scene = sceneOf(token);
  const { air, flier } = displayedFlier(token);
  const { phase, movement } = air.sky;
  const points = forCarrier(token, dragged, flier.position);
  const plan = { legs: legsThrough(flier, points, air.field.maxTurn, cellOf(scene)), bombingRun: false };
  if (phase !== "free" && movement === "inTurn") return submitDrag(scene, air, flier, plan);
  if (phase !== "free" && !game.user.isGM) return planFlight(token).change(draftOf(plan));
  const { z, ...to } = points.at(-1) ?? flier.position;
  await sendSky(scene, "shift", { who: token.uuid, rise: z - flier.position.z, to });
}

/** The rider's token lies on top, so a drag that was meant for the mount often takes hold of the rider. */
function askRider(token: TokenDocument, points: Point3[], height: number): Promise<boolean> {
  const scene = sceneOf(token);
  return ask(t("SWV.aerial.saddle.title"), {
    text: t("SWV.aerial.saddle.warning", { name: token.name, height: lengthIn(scene, height) }),
    actions: [
      { label: t("SWV.aerial.saddle.steer"), icon: "route", primary: true, run: () => flyThrough(token, points) },
      {
        label: t("SWV.aerial.saddle.jump"),
        icon: "person-falling",
        run: () => sendSky(scene, "dismount", { who: token.uuid, to: points.at(-1) }),
      },
    ],
  });
}

const REPEAT_MS = 500;
let lastMove = { key: "", at: 0 };

/** Enter in the HUD's elevation box both changes and submits it, so Foundry is asked for the same move twice. */
function isRepeat(token: TokenDocument, points: Point3[]): boolean {
  const previous = lastMove;
  lastMove = { key: JSON.stringify([token.uuid, poseOf(token).position, points]), at: Date.now() };
  return lastMove.key === previous.key && lastMove.at - previous.at < REPEAT_MS;
}

/** Returns false for a move that Foundry must not make, because the rules are taking it over. */
function checkMove(token: TokenDocument, movement: Movement, operation: object): boolean {
  const sky = token.parent && skyMatchOf(token.parent)?.state;
  if (!sky || !token.actor || isRefereeWrite(operation) || isByRideable(operation) || !isByHand(token, movement))
    return true;
  const points = pointsOf(token, movement);
  const takeOver = (work: () => unknown): false => {
    if (!isRepeat(token, points)) void attempt(work);
    return false;
  };
  const carrier = carrierToken(sky, token);
  const carried = forCarrier(token, points, poseOf(carrier).position);
  // Taking stairs to another level does not count as taking off.
  const flies =
    isRaised(sky, carrier) ||
    (!changesLevel(movement) && carried.some((point) => point.z > groundUnder(sky, carrier, point) + EPSILON));
  if (carrier !== token) {
    // Rideable may pass a rider's move on to the mount, as a script's, which in a round would escape the rules.
    if (isHeldByRideable(token) && (sky.phase === "free" || !flies)) return true;
    // A rider who is selected with the mount is moved by the mount's move.
    if (carrier.object?.controlled) return false;
    const { air, flier } = displayedFlier(token);
    const rider = air.fliers[token.uuid];
    if (movement.method !== "dragging") return takeOver(() => flyThrough(token, points));
    return rider && wouldFall(air, rider) ? takeOver(() => askRider(token, points, heightOf(sky, flier))) : true;
  }

  if (sky.phase === "free" || !flies || !displayedFlier(token).flier.flySpeed) return true;
  if (sky.movement === "inTurn" || !game.user.isGM) return takeOver(() => flyThrough(token, points));
  // The GM is correcting a token's position, so Foundry must not turn it.
  movement.autoRotate = false;
  return true;
}

export function registerDrags(): void {
  Hooks.on("preMoveToken", checkMove);
  // A token's rotation is its heading, which in a round only a turn may change.
  Hooks.on("preUpdateToken", (token, changes, options) => {
    const sky = token.parent && skyMatchOf(token.parent)?.state;
    const onlyTurns = "rotation" in changes && !("x" in changes || "y" in changes);
    if (!sky || sky.phase === "free" || !onlyTurns || game.user.isGM || isRefereeWrite(options)) return true;
    if (!token.actor || !isRaised(sky, token) || !displayedFlier(token).flier.flySpeed) return true;
    notify("warn", t("SWV.aerial.turnByPlan"));
    return false;
  });
}
