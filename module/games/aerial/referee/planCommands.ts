import * as v from "valibot";
import { findToken } from "../../../foundry/tokens";
import { command, type Command, type CommandContext, type CommandResult } from "../../../referee/command";
import { FaultSchema, parseLegs } from "../../../rules/aerial/flight/check";
import { checkAirworthy } from "../../../rules/aerial/flight/fly";
import {
  beginRounds,
  checkPlanTiming,
  closePlans,
  requirePlansOpen,
  revealPlans,
  type RevealedPlan,
} from "../../../rules/aerial/flight/phases";
import type { Plan, Sky } from "../../../rules/aerial/sky/sky";
import { required } from "../../../rules/refusal";
import { airspaceOf } from "../world/fliers";
import { combatIn } from "../world/tracker";
import { ownFlier } from "./permissions";
import { stepFor, type SkyInput } from "./step";

export type SkyCommands = Record<string, Command<Sky, SkyInput>>;

export const SentPlan: v.GenericSchema<{ legs: unknown; bombingRun: boolean }, Plan> = v.object({
  legs: v.pipe(v.unknown(), v.transform(parseLegs)),
  bombingRun: v.boolean(),
});

const Seal = v.pipe(v.string(), v.maxLength(32));
const Declared = v.object({
  who: v.string(),
  seal: Seal,
  faults: v.pipe(
    v.array(FaultSchema),
    v.transform((faults) => [...new Set(faults)]),
  ),
  /** Null while plans are hidden. */
  plan: v.nullable(SentPlan),
});

const RevealedPlans = v.array(v.object({ who: v.string(), seal: Seal, plan: SentPlan }));

/** Everyone flies once no plan is still hidden. With `now`, they fly without the plans that are. */
function revealAndFly(
  plans: RevealedPlan[],
  sky: Sky,
  { sender, scene }: CommandContext,
  now: boolean,
): CommandResult<SkyInput> | undefined {
  const waiting = revealPlans(sky, sender.id, plans).some((who) => findToken(who));
  return waiting && !now ? undefined : { step: stepFor(scene, sky, { type: "fly" }) };
}

export const planCommands = {
  plan: command(
    v.object({ round: v.nullable(v.number()), plans: v.array(Declared) }),
    {},
    ({ round, plans }, sky: Sky, context) => {
      const { sender, scene } = context;
      checkPlanTiming(sky, round, sender.isGM);
      beginRounds(sky, combatIn(scene, sky));
      const byFlier = new Map(plans.map(({ who, ...declared }) => [ownFlier(context, sky, who), declared]));
      const air = airspaceOf(scene, sky, (token) => byFlier.has(token));
      for (const [{ uuid, name }, declared] of byFlier) {
        checkAirworthy(air, required(air.fliers[uuid], "noActor", { name }));
        sky.plans[uuid] = { ...declared, by: sender.id ?? "", allowed: sender.isGM };
      }
      return undefined;
    },
  ),

  withdraw: command(v.string(), {}, (who, sky: Sky, context) => {
    requirePlansOpen(sky, context.sender.isGM);
    const { uuid } = ownFlier(context, sky, who);
    sky.plans = Object.fromEntries(Object.entries(sky.plans).filter(([id]) => id !== uuid));
    return undefined;
  }),

  allow: command(v.object({ who: v.string(), seal: Seal }), { gmOnly: true }, ({ who, seal }, sky: Sky) => {
    const declared = sky.plans[who];
    required(declared?.seal === seal ? declared : null, "stale").allowed = true;
    return undefined;
  }),

  /** Closes the plans. The GM's own come with this command, and every other browser then sends its own with `show`. */
  fly: command(
    v.object({ shown: RevealedPlans, now: v.boolean() }),
    { gmOnly: true, inTurn: true },
    ({ shown, now }, sky: Sky, context) => {
      closePlans(sky, combatIn(context.scene, sky));
      return revealAndFly(shown, sky, context, now);
    },
  ),

  // Each of a user's tabs sends `show`, so a late one is ignored rather than refused.
  show: command(RevealedPlans, {}, (shown, sky: Sky, context) =>
    sky.phase === "reveal" ? revealAndFly(shown, sky, context, false) : undefined,
  ),
} satisfies SkyCommands;
