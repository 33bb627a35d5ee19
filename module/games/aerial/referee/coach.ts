import * as v from "valibot";
import { mayActFor } from "../../../foundry/tokens";
import { command, type CommandContext, type CommandResult } from "../../../referee/command";
import { coachAction, enemiesOf } from "../../../rules/aerial/combat/coach";
import { ridersOf } from "../../../rules/aerial/combat/dogfight";
import { hasFinished } from "../../../rules/aerial/combat/fighterState";
import { hasWings } from "../../../rules/aerial/flight/envelope";
import { checkAirworthy } from "../../../rules/aerial/flight/fly";
import { pilot } from "../../../rules/aerial/flight/pilot";
import { isAirborne } from "../../../rules/aerial/sky/flier";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { orRefusal } from "../../../rules/orRefusal";
import { Refusal, required } from "../../../rules/refusal";
import { airspaceOf, dogfightOf } from "../world/fliers";
import { currentTurn, takesTurns, targetsIn, turnOrderOf } from "../world/turnOrder";
import { skyCommands } from "./commands";
import { ownFlier } from "./permissions";
import { planCommands } from "./planCommands";
import type { SkyInput } from "./step";
import { turnCommands } from "./turns";

/** The players' characters who have yet to plan this round's flight, for themselves or for the mount that they ride. */
export function awaitedPlanners(sky: Sky, scene: Scene): string[] {
  if (sky.phase !== "declare" || sky.movement === "inTurn") return [];
  const air = airspaceOf(scene, sky, ({ actor }) => Boolean(actor?.hasPlayerOwner));
  return Object.values(air.fliers).flatMap((flier) => {
    const person = [...ridersOf(air, flier), flier].find(({ played }) => played);
    if (!person || sky.plans[flier.id] || !hasWings(flier)) return [];
    return orRefusal(() => checkAirworthy(air, flier)) instanceof Refusal ? [] : person.id;
  });
}

/** The player's character whose turn it is in the initiative order. */
export function awaitedAttacker(sky: Sky, scene: Scene): string | undefined {
  const turn = takesTurns(sky) ? currentTurn(turnOrderOf(scene, sky)) : undefined;
  return turn?.crew.find(({ actor }) => actor?.hasPlayerOwner)?.uuid;
}

/** Makes the next attack of a person's turn, or ends the turn if there is none to make. */
function coachTurn(who: string, sky: Sky, context: CommandContext): CommandResult<SkyInput> | undefined {
  const order = turnOrderOf(context.scene, sky);
  const [fight, targets] = [dogfightOf(context.scene, sky), new Set(targetsIn(order))];
  const crew = currentTurn(order)?.crew.flatMap(({ uuid }) => fight.fliers[uuid] ?? []) ?? [];
  for (const flier of crew.filter(({ id }) => !hasFinished(sky.fight, id))) {
    const action = orRefusal(() => coachAction(fight, flier, enemiesOf(fight, flier, targets)));
    if (!(action instanceof Refusal)) return skyCommands.act.run(action, sky, context);
  }
  return turnCommands.endTurn.run({ who }, sky, context);
}

/**
 * Hands in one missing plan: the autopilot's, or to stay on the ground. Several people may be planning at once. After the
 * flight, it acts for the person whose turn it is.
 */
export const coach = command(v.unknown(), {}, (_none, sky: Sky, context, soFar) => {
  const awaited = awaitedPlanners(sky, context.scene);
  const attacker = awaited.length === 0 && awaitedAttacker(sky, context.scene);
  if (attacker) return coachTurn(attacker, sky, context);
  const person = required(awaited.find((id) => mayActFor(context.sender, id)) ?? awaited[0], "nothingAsked");
  const token = ownFlier(context, sky, person);
  const air = airspaceOf(context.scene, sky);
  const flier = required(air.fliers[token.uuid], "noActor", { name: token.name });
  const plan = isAirborne(sky, flier) ? pilot(air, flier, null) : { legs: [], bombingRun: false };
  return planCommands.plan.run({ round: sky.round, plans: [{ who: flier.id, plan }] }, sky, context, soFar);
});
