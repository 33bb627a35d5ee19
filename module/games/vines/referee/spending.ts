// V8, V29: who may add what to a roll, and what leaves the sheets for it.
import * as v from "valibot";
import { getPath } from "../../../data/documents";
import { findToken } from "../../../foundry/tokens";
import { readCreature } from "../../../hosts/creature";
import { command, requireOwner } from "../../../referee/command";
import type { Effect } from "../../../referee/effects";
import type { Creature } from "../../../rules/creature";
import { required } from "../../../rules/refusal";
import { checkAllowed, checkCharms } from "../../../rules/vines/charms";
import { SlotSchema, type Slot } from "../../../rules/vines/choices";
import { poolsIn, type VinesEvent } from "../../../rules/vines/events";
import { playerAt } from "../../../rules/vines/players";
import { BoostSchema } from "../../../rules/vines/pools";
import type { Player } from "../../../rules/vines/state";
import { reservesOf } from "./sheets";
import { StuntRequestSchema, type StuntRequest, type VinesState } from "./state";
import { sheetsOf } from "./wounds";

/**
 * A player with what they can spend now. Between steps their sheet says. A waiting step has read the sheet already, and
 * has not yet charged it, so there the match says.
 */
export function withReserves(
  player: Player,
  waiting: boolean,
  read: (actor: Actor) => Creature = readCreature,
): Player {
  const actor = !waiting && findToken(player.id)?.actor;
  return actor ? { ...player, ...reservesOf(read(actor).vines) } : player;
}

/** `given` is a boost, or a move or an answer that carries one. A GM may add what they like, but Charms are paid for. */
export function checkBoost(player: Player, user: User, given: unknown): void {
  for (const part of [given, getPath(given, "boost")]) {
    const { success, output } = v.safeParse(BoostSchema, part);
    // The rules refuse a boost that makes no sense.
    if (!success) continue;
    checkCharms(player, output);
    if (!user.isGM) checkAllowed(player, output);
  }
}

export function checkAnswer({ match }: VinesState, user: User, who: string, given: unknown): void {
  const player = match.players.find(({ id }) => id === who);
  if (player) checkBoost(player, user, given);
}

/** Takes from the sheets what has been paid since `before`. The end of a season's fixture gives it all back. */
export const spendingEffects = (before: VinesState, state: VinesState): Effect[] =>
  state.match.players.flatMap((player) => {
    const earlier = before.match.players.find(({ id }) => id === player.id);
    if (!player.spent || !earlier) return [];
    const paid = state.match.result && state.match.options.refills ? { motes: 0, willpower: 0 } : player.spent;
    const harm = {
      motes: paid.motes - (earlier.spent?.motes ?? 0),
      willpower: paid.willpower - (earlier.spent?.willpower ?? 0),
    };
    return harm.motes !== 0 || harm.willpower !== 0
      ? sheetsOf(state, player).map((who) => ({ type: "harm", who, harm }))
      : [];
  });

export const requestBy = ({ requests }: VinesState, slot: Slot): StuntRequest | undefined =>
  requests?.find(({ player }) => player === slot);

export function dropRequest(state: VinesState, slot: Slot): void {
  state.requests &&= state.requests.filter(({ player }) => player !== slot);
}

/** A request was for the player's next roll. Resisting a stun or the sap is not a roll that anyone describes. */
export function dropLapsedRequests(state: VinesState, events: VinesEvent[]): void {
  if (!state.requests?.length) return;
  for (const [slot, { pool }] of events.flatMap(poolsIn)) if (pool !== "resistance") dropRequest(state, slot);
}

const AwardSchema = v.object({
  player: SlotSchema,
  stunt: BoostSchema.entries.stunt,
  dice: v.optional(BoostSchema.entries.charm.wrapped),
  successes: v.optional(BoostSchema.entries.automatic.wrapped),
});

export const spendingCommands = {
  /** Replaces the player's request. An empty one withdraws it. */
  describe: command(StuntRequestSchema, {}, (request, state: VinesState, { sender }) => {
    requireOwner(sender, playerAt(state.match, request.player).id);
    dropRequest(state, request.player);
    if (request.text || request.dice + request.successes > 0) state.requests = [...(state.requests ?? []), request];
    return undefined;
  }),

  /** Awards a stunt, and any `dice` and `successes` beyond the sheet, for the player's next roll. */
  stunt: command(AwardSchema, { gmOnly: true }, (award, state: VinesState, _context, soFar) => {
    const [player, now] = [playerAt(state.match, award.player), playerAt(soFar.match, award.player)];
    const stuntBefore = now.stunt ?? 0;
    // A waiting step is replayed from its start, and will use up again what it has used of earlier awards.
    player.stunt = award.stunt + (player.stunt ?? 0) - stuntBefore;
    const allow = (kind: "dice" | "successes"): number => {
      const [had, left] = [player.allowed?.[kind] ?? 0, now.allowed?.[kind] ?? 0];
      return (award[kind] ?? left) + had - left;
    };
    player.allowed = { dice: allow("dice"), successes: allow("successes") };
    const request = requestBy(state, award.player);
    if (!request) return undefined;
    const givesExtras = award.dice !== undefined || award.successes !== undefined;
    if (givesExtras) Object.assign(request, { dice: 0, successes: 0 });
    if (!givesExtras || award.stunt !== stuntBefore) request.awarded = request.text !== "" && award.stunt > 0;
    return undefined;
  }),

  /** Says no to whatever of the player's request is still unanswered. */
  decline: command(v.object({ player: SlotSchema }), { gmOnly: true }, ({ player }, state: VinesState) => {
    required(requestBy(state, player), "alreadyAnswered").declined = true;
    return undefined;
  }),
};
