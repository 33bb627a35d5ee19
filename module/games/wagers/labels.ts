import { t } from "../../foundry/i18n";
import { canSee } from "../../foundry/tokens";
import type { Match } from "../../referee/match";
import { findProposition, winningsOf, type Bet, type Party } from "../../rules/wagers/ledger";
import type { Stakes } from "../../rules/wagers/things";
import { Wording } from "../../rules/wagers/wording";
import { bookOf, wagersOf } from "./referee/book";
import { money } from "./referee/purses";

const ifSeen = (uuid: string, name: string): string => (canSee(uuid) ? name : t("SWV.unseen"));

export const wordingOf = (match: Match): Wording =>
  new Wording(bookOf(match).fixture, t, ({ id, name }) => ifSeen(id, name));

export function bettorName(match: Match, who: string): string {
  const account = wagersOf(match).accounts[who];
  return account ? ifSeen(account.token, account.name) : "";
}

export function selectionText(match: Match, { market, pick }: Pick<Bet, "market" | "pick">): string {
  return findProposition(wagersOf(match), market)?.text ?? wordingOf(match).bet(market, pick);
}

/** What one party to a bet stands to lose. */
export function stakeText(stakes: Stakes, party: Party): string {
  const thing = stakes.things?.[party];
  if (thing) return t("SWV.wagers.thing.quoted", { thing: thing.text });
  return money(party === "backer" ? stakes.stake : winningsOf(stakes));
}

export const offerText = (match: Match, offer: Bet): string =>
  t(offer.real || offer.stake + winningsOf(offer) === 0 ? "SWV.wagers.offer.text" : "SWV.wagers.offer.written", {
    backer: bettorName(match, offer.backer),
    layer: bettorName(match, offer.layer ?? ""),
    stake: stakeText(offer, "backer"),
    cover: stakeText(offer, "layer"),
    bet: selectionText(match, offer),
  });

/** An amount won or lost, with the tone to draw it in. */
export function gainView(amount: number): { text: string; tone: string } {
  if (amount === 0) return { text: t("SWV.wagers.even"), tone: "muted" };
  return amount > 0 ? { text: `+${money(amount)}`, tone: "gain" } : { text: `−${money(amount)}`, tone: "loss" };
}
