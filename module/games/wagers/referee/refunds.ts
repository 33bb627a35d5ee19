// A deleted match's stakes go back only as far as two records agree: the receipt on the actor, and the world's list of
// held stakes. The receipt alone is not enough, since an export brings it back after its bet has been settled. The list
// alone is not either, since an actor may have been put back as it was before the stake was taken.
import * as v from "valibot";
import { decode, encode } from "../../../data/stored";
import { attempt } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { readFlag } from "../../../foundry/id";
import { notify } from "../../../foundry/notifications";
import { findActor } from "../../../foundry/tokens";
import { matchIn, matchStore, referee } from "../../../referee";
import { planWrites } from "../../../referee/effects";
import { jsonCopy, type Match } from "../../../referee/match";
import { mapValues } from "../../../referee/writes";
import { dropOffers, tellBettors } from "../../../rules/wagers/ledger";
import { receiptHolders } from "../receipts";
import { heldStakes } from "../settings";
import { wagersOf } from "./book";
import { lineOf, postLines, type NoticeLine } from "./notices";
import { movableCoins, payment, ReceiptSchema } from "./purses";

const HeldSchema = v.object({ matches: v.record(v.string(), v.record(v.string(), v.number())) });

/** By match id and then by bettor, in the smallest coin. */
type Held = v.InferOutput<typeof HeldSchema>["matches"];

/** An actor's own receipt from a match, and not one that it has inherited. */
function receiptOf(actor: Actor, matchId: string): { held: number; moved: number } {
  const text = readFlag(actor, `receipts.${matchId}`);
  const receipt = text === undefined ? null : decode("receipt", ReceiptSchema, text, actor.name);
  return receipt?.uuid === actor.uuid ? receipt : { held: 0, moved: 0 };
}

/** 0.1.0 kept no list, so the first one begins from the receipts. */
async function heldByReceipts(): Promise<Held> {
  const held: Held = {};
  for (const who of receiptHolders()) {
    const actor = findActor(who);
    if (!actor) continue;
    for (const id of Object.keys(readFlag(actor, "receipts") ?? {})) {
      const stakes = (held[id] ??= {});
      if (!matchStore.has(id)) await attempt(() => (stakes[who] = receiptOf(actor, id).held));
    }
  }
  return held;
}

/** Lists what a match holds. A stake is not struck off while the payment that ends it has yet to be made. */
function listStakes(held: Held, entry: JournalEntry): void {
  const match = matchIn(entry);
  if (!match) return;
  const isPending = match.outbox.length > 0 && readFlag(entry, "delivered") !== match.revision;
  const kept = isPending ? held[match.id] : undefined;
  held[match.id] = mapValues(wagersOf(match).accounts, (account, who) => Math.max(account.held, kept?.[who] ?? 0));
}

/** Takes from `stakes` each that it has dealt with. One whose bettor is missing, or cannot be paid, stays for later. */
async function refund(id: string, stakes: Held[string]): Promise<NoticeLine[]> {
  const due: { who: string; name: string; coins: number; moved: number }[] = [];
  for (const [who, listed] of Object.entries(stakes)) {
    const actor = findActor(who);
    if (!actor) continue;
    await attempt(() => {
      const { held, moved } = receiptOf(actor, id);
      const coins = Math.min(held, listed);
      if (coins <= 0) stakes[who] = 0;
      else if (movableCoins(id, who, coins) === coins) due.push({ who, name: actor.name, coins, moved: moved + coins });
    });
  }
  if (due.length === 0) return [];
  const effects = due.flatMap((transfer) => payment(id, { ...transfer, held: 0 }));
  await referee.applyWrites({ id, revision: "refund" }, planWrites(effects));
  for (const { who } of due) stakes[who] = 0;
  notify("info", t("SWV.wagers.deleted"));
  const line = { fate: "deleted" as const, real: true, count: 0, bet: "", about: [] };
  return due.map(({ who, name, coins }) => ({ ...line, key: `${id} ${who}`, who, name, amount: coins }));
}

function listOf(held: Held): string {
  const matches = Object.entries(held).flatMap(([id, stakes]) => {
    const open = Object.entries(stakes).filter(([, coins]) => coins > 0);
    return open.length > 0 ? [[id, Object.fromEntries(open)]] : [];
  });
  return encode("heldStakes", { matches: Object.fromEntries(matches) });
}

async function review(changed?: JournalEntry): Promise<void> {
  if (!referee.isActive) return;
  const stored = heldStakes.get();
  const held = stored
    ? decode("heldStakes", HeldSchema, stored, t("SWV.wagers.title")).matches
    : await heldByReceipts();
  const isGone = (id: string): boolean => !matchStore.has(id);
  // The first list is not made until there is a use for it, so that merely opening a world writes nothing.
  if (!stored && !Object.keys(held).some((id) => id === changed?.id || isGone(id))) return;

  for (const entry of [...game.journal, ...(changed ? [changed] : [])]) listStakes(held, entry);
  const lines: NoticeLine[] = [];
  for (const [id, stakes] of Object.entries(held)) if (isGone(id)) lines.push(...(await refund(id, stakes)));
  const list = listOf(held);
  await Promise.all([list !== stored && heldStakes.set(list), postLines(lines)]);
}

/** Brings the list of held stakes up to date, and gives back those of matches whose journal entries are gone. */
export function reviewStakes(changed?: JournalEntry): void {
  if (referee.isActive) void attempt(() => referee.enqueue(() => review(changed)));
}

/** Tells of a deleted match's bets that held no coins, which no refund will mention. */
export function tellOfDeletion(match: Match): void {
  if (!referee.isActive) return;
  const ledger = { ...jsonCopy(wagersOf(match)), notices: [] };
  dropOffers(ledger, "lapsed", () => true);
  tellBettors(
    ledger,
    "deleted",
    ledger.bets.filter(({ status, real }) => status === "open" && !real),
  );
  void attempt(() => postLines(ledger.notices.map((notice) => lineOf(match, notice))));
}
