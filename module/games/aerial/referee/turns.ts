import * as v from "valibot";
import { findToken } from "../../../foundry/tokens";
import { cachedCreature } from "../../../hosts/creatureCache";
import { command, type NewStep } from "../../../referee/command";
import { combatOf, type Effect } from "../../../referee/effects";
import { attackerOf } from "../../../rules/aerial/combat/actions";
import { coachAction, enemiesOf } from "../../../rules/aerial/combat/coach";
import { hasBombs } from "../../../rules/aerial/combat/dogfight";
import { hasFinished } from "../../../rules/aerial/combat/fighterState";
import { refreshFight } from "../../../rules/aerial/flight/phases";
import { isOut } from "../../../rules/aerial/sky/flier";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { orRefusal } from "../../../rules/orRefusal";
import { Refusal, required } from "../../../rules/refusal";
import { dogfightOf, isRaised } from "../world/fliers";
import { combatIn } from "../world/tracker";
import {
  canFly,
  dueTurns,
  hasInitiative,
  nextNpcTurns,
  takesTurns,
  targetsIn,
  turnOrderOf,
  uuidsOf,
  type Turn,
  type TurnOrder,
} from "../world/turnOrder";
import { ownFighter, tokenIn } from "./permissions";
import type { SkyCommands } from "./planCommands";
import { among, stepFor, type SkyInput, type SkyPlayed } from "./step";

/** With more NPCs than this on a card, their dice are not attached to it, or they would bury the table in 3D dice. */
const MOST_ROLLED = 8;
/** A step keeps this many of the turns after its own, in case it brings down those who were to take them. */
const TURNS_AHEAD = 3;

/** Notes where the tracker stands, and the turns to which the step may move it. `taken` is how many it plays. */
function withTracker({ input, ...step }: NewStep<SkyInput>, order: TurnOrder, taken = 1): NewStep<SkyInput> {
  const { combat } = order;
  if (!combat) return { ...step, input };
  const due = dueTurns(order)
    .slice(0, taken + TURNS_AHEAD)
    .flatMap((turn) => (turn.entry ? { place: turn.entry.place, crew: uuidsOf([turn]) } : []));
  return {
    ...step,
    input: { ...input, tracker: { id: combat.id ?? "", round: combat.round, turn: combat.turn, due } },
  };
}

/** Moves the tracker on to whoever acts next, so that it agrees with the sky window. */
export function advanceTracker({ state, input: { tracker, fliers } }: SkyPlayed): Effect[] {
  const who = `Combat.${tracker?.id}`;
  // The GM may have ended the round while the step was waiting.
  if (!tracker || combatOf(who)?.round !== tracker.round) return [];
  const hasYetToAct = (id: string): boolean => !hasFinished(state.fight, id) && !(fliers[id] && isOut(fliers[id]));
  const next = tracker.due.find(({ crew }) => crew.some(hasYetToAct)) ?? tracker.due.at(-1);
  return next && next.place > (tracker.turn ?? 0)
    ? [{ type: "set", who, on: "combat", values: { turn: next.place } }]
    : [];
}

/** Those who share an attacker's turn and have nothing to attack, so that nobody has to end it for them. */
function idleCrew(scene: Scene, sky: Sky, order: TurnOrder, turn: Turn, attacker: string): string[] {
  const others = uuidsOf([turn]).filter((id) => id !== attacker && !hasFinished(sky.fight, id));
  if (others.length === 0) return [];
  const targets = new Set(targetsIn(order));
  const fight = dogfightOf(scene, sky, among(attacker, ...targets));
  return others.filter((id) => {
    const flier = fight.fliers[id];
    return flier && orRefusal(() => coachAction(fight, flier, enemiesOf(fight, flier, targets))) instanceof Refusal;
  });
}

/** Makes an attack part of the attacker's turn, where turns are being taken in order. */
export function asTurnOf(attacker: string, step: NewStep<SkyInput>, scene: Scene, sky: Sky): NewStep<SkyInput> {
  if (!takesTurns(sky) || !hasInitiative(combatIn(scene, sky))) return step;
  const order = turnOrderOf(scene, sky);
  const turn = order.turns.find(({ crew }) => crew.some(({ uuid }) => uuid === attacker));
  if (!turn) return step;
  const { token } = turn;
  const isYetToFly =
    sky.movement === "inTurn" && canFly(turn) && isRaised(sky, token) && !sky.tracks[token.uuid]?.legs.length;
  const idle = isYetToFly ? [] : idleCrew(scene, sky, order, turn, attacker);
  return withTracker({ ...step, input: { ...step.input, idle } }, order);
}

/** A power, a bomb or a catapult can strike a bystander, so the whole scene must be read. */
function strikesWidely({ actor }: TokenDocument): boolean {
  const sheet = actor && cachedCreature(actor);
  if (!sheet) return false;
  return sheet.powers.length > 0 || hasBombs(sheet) || sheet.weapons.some(({ kind }) => kind === "catapult");
}

function npcStep(scene: Scene, sky: Sky, order: TurnOrder): NewStep<SkyInput> | undefined {
  const turns = nextNpcTurns(order);
  if (turns.length === 0) return undefined;
  const [crews, targets] = [turns.map((turn) => uuidsOf([turn])), targetsIn(order)];
  const wanted = turns.some(({ crew }) => crew.some(strikesWidely)) ? undefined : among(...targets);
  const step = stepFor(scene, sky, { type: "npcs", crews, targets }, wanted);
  return withTracker({ ...step, summary: turns.length > MOST_ROLLED }, order, turns.length);
}

/** The turns that the NPCs were waiting to take, if the person before them is done. */
export function resumedStep(scene: Scene, sky: Sky): NewStep<SkyInput> | undefined {
  const order = turnOrderOf(scene, sky);
  return order.combat && order.round.npcsResume ? npcStep(scene, sky, order) : undefined;
}

/** Whether a finished step may have been the end of the turn that the NPCs are waiting for. */
export function mayResumeAfter({ npcsResume }: Sky, { order, fliers }: SkyInput): boolean {
  if (!npcsResume) return false;
  // The NPCs may have brought down the person who was to be next.
  if (order.type === "endTurn" || order.type === "npcs") return true;
  const attacker = order.type === "act" ? fliers[attackerOf(order.action) ?? ""] : undefined;
  return attacker !== undefined && [attacker.id, ...attacker.riders].some((id) => fliers[id]?.played);
}

export const turnCommands = {
  /** The NPCs act up to the next person's turn, and go on by themselves after it. */
  npcsAttack: command(v.unknown(), { gmOnly: true, inTurn: true }, (_none, sky: Sky, { scene }) => {
    refreshFight(sky, combatIn(scene, sky));
    const order = turnOrderOf(scene, sky);
    if (order.turns.every(({ played }) => played)) throw new Refusal("noNpcsInFight");
    if (dueTurns(order).every(({ played }) => played)) throw new Refusal("npcsHaveActed");
    const step = npcStep(scene, sky, order);
    // A step sets this itself, so that Undo takes it back.
    if (!step) sky.npcsResume = true;
    return step && { step };
  }),

  /** Ends a turn in which there is nothing more to do here, such as after a spell from the host's own sheet. */
  endTurn: command(v.object({ who: v.string() }), {}, ({ who }, sky: Sky, context) => {
    const token = ownFighter(context, sky, who);
    const order = turnOrderOf(context.scene, sky);
    const due = takesTurns(order.round) ? dueTurns(order) : [];
    const turn = required(
      due.find(({ crew }) => crew.includes(token)),
      "noTurnToEnd",
      { name: token.name },
    );
    return {
      step: withTracker(stepFor(context.scene, sky, { type: "endTurn", crew: uuidsOf([turn]) }, among()), order),
    };
  }),

  /** Sent when someone has moved the tracker on by a turn. */
  resume: command(v.unknown(), { gmOnly: true, defers: true }, (_none, sky: Sky, { scene }) => {
    const step = resumedStep(scene, sky);
    return step && { step };
  }),

  /** Brings a creature into the fight, or leaves it out. Like the weather, it is a setting that Undo leaves alone. */
  join: command(
    v.object({ who: v.string(), joins: v.boolean() }),
    { gmOnly: true },
    ({ who, joins }, sky: Sky, context) => {
      const earlier = Object.entries(sky.joined ?? {}).filter(([uuid]) => findToken(uuid));
      sky.joined = { ...Object.fromEntries(earlier), [tokenIn(context, who).uuid]: joins };
      return undefined;
    },
  ),
} satisfies SkyCommands;
