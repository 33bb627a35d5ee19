import * as v from "valibot";
import { mayActFor } from "../../../foundry/tokens";
import { command } from "../../../referee/command";
import { ridersOf } from "../../../rules/aerial/combat/dogfight";
import { hasWings } from "../../../rules/aerial/flight/envelope";
import { checkAirworthy } from "../../../rules/aerial/flight/fly";
import { pilot } from "../../../rules/aerial/flight/pilot";
import { isAirborne } from "../../../rules/aerial/sky/flier";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { orRefusal } from "../../../rules/orRefusal";
import { Refusal, required } from "../../../rules/refusal";
import { airspaceOf, isRaised } from "../world/fliers";
import { ownFlier } from "./permissions";
import { planCommands } from "./planCommands";

/** The players' characters who have yet to plan this round's flight, for themselves or for the mount that they ride. */
export function awaitedPlanners(sky: Sky, scene: Scene): string[] {
  if (sky.phase !== "declare" || sky.movement === "inTurn") return [];
  const air = airspaceOf(scene, sky, (token) => isRaised(sky, token) || Boolean(token.actor?.hasPlayerOwner));
  return Object.values(air.fliers).flatMap((flier) => {
    const person = [...ridersOf(air, flier), flier].find(({ played }) => played);
    if (!person || sky.plans[flier.id] || !hasWings(flier)) return [];
    return orRefusal(() => checkAirworthy(air, flier)) instanceof Refusal ? [] : person.id;
  });
}

/** Hands in one missing plan: the autopilot's, or to stay on the ground. Several people may be planning at once. */
export const coach = command(v.unknown(), {}, (_none, sky: Sky, context, soFar) => {
  const awaited = awaitedPlanners(sky, context.scene);
  const person = required(awaited.find((id) => mayActFor(context.sender, id)) ?? awaited[0], "nothingAsked");
  const token = ownFlier(context, sky, person);
  const air = airspaceOf(context.scene, sky);
  const flier = required(air.fliers[token.uuid], "noActor", { name: token.name });
  const plan = isAirborne(sky, flier) ? pilot(air, flier, null) : { legs: [], bombingRun: false };
  return planCommands.plan.run({ round: sky.round, plans: [{ who: flier.id, plan }] }, sky, context, soFar);
});
