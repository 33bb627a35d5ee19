// What has changed on the players' sheets since a match last read them.
import { findToken } from "../../../foundry/tokens";
import { conditionOf } from "../../../hosts/condition";
import { readCreature } from "../../../hosts/creature";
import { cachedCreature } from "../../../hosts/creatureCache";
import type { Creature } from "../../../rules/creature";
import type { Question } from "../../../rules/steps/replay";
import { defaultOrders, type Slot } from "../../../rules/vines/choices";
import { sheetNumbersOf, type SheetNumbers } from "../../../rules/vines/open";
import type { FullMatch, Player } from "../../../rules/vines/state";
import type { VinesInput, VinesState } from "./state";

export type Reserves = Pick<SheetNumbers, "charms" | "motes" | "willpower">;

export const reservesOf = ({ charms, motes, willpower }: Reserves): Reserves => ({ charms, motes, willpower });

/**
 * Most numbers are read only while play is stopped, so that the chance shown is the one rolled. What can be spent is read
 * at every step, because it may have been spent or regained outside the match.
 */
export function changedSheets(
  { phase, players }: FullMatch,
  read: (actor: Actor) => Creature = readCreature,
): [Slot, Partial<SheetNumbers>][] {
  return players.flatMap((player): [Slot, Partial<SheetNumbers>][] => {
    const actor = findToken(player.id)?.actor;
    if (!actor) return [];
    const { vines } = read(actor);
    const build = phase === "play" ? reservesOf(vines) : sheetNumbersOf(vines, player.role);
    return JSON.stringify({ ...player, ...build }) === JSON.stringify(player) ? [] : [[player.slot, build]];
  });
}

/** Those whom a status has put out of play, or who have lost it. */
export const changedStatuses = ({ players }: FullMatch): [Slot, down: boolean][] =>
  players.flatMap(({ id, slot, barred, down = false }): [Slot, boolean][] => {
    const token = findToken(id);
    return token && !barred && (conditionOf(token) !== "able") !== down ? [[slot, !down]] : [];
  });

/** Those who have been given to a user, or taken from one. */
export const changedOwners = ({ players }: FullMatch): [Slot, isPerson: boolean][] =>
  players.flatMap(({ id, slot, isPerson }): [Slot, boolean][] => {
    const token = findToken(id);
    const now = token?.actor?.hasPlayerOwner ?? false;
    return token && now !== isPerson ? [[slot, now]] : [];
  });

/** A player who changes hands is asked, or left to the coach, as a new one would be. */
export function handOver(player: Player, isPerson: boolean): void {
  if (player.isPerson !== undefined) player.standing.control = defaultOrders(isPerson).control;
  player.isPerson = isPerson;
}

/** If the player who is being asked has been knocked out meanwhile, the step is played without them. */
export function noteFallen(input: VinesInput, { who }: Question, { match }: VinesState): VinesInput {
  const statuses = changedStatuses(match);
  return statuses.some(([slot, down]) => down && match.players[slot]?.id === who) ? { ...input, statuses } : input;
}

/** The match with its players as their sheets have them now, for a view. It catches up itself at its next step. */
export function withSheetsNow(match: FullMatch): FullMatch {
  const [builds, statuses] = [new Map(changedSheets(match, cachedCreature)), new Map(changedStatuses(match))];
  const now = (player: Player): Player => ({
    ...player,
    ...builds.get(player.slot),
    down: statuses.get(player.slot) ?? player.down,
  });
  return { ...match, players: match.players.map(now) };
}
