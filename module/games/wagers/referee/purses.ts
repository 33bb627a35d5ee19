import * as v from "valibot";
import { encode } from "../../../data/stored";
import { flagPath } from "../../../foundry/id";
import { findActor } from "../../../foundry/tokens";
import { inCoins } from "../../../hosts/purse";
import { currentHost } from "../../../hosts/registry";
import { readStatSources } from "../../../hosts/statSources";
import { coinage, planHarm } from "../../../hosts/writes";
import { matchStore } from "../../../referee";
import { storedValue, type Effect } from "../../../referee/effects";
import type { Match } from "../../../referee/match";
import { sum } from "../../../rules/lists";
import { Refusal, required } from "../../../rules/refusal";
import { pledgedBy, planTransfers, type Transfer } from "../../../rules/wagers/balances";
import type { Ledger } from "../../../rules/wagers/ledger";
import { wagersOf } from "./book";

/** An amount in the smallest coin, as "12 gp 5 sp". */
export function money(amount: number): string {
  const coins = inCoins(Math.abs(amount), coinage()).map(
    ([{ id, plural = id }, count]) => `${count} ${count === 1 ? id : plural}`,
  );
  return coins.join(" ") || "0";
}

const purseOf = (actor: Actor): number | null => readStatSources(actor).stats.purse;

/** An unlinked token is transformed in place, and changing back undoes whatever has been written to its sheet since. */
const isTemporary = (actor: Actor): boolean => actor.isToken && currentHost().transformedFrom?.(actor) !== undefined;

/** What a bettor can still stake, after their bets in every match. Null if they have no purse. */
export function meansOf(who: string): number | null {
  const actor = findActor(who);
  const purse = actor && purseOf(actor);
  return purse === null
    ? null
    : Math.max(0, purse - sum(matchStore.all().map((match) => pledgedBy(wagersOf(match), who))));
}

/** Refuses a stake that the bettor cannot cover. Without real coins, someone who has no purse bets on credit. */
export function requireMeans(who: string, name: string, stake: number, real: boolean): void {
  const actor = required(findActor(who), "wagerNoBettor");
  // Someone who stakes a thing needs no purse.
  if (stake === 0) return;
  const means = meansOf(who);
  if (means === null && real) throw new Refusal("wagerNoPurse", { name });
  if (means !== null && stake > means) throw new Refusal("wagerOverPurse", { name, stake: money(stake) });
  if (!real) return;
  if (isTemporary(actor)) throw new Refusal("wagerTransformed", { name });
  if (isAwaitingCoins(who, actor)) throw new Refusal("wagerPurseBusy", { name });
  // This refuses if the host cannot make the change.
  planHarm(actor, { coins: -stake });
}

/**
 * A receipt is written to the actor in the same update as the coins, and outlives the match's journal entry. Its `uuid`
 * tells it apart from a receipt that a duplicated actor, or an unlinked token, has inherited.
 */
export const ReceiptSchema = v.object({ held: v.number(), moved: v.number(), uuid: v.string() });

const receiptPath = (matchId: string): string => flagPath(`receipts.${matchId}`);

/** Whether a match has a change to this purse that is not yet written, so that the sheet's figure is out of date. */
function isAwaitingCoins(who: string, actor: Actor, except?: string): boolean {
  const awaits = (match: Match): boolean =>
    matchStore.pendingWrites(match).some((write) => {
      const { id } = match;
      const receipt = write.who === who ? write.set?.[receiptPath(id)] : undefined;
      return receipt !== undefined && receipt.to !== storedValue(actor, receiptPath(id));
    });
  return matchStore.all().some((match) => match.id !== except && awaits(match));
}

/** As much of an amount as the purse allows. A purse that cannot be written to gives 0, so that play goes on. */
export function movableCoins(matchId: string, who: string, wanted: number): number {
  const actor = findActor(who);
  if (!actor || isTemporary(actor) || (wanted < 0 && isAwaitingCoins(who, actor, matchId))) return 0;
  try {
    const coins = Math.max(wanted, -(purseOf(actor) ?? 0));
    planHarm(actor, { coins });
    return coins;
  } catch (error) {
    if (error instanceof Refusal) return 0;
    throw error;
  }
}

export function payment(matchId: string, { who, coins, held, moved }: Transfer): Effect[] {
  const receipt = encode("receipt", { held, moved, uuid: findActor(who)?.uuid });
  return [
    { type: "harm", who, harm: { coins } },
    { type: "set", who, on: "actor", values: { [receiptPath(matchId)]: receipt } },
  ];
}

/** The coins that bring the purses into line with the ledger. */
export function moveCoins(matchId: string, ledger: Ledger): Effect[] {
  return planTransfers(ledger, (who, wanted) => movableCoins(matchId, who, wanted)).flatMap((moved) =>
    payment(matchId, moved),
  );
}
