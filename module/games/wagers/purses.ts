import { flagPath, readFlag } from "../../foundry/id";
import { findActor } from "../../foundry/tokens";
import { readDossier } from "../../hosts/dossier";
import { inCoins } from "../../hosts/purse";
import { coinage, planHarm } from "../../hosts/writes";
import { deliver } from "../../referee/deliver";
import { planWrites, storedValue, type Effect } from "../../referee/effects";
import { newMatch, type Match } from "../../referee/match";
import { allMatches } from "../../referee/store";
import { sum } from "../../rules/lists";
import { Refusal, required } from "../../rules/refusal";
import { pledgedBy, reckon } from "../../rules/wagers/balances";
import type { Ledger } from "../../rules/wagers/ledger";
import { WAGERS, wagersOf } from "./book";

/** An amount in the smallest coin, as "12 gp 5 sp". */
export function money(amount: number): string {
  const coins = inCoins(Math.abs(amount), coinage()).map(([{ id }, count]) => `${count} ${id}`);
  return coins.join(" ") || "0";
}

const purseOf = (actor: Actor): number | null => readDossier(actor).stats.purse;

/** What he can still stake, in whichever match; null if he has no purse. */
export function meansOf(who: string): number | null {
  const actor = findActor(who);
  const purse = actor && purseOf(actor);
  return purse === null ? null : Math.max(0, purse - sum(allMatches().map((match) => pledgedBy(wagersOf(match), who))));
}

/** Refuses a stake that he cannot cover. Without real coins, someone who has no purse bets on credit. */
export function requireMeans(who: string, name: string, stake: number, real: boolean): void {
  const actor = required(findActor(who), "wagerNoBettor");
  const means = meansOf(who);
  if (means === null && real) throw new Refusal("wagerNoPurse", { name });
  if (means !== null && stake > means) throw new Refusal("wagerOverPurse", { name, stake: money(stake) });
  if (!real) return;
  if (isAwaitingCoins(who, actor)) throw new Refusal("wagerPurseBusy", { name });
  // This refuses if the host cannot make the change.
  planHarm(actor, { coins: -stake });
}

/**
 * A receipt goes on the actor in the same update as his coins: "<held> <moved> <the actor's UUID>". It outlives the match's
 * journal entry. The UUID tells it from one that a duplicate, or an unlinked token, has inherited.
 */
const receiptPath = (matchId: string): string => flagPath(`receipts.${matchId}`);

/** Whether a match has ordered a change to his purse that has not been made yet, so that the sheet cannot be trusted. */
function isAwaitingCoins(who: string, actor: Actor, except?: string): boolean {
  const awaits = ({ id, outbox }: Match): boolean =>
    outbox.some((write) => {
      const receipt = write.who === who ? write.set?.[receiptPath(id)] : undefined;
      return receipt !== undefined && receipt.to !== storedValue(actor, receiptPath(id));
    });
  return allMatches().some((match) => match.id !== except && awaits(match));
}

/** As much of an amount as his purse allows. A purse that cannot be written to must not hold up the match. */
function movable(matchId: string, who: string, wanted: number): number {
  const actor = findActor(who);
  if (!actor || (wanted < 0 && isAwaitingCoins(who, actor, matchId))) return 0;
  try {
    const coins = Math.max(wanted, -(purseOf(actor) ?? 0));
    planHarm(actor, { coins });
    return coins;
  } catch (error) {
    if (error instanceof Refusal) return 0;
    throw error;
  }
}

function payment(matchId: string, who: string, coins: number, receipt: string): Effect[] {
  return [
    { type: "harm", who, harm: { coins } },
    { type: "set", who, on: "actor", values: { [receiptPath(matchId)]: receipt } },
  ];
}

/** The coins that bring the purses into line with the ledger. */
export function moveCoins(matchId: string, ledger: Ledger): Effect[] {
  return reckon(ledger, (who, wanted) => movable(matchId, who, wanted)).flatMap(({ who, coins }) => {
    const { held, moved } = ledger.accounts[who] ?? {};
    return payment(matchId, who, coins, `${held} ${moved} ${findActor(who)?.uuid}`);
  });
}

/** Every purse in the world that may have a receipt. An unlinked token's actor is looked at only if its own data has one. */
function purseHolders(): string[] {
  const hasReceipts = (document: object): boolean => readFlag(document, "receipts") !== undefined;
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  return [
    ...game.actors.filter(hasReceipts),
    ...tokens.filter((token) => !token.actorLink && hasReceipts(token._source.delta ?? {})),
  ].map(({ uuid }) => uuid);
}

/** Gives back the stakes of matches whose journal entries have been deleted, and says how many. For the referee's queue. */
export async function refundDeletedMatches(): Promise<number> {
  let refunds = 0;
  for (const who of purseHolders()) {
    const actor = findActor(who);
    for (const [matchId, receipt] of Object.entries((actor && readFlag(actor, "receipts")) ?? {})) {
      const [held, , uuid] = String(receipt).split(" ");
      const coins = Number(held);
      if (game.journal.has(matchId) || uuid !== actor?.uuid || !(coins > 0)) continue;
      if (movable(matchId, who, coins) !== coins) continue;
      // A revision that no match has had, and no other refund, since a delivery is made once for each.
      const revision = -(Date.now() * 1000 + refunds++);
      const outbox = planWrites(payment(matchId, who, coins, ""));
      await deliver({ ...newMatch(matchId, WAGERS, null, null), revision, outbox });
    }
  }
  return refunds;
}
