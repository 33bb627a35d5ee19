import * as v from "valibot";
import { command, type Command } from "../../../referee/command";
import { parseLegs } from "../../../rules/aerial/flight/check";
import { checkAirworthy, problemsWith } from "../../../rules/aerial/flight/fly";
import { beginRounds, checkPlanTiming, playOnFrom, requirePlanning } from "../../../rules/aerial/flight/phases";
import type { Plan, Sky } from "../../../rules/aerial/sky/sky";
import { required } from "../../../rules/refusal";
import { airspaceOf, cachedSheet } from "../world/fliers";
import { combatIn } from "../world/tracker";
import { targetsIn, turnOrderOf } from "../world/turnOrder";
import { ownFlier } from "./permissions";
import { stepFor, type SkyInput } from "./step";

export type SkyCommands = Record<string, Command<Sky, SkyInput>>;

export const SentPlan: v.GenericSchema<{ legs: unknown; bombingRun: boolean }, Plan> = v.object({
  legs: v.pipe(v.unknown(), v.transform(parseLegs)),
  bombingRun: v.boolean(),
});

// These check `soFar`, so that nobody changes a plan after seeing the flights on a card that still waits for an answer.
export const planCommands = {
  plan: command(
    v.object({ round: v.nullable(v.number()), plans: v.array(v.object({ who: v.string(), plan: SentPlan })) }),
    {},
    ({ round, plans }, sky: Sky, context, soFar) => {
      const { sender, scene } = context;
      checkPlanTiming(soFar, round);
      beginRounds(sky, combatIn(scene, sky));
      const byFlier = new Map(plans.map(({ who, plan }) => [ownFlier(context, sky, who), plan]));
      // Each plan is judged again, from fresh sheets, when it is flown.
      const air = airspaceOf(scene, sky, (token) => byFlier.has(token), cachedSheet);
      for (const [{ uuid, name }, plan] of byFlier) {
        const flier = required(air.fliers[uuid], "noActor", { name });
        checkAirworthy(air, flier);
        const faults = [...new Set(problemsWith(air, flier, plan).map(({ fault }) => fault))];
        sky.plans[uuid] = { by: sender.id ?? "", plan, faults, allowed: sender.isGM };
      }
      return undefined;
    },
  ),

  withdraw: command(v.string(), {}, (who, sky: Sky, context, soFar) => {
    requirePlanning(soFar);
    const { uuid } = ownFlier(context, sky, who);
    sky.plans = Object.fromEntries(Object.entries(sky.plans).filter(([id]) => id !== uuid));
    return undefined;
  }),

  /** `faults` are those that the GM was shown, since the plan may have been replaced meanwhile. */
  allow: command(
    v.object({ who: v.string(), faults: v.array(v.string()) }),
    { gmOnly: true },
    ({ who, faults }, sky: Sky) => {
      const declared = sky.plans[who];
      required(declared?.faults.every((fault) => faults.includes(fault)) ? declared : null, "stale").allowed = true;
      return undefined;
    },
  ),

  fly: command(v.unknown(), { gmOnly: true, inTurn: true }, (_none, sky: Sky, { scene }) => {
    requirePlanning(sky);
    playOnFrom(sky, combatIn(scene, sky));
    return { step: stepFor(scene, sky, { type: "fly", inFight: targetsIn(turnOrderOf(scene, sky)) }) };
  }),

  /** Takes in the plans that 0.1.0 left in the sender's browser, by the names under which it kept them. */
  restorePlans: command(v.array(v.tuple([v.string(), SentPlan])), {}, (plans, sky: Sky, { sender }, soFar) => {
    requirePlanning(soFar);
    for (const declared of Object.values(sky.plans).filter(({ by }) => by === sender.id))
      declared.plan ??= plans.find(([seal]) => seal === declared.seal)?.[1] ?? null;
    return undefined;
  }),
} satisfies SkyCommands;
