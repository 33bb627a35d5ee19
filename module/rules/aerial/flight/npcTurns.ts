import { orRefusal } from "../../orRefusal";
import { Refusal } from "../../refusal";
import type { Rule } from "../../steps/ask";
import { act } from "../combat/actions";
import { coachAction, coachStrikeBack, enemiesOf } from "../combat/coach";
import { carrierOf } from "../combat/dogfight";
import { endTurn, hasFinished } from "../combat/fighterState";
import { scoped } from "../combat/scoped";
import { cannotFly } from "../combat/falling";
import { isAirborne, isOut, type Flier } from "../sky/flier";
import { hasWings, isPlayed } from "./envelope";
import type { FlightContext } from "./events";
import { flyAlone } from "./fly";
import { pilot, takingOff } from "./pilot";

/** The coach acts for some NPCs, one after another. */
export interface NpcTurns {
  type: "npcs";
  /** Each turn's creatures, in order: one by itself, or riders and then their mount. */
  crews: string[][];
  /** Those whom they may choose to attack. */
  targets: string[];
}

/** Each NPC chooses when its turn comes, so none attacks a foe that the one before has brought down. */
export function* playNpcTurns(context: FlightContext, { crews, targets }: NpcTurns): Rule {
  const fliersOf = (ids: string[]): Flier[] => ids.flatMap((id) => context.fliers[id] ?? []);
  const among = new Set(targets);
  for (const npc of fliersOf(targets)) yield* scoped(npc.id, strikeBack(context, npc, among));
  for (const crew of crews) {
    for (const flier of fliersOf(crew)) yield* scoped(flier.id, flyInTurn(context, flier, targets));
    for (const npc of fliersOf(crew)) {
      if (isOut(npc) || hasFinished(context.sky.fight, npc.id)) continue;
      const action = orRefusal(() => coachAction(context, npc, enemiesOf(context, npc, among)));
      context.events.push({ type: "turn", who: npc.id, acts: !(action instanceof Refusal) });
      if (!(action instanceof Refusal)) yield* scoped(npc.id, act(context, action));
    }
    endTurn(context.sky.fight, crew);
  }
}

/** A10. The card that offered it is no longer the latest once the NPCs go on, so they take that chance first. */
function* strikeBack(context: FlightContext, npc: Flier, among: Set<string>): Rule {
  const state = context.sky.fight[npc.id];
  const foe = context.fliers[state?.provokedBy ?? ""];
  if (!state || state.acted || !foe || isOut(foe)) return;
  const action = orRefusal(() => coachStrikeBack(context, npc, foe));
  if (action instanceof Refusal) return;
  // A dragon that is attacked every round would otherwise never breathe.
  const best = orRefusal(() => coachAction(context, npc, enemiesOf(context, npc, among)));
  if (!state.passed && !(best instanceof Refusal) && best.type === "power") return;
  context.events.push({ type: "turn", who: npc.id, acts: true });
  const { id, riders } = carrierOf(context, npc);
  // The coach strikes for the mount and each rider, so the card need offer none of them a button.
  yield* act(context, { ...action, after: [id, ...riders] });
}

/** A2. When fliers move in turn order, an NPC's turn begins with its flight, unless the GM has flown it already. */
function* flyInTurn(context: FlightContext, flier: Flier, inFight: string[]): Rule {
  const { sky } = context;
  if (sky.movement !== "inTurn" || sky.phase === "free" || sky.tracks[flier.id]?.legs.length) return;
  if (!hasWings(flier) || cannotFly(flier) || isPlayed(context, flier)) return;
  if (!isAirborne(sky, flier) && !takingOff(context, inFight).includes(flier)) return;
  context.events.push({ type: "turn", who: flier.id, acts: true });
  yield* flyAlone(context, flier, pilot(context, flier, null), true);
}
