import * as v from "valibot";
import { findToken } from "../../../foundry/tokens";
import { command, type Command, type CommandContext, type CommandResult } from "../../../referee/command";
import { newFight } from "../../../rules/aerial/combat/fighterState";
import { FaultSchema, parseLegs } from "../../../rules/aerial/flight/check";
import { checkAirworthy } from "../../../rules/aerial/flight/fly";
import type { Plan, Sky } from "../../../rules/aerial/sky/sky";
import { Refusal, required } from "../../../rules/refusal";
import { airspaceOf } from "../world/fliers";
import { combatIn, isAhead } from "../world/tracker";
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
export type Declared = v.InferOutput<typeof Declared>;

const RevealedPlans = v.array(v.object({ who: v.string(), seal: Seal, plan: SentPlan }));
export type RevealedPlans = v.InferOutput<typeof RevealedPlans>;

/** Rounds begin with the first plan or the first checked move, at the tracker's round if a combat is running. */
export function beginRounds(sky: Sky, scene: Scene): void {
  if (sky.phase !== "free") return;
  refreshFight(sky, scene);
  sky.phase = "declare";
}

/** With no rounds being flown, an attack stands alone, or shares the round of the tracker if one is running. */
export function refreshFight(sky: Sky, scene: Scene): void {
  const combat = combatIn(scene, sky);
  if (sky.phase !== "free" || (combat && !isAhead(combat, sky))) return;
  Object.assign(sky, {
    fight: newFight(),
    combat: combat?.id ?? null,
    round: combat?.round ?? 1,
  } satisfies Partial<Sky>);
}

function requirePlanning(sky: Sky): void {
  if (sky.movement === "inTurn") throw new Refusal("movingInTurn");
  if (sky.phase === "act") throw new Refusal("alreadyFlown");
}

/** Takes the plans that their holder has shown. All fly once none is still hidden, or without those that are if `now`. */
function show(
  shown: RevealedPlans,
  sky: Sky,
  { sender, scene }: CommandContext,
  now: boolean,
): CommandResult<SkyInput> | undefined {
  for (const { who, seal, plan } of shown) {
    const declared = sky.plans[who];
    if (declared?.seal === seal && declared.by === sender.id) declared.plan ??= plan;
  }
  const waiting = Object.entries(sky.plans).some(([who, { plan }]) => !plan && findToken(who));
  return waiting && !now ? undefined : { step: stepFor(scene, sky, { type: "fly" }) };
}

export const planCommands = {
  plan: command(
    v.object({ round: v.nullable(v.number()), plans: v.array(Declared) }),
    {},
    ({ round, plans }, sky: Sky, context) => {
      const { sender, scene } = context;
      requirePlanning(sky);
      if (sky.phase === "reveal" && !sender.isGM) throw new Refusal("plansClosed");
      if (round !== null && round !== sky.round) throw new Refusal("stale");
      beginRounds(sky, scene);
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
    if (sky.phase === "reveal" && !context.sender.isGM) throw new Refusal("plansClosed");
    const { uuid } = ownFlier(context, sky, who);
    sky.plans = Object.fromEntries(Object.entries(sky.plans).filter(([id]) => id !== uuid));
    return undefined;
  }),

  allow: command(v.object({ who: v.string(), seal: Seal }), { gmOnly: true }, ({ who, seal }, sky: Sky) => {
    const declared = sky.plans[who];
    required(declared?.seal === seal ? declared : null, "stale").allowed = true;
    return undefined;
  }),

  /** Closes the plans. The GM's own come with the command, and each other browser then shows those that it holds. */
  fly: command(
    v.object({ shown: RevealedPlans, now: v.boolean() }),
    { gmOnly: true, inTurn: true },
    ({ shown, now }, sky: Sky, context) => {
      requirePlanning(sky);
      beginRounds(sky, context.scene);
      sky.phase = "reveal";
      return show(shown, sky, context, now);
    },
  ),

  // Two tabs of one user both send it, so one that comes late is no fault.
  show: command(RevealedPlans, {}, (shown, sky: Sky, context) =>
    sky.phase === "reveal" ? show(shown, sky, context, false) : undefined,
  ),
} satisfies SkyCommands;
