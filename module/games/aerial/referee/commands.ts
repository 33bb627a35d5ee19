import * as v from "valibot";
import { moving, requireAllowed } from "../../../foundry/permissions";
import { findToken, mayActFor } from "../../../foundry/tokens";
import { cachedCreature } from "../../../hosts/creatureCache";
import { command, requireGM, type CommandResult, type NewStep } from "../../../referee/command";
import { attackerOf, CombatActionSchema, type CombatAction } from "../../../rules/aerial/combat/actions";
import { isRecharging } from "../../../rules/aerial/combat/powers";
import { elevationAfter } from "../../../rules/aerial/flight/fly";
import { configureSky, followCombat, playOnFrom, refreshFight } from "../../../rules/aerial/flight/phases";
import { trackOf } from "../../../rules/aerial/sky/flier";
import { SkySettingsSchema, TrackerPlaceSchema, type Sky, type TrackerPlace } from "../../../rules/aerial/sky/sky";
import { Refusal } from "../../../rules/refusal";
import { hasLostMount, hasTimedFlight, isRaised, mountOf, soloAirspace } from "../world/fliers";
import { combatIn } from "../world/tracker";
import { moveToGround } from "./moves";
import { ownFighter, ownFlier, requireKnown, tokenIn } from "./permissions";
import { SentPlan, type SkyCommands } from "./planCommands";
import { among, stepFor, type SkyInput } from "./step";
import { asTurnOf } from "./turns";

const Feet = v.pipe(v.number(), v.minValue(-1e6), v.maxValue(1e6));
const Spot = v.object({ x: Feet, y: Feet });

function forgetDeletedTokens(sky: Sky): void {
  const stillHere = <T>(record: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(record).filter(([id]) => findToken(id)?.actor));
  [sky.tracks, sky.plans] = [stillHere(sky.tracks), stillHere(sky.plans)];
}

/** `from` is where the combat tracker stood, if it was the tracker that ended the round. */
const FromTracker = v.nullish(v.object({ from: v.optional(TrackerPlaceSchema) }), {});

const begunAt = ({ input }: NewStep<SkyInput>, trackerBefore?: TrackerPlace): CommandResult<SkyInput> => ({
  step: { input: { ...input, trackerBefore } },
});

const awaitsRecharge = ({ actor }: TokenDocument): boolean =>
  Boolean(actor && cachedCreature(actor).powers.some(isRecharging));

function nextRound(scene: Scene, sky: Sky, round: number, from?: TrackerPlace): CommandResult<SkyInput> {
  forgetDeletedTokens(sky);
  // Once all have flown there are no forced moves and no wind left, and most fliers need not be read.
  const movesAny = sky.phase !== "act";
  return begunAt(
    stepFor(
      scene,
      sky,
      { type: "round", round },
      (token) => (movesAny && isRaised(sky, token)) || awaitsRecharge(token) || hasTimedFlight(token),
    ),
    from,
  );
}

/** The tokens that an action can affect. Null for a catapult, a bomb or a spell, which can strike anyone in the scene. */
function touched(sky: Sky, action: CombatAction): string[] | null {
  if (action.type === "bomb" || action.type === "spell" || action.type === "power") return null;
  if (action.type !== "attack") return [action.target];
  const attacker = findToken(action.attacker);
  const weapons = (attacker && soloAirspace(attacker, sky).air.fliers[action.attacker]?.weapons) ?? [];
  return weapons.some(({ kind }) => kind === "catapult") ? null : [action.attacker, action.target];
}

export const skyCommands = {
  act: command(CombatActionSchema, {}, (action, sky: Sky, context) => {
    const who = attackerOf(action);
    if (who) ownFighter(context, sky, who);
    else requireGM(context.sender);
    for (const uuid of "targets" in action ? action.targets : [action.target]) requireKnown(context, uuid);
    refreshFight(sky, combatIn(context.scene, sky));
    const only = touched(sky, action);
    const step = stepFor(context.scene, sky, { type: "act", action }, only ? among(...only) : undefined);
    return { step: who ? asTurnOf(who, step, context.scene, sky) : step };
  }),

  /** Flies one flier at once. `allowed` is the GM's leave to fly a plan that breaks a rule. */
  move: command(
    v.object({ who: v.string(), plan: SentPlan, allowed: v.boolean() }),
    { inTurn: true },
    (move, sky: Sky, context) => {
      if (move.allowed || sky.movement !== "inTurn") requireGM(context.sender);
      const who = ownFlier(context, sky, move.who, { movesNow: true }).uuid;
      playOnFrom(sky, combatIn(context.scene, sky));
      return { step: stepFor(context.scene, sky, { type: "move", ...move, who }, among(who)) };
    },
  ),

  /** A move outside the rounds, to which no limit of distance applies. */
  shift: command(
    v.object({ who: v.string(), rise: Feet, to: v.optional(Spot) }),
    {},
    ({ who, rise, to }, sky: Sky, context) => {
      const token = ownFlier(context, sky, who, { movesNow: true });
      const { air, flier } = soloAirspace(token, sky);
      if (sky.phase !== "free" && !context.sender.isGM) throw new Refusal("alreadyFlown");
      const position = { ...flier.position, ...to, z: elevationAfter(air, flier, rise, to) };
      return { step: stepFor(context.scene, sky, { type: "shift", who: flier.id, to: position }, among(flier.id)) };
    },
  ),

  mount: command(v.object({ who: v.string(), mount: v.string() }), {}, ({ who, mount }, sky: Sky, context) => {
    requireAllowed(context.sender, moving(tokenIn(context, who).uuid));
    // A rider controls the mount, so a player must not take over an enemy by climbing on it.
    const carrier = tokenIn(context, mount);
    const isWilling =
      carrier.disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY && !carrier.hidden && !carrier.actor?.hasPlayerOwner;
    if (!isWilling && !mayActFor(context.sender, mount)) throw new Refusal("unwillingMount");
    return { step: stepFor(context.scene, sky, { type: "mount", who, mount }, among(who, mount)) };
  }),

  /** `from` is the mount of a rider whom Rideable has already let go. */
  dismount: command(
    v.object({ who: v.string(), to: v.nullish(Spot, null), from: v.optional(v.string()) }),
    {},
    ({ who, to, from }, sky: Sky, context) => {
      requireAllowed(context.sender, moving(who));
      const isStranded = hasLostMount(sky, tokenIn(context, who));
      if (from && context.sender.isGM) trackOf(sky, { id: who }).mount = from;
      const order = isStranded ? { type: "setDown" as const, who: [who] } : { type: "dismount" as const, who, to };
      return { step: stepFor(context.scene, sky, order, among(who)) };
    },
  ),

  /** Sets down the riders of mounts that have been deleted. A mount's token that is left without an actor comes down too. */
  tidy: command(v.unknown(), { gmOnly: true, defers: true }, (_none, sky: Sky, { scene }) => {
    const riders = scene.tokens.filter((token) => hasLostMount(sky, token));
    // Otherwise a mount's track and plan stay until the next round, because Undo may bring it back.
    if (riders.length === 0) return void forgetDeletedTokens(sky);
    const who = riders.map(({ uuid }) => uuid);
    const mounts = new Set(riders.flatMap((rider) => findToken(mountOf(sky, rider) ?? "") ?? []));
    const effects = [...mounts].map((mount) => moveToGround(sky, mount));
    return { step: stepFor(scene, sky, { type: "setDown", who }, among(...who)), effects };
  }),

  /** Gives the copy of a scene the settings and the mounted pairs of the original. */
  inherit: command(
    v.object({ settings: SkySettingsSchema, mounts: v.record(v.string(), v.string()) }),
    { gmOnly: true },
    ({ settings, mounts }, sky: Sky, context) => {
      configureSky(sky, settings);
      for (const [rider, mount] of Object.entries(mounts))
        trackOf(sky, { id: tokenIn(context, rider).uuid }).mount = tokenIn(context, mount).uuid;
      return undefined;
    },
  ),

  /** Begins rounds. If they have begun, it only takes the number of a tracker that has been stepped back. */
  begin: command(
    v.unknown(),
    { gmOnly: true },
    (_none, sky: Sky, { scene }) => void playOnFrom(sky, combatIn(scene, sky)),
  ),

  round: command(v.unknown(), { gmOnly: true, inTurn: true }, (_none, sky: Sky, { scene }) =>
    nextRound(scene, sky, sky.round + 1),
  ),

  /** Catches up with the combat tracker. */
  track: command(FromTracker, { gmOnly: true, defers: true }, ({ from }, sky: Sky, { scene }) => {
    const combat = combatIn(scene, sky);
    return combat && followCombat(sky, combat) ? nextRound(scene, sky, combat.round, from) : undefined;
  }),

  stop: command(FromTracker, { gmOnly: true, defers: true }, ({ from }, sky: Sky, { scene }) =>
    sky.phase === "free" ? undefined : begunAt(stepFor(scene, sky, { type: "stop" }, among()), from),
  ),

  land: command(v.unknown(), { gmOnly: true, inTurn: true }, (_none, sky: Sky, { scene }) => ({
    step: stepFor(scene, sky, { type: "land" }, (token) => isRaised(sky, token) || mountOf(sky, token) !== null),
  })),

  /** Changes the sky's settings: its ground level, its weather and how its rounds are flown. */
  climate: command(
    v.partial(SkySettingsSchema),
    { gmOnly: true },
    (changes, sky: Sky, _context, soFar) => void configureSky(sky, changes, soFar),
  ),
} satisfies SkyCommands;
