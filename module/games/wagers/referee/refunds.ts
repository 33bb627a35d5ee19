import { decode } from "../../../data/stored";
import { attempt } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { readFlag } from "../../../foundry/id";
import { notify } from "../../../foundry/notifications";
import { findActor } from "../../../foundry/tokens";
import { matchStore, referee } from "../../../referee";
import { planWrites, type Effect } from "../../../referee/effects";
import { receiptHolders } from "../receipts";
import { movableCoins, payment, ReceiptSchema } from "./purses";

function refundOf(matchId: string, who: string, actor: Actor, text: unknown): Effect[] {
  const { held, moved, uuid } = decode("receipt", ReceiptSchema, text, actor.name);
  if (uuid !== actor.uuid || held <= 0 || movableCoins(matchId, who, held) !== held) return [];
  return payment(matchId, { who, coins: held, held: 0, moved: moved + held });
}

async function refundAll(): Promise<void> {
  const refunds = new Map<string, Effect[]>();
  for (const who of referee.isActive ? receiptHolders() : []) {
    const actor = findActor(who);
    if (!actor) continue;
    for (const [id, text] of Object.entries(readFlag(actor, "receipts") ?? {})) {
      if (matchStore.has(id)) continue;
      await attempt(() => refunds.set(id, [...(refunds.get(id) ?? []), ...refundOf(id, who, actor, text)]));
    }
  }
  for (const [id, effects] of refunds) {
    if (effects.length === 0) continue;
    await referee.applyWrites({ id, revision: "refund" }, planWrites(effects));
    notify("info", t("SWV.wagers.deleted"));
  }
}

/** Gives back the stakes of matches whose journal entries are gone, by the receipts on the bettors' actors. */
export function refundDeletedMatches(): void {
  if (referee.isActive) void attempt(() => referee.enqueue(refundAll));
}
