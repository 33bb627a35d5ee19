import { decode } from "../../data/stored";
import { readFlag } from "../../foundry/id";
import { findActor } from "../../foundry/tokens";
import { attempt, notify, t } from "../../foundry/words";
import { deliver } from "../../referee/deliver";
import { planWrites, type Effect } from "../../referee/effects";
import { newMatch } from "../../referee/match";
import { enqueue } from "../../referee/queue";
import { isReferee } from "../../referee/seat";
import { WAGERS } from "./book";
import { movable, payment, ReceiptSchema } from "./purses";

/** No match has had it, so a refund's stamp is its own. */
const REFUND_REVISION = -1;

/** An unlinked token's actor is looked at only if the token's own data has a receipt. */
function receiptHolders(): string[] {
  const hasReceipts = (document: object): boolean => readFlag(document, "receipts") !== undefined;
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  return [
    ...game.actors.filter(hasReceipts),
    ...tokens.filter((token) => !token.actorLink && hasReceipts(token._source.delta ?? {})),
  ].map(({ uuid }) => uuid);
}

function refundOf(matchId: string, who: string, actor: Actor, text: unknown): Effect[] {
  const { held, moved, uuid } = decode("receipt", ReceiptSchema, text, actor.name);
  if (uuid !== actor.uuid || held <= 0 || movable(matchId, who, held) !== held) return [];
  return payment(matchId, { who, coins: held, held: 0, moved: moved + held });
}

async function refundAll(): Promise<void> {
  const refunds = new Map<string, Effect[]>();
  for (const who of isReferee() ? receiptHolders() : []) {
    const actor = findActor(who);
    if (!actor) continue;
    for (const [id, text] of Object.entries(readFlag(actor, "receipts") ?? {})) {
      if (game.journal.has(id)) continue;
      await attempt(() => refunds.set(id, [...(refunds.get(id) ?? []), ...refundOf(id, who, actor, text)]));
    }
  }
  for (const [id, effects] of refunds) {
    if (effects.length === 0) continue;
    await deliver({ ...newMatch(id, WAGERS, null, null), revision: REFUND_REVISION, outbox: planWrites(effects) });
    notify("info", t("SWV.wagers.deleted"));
  }
}

/** Gives back the stakes of matches whose journal entries are gone, by the receipts on the bettors' actors. */
export function refundDeletedMatches(): void {
  if (isReferee()) void attempt(() => enqueue(refundAll));
}
