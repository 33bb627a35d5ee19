import { t } from "../../../foundry/i18n";
import { mayActFor } from "../../../foundry/tokens";
import type { Match } from "../../../referee/match";
import { arrearsOf, balancesOf } from "../../../rules/wagers/balances";
import { marketOf, VERDICTS, winningsOf, type Bet, type Proposition } from "../../../rules/wagers/ledger";
import type { Button } from "../../../ui/draw";
import type { Prompt } from "../../../ui/gameView";
import type { Shortlist } from "../../../ui/shortlist";
import { bettorName, gainView, offerText, selectionText, wordingOf } from "../labels";
import { wagersOf } from "../referee/book";
import { money } from "../referee/purses";
import { sendWagers } from "../send";

type Notice = Prompt & { yours: boolean };

const mine = (who: string | null): boolean => who !== null && mayActFor(game.user, who);

/** Keeps buttons only for a GM, and none once the match is abandoned, as it then takes no more commands. */
const forGM = (match: Match, actions: Button[]): Button[] => (game.user.isGM && !match.abandoned ? actions : []);

function offerNotice(match: Match, offer: Bet): Notice {
  const { id } = offer;
  const yours = mine(offer.layer);
  const accept: Button = {
    label: t("SWV.wagers.offer.accept"),
    icon: "handshake",
    run: () => sendWagers(match, "accept", { id }),
  };
  const decline: Button = {
    label: t(yours ? "SWV.wagers.offer.decline" : "SWV.wagers.offer.withdraw"),
    run: () => sendWagers(match, "decline", { id }),
  };
  return { text: offerText(match, offer), yours, actions: yours ? [accept, decline] : [decline] };
}

function callNotice(match: Match, proposition: Proposition): Notice {
  const actions = VERDICTS.map((verdict): Button => {
    const pressed = proposition.verdict === verdict;
    const payload = { market: marketOf(proposition), verdict: pressed ? null : verdict };
    return { label: t(`SWV.wagers.verdict.${verdict}`), pressed, run: () => sendWagers(match, "call", payload) };
  });
  return { text: t("SWV.wagers.call", { text: proposition.text }), yours: false, actions };
}

function arrearsNotices(match: Match): Notice[] {
  return [...arrearsOf(wagersOf(match))].flatMap(([who, amount]) => {
    if (amount === 0 || !mine(who)) return [];
    const values = { name: bettorName(match, who), amount: money(amount) };
    const actions = forGM(match, [
      { label: t("SWV.wagers.arrears.collect"), run: () => sendWagers(match, "collect") },
      { label: t("SWV.wagers.arrears.writeOff"), run: () => sendWagers(match, "writeOff", { who }) },
    ]);
    return [
      { text: t(amount < 0 ? "SWV.wagers.arrears.owes" : "SWV.wagers.arrears.owed", values), yours: false, actions },
    ];
  });
}

/** What this user must deal with: side bets, arrears and, for a GM, the free-form bets that `toCall` accepts. */
export function noticesFor(match: Match, toCall: (proposition: Proposition) => boolean): Notice[] {
  const { bets, propositions } = wagersOf(match);
  const offers = bets.filter(({ status, backer, layer }) => status === "offered" && (mine(backer) || mine(layer)));
  const calls = game.user.isGM && !match.abandoned ? propositions.filter(toCall) : [];
  return [
    ...offers.map((offer) => offerNotice(match, offer)),
    ...arrearsNotices(match),
    ...calls.map((proposition) => callNotice(match, proposition)),
  ];
}

/** Who has won and lost so far, the biggest winner first. */
export function resultsOf(match: Match): object[] {
  const settled = wagersOf(match).bets.filter(({ status }) => status === "won" || status === "lost");
  return [...balancesOf(settled).bettors]
    .sort(([, first], [, second]) => second.net - first.net)
    .map(([who, { net }]) => ({ name: bettorName(match, who), ...gainView(net) }));
}

function betRow(match: Match, bet: Bet): object {
  const { id, status, layer } = bet;
  const gain = status === "won" ? winningsOf(bet) : status === "lost" ? -bet.stake : null;
  const label = t("SWV.wagers.ledger.refund");
  const [refund] = status === "open" ? forGM(match, [{ label, run: () => sendWagers(match, "refund", { id }) }]) : [];
  return {
    name: bettorName(match, bet.backer),
    against: layer && t("SWV.wagers.ledger.against", { name: bettorName(match, layer) }),
    bet: selectionText(match, bet),
    stake: money(bet.stake),
    odds: wordingOf(match).odds(bet.odds),
    result: gain === null ? { text: t(`SWV.wagers.status.${status}`), tone: "muted" } : gainView(gain),
    refund,
  };
}

export function ledgerView(match: Match, shortlist: Shortlist): object {
  const { bets } = wagersOf(match);
  const { pot, house } = balancesOf(bets);
  const { rows, tools } = shortlist.of(bets.toReversed());
  return {
    notices: noticesFor(match, () => true),
    rows: rows.map((bet) => betRow(match, bet)),
    tools,
    results: resultsOf(match),
    pot: pot > 0 && money(pot),
    house: gainView(house),
  };
}
