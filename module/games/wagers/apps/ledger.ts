import { t } from "../../../foundry/i18n";
import { mayActFor } from "../../../foundry/tokens";
import type { Match } from "../../../referee/match";
import { arrearsOf, balancesOf } from "../../../rules/wagers/balances";
import { marketOf, VERDICTS, winningsOf, type Bet, type Proposition } from "../../../rules/wagers/ledger";
import { isOwed, thingsIn, type StakedThing } from "../../../rules/wagers/things";
import type { Button } from "../../../ui/draw";
import type { Prompt } from "../../../ui/gameView";
import type { Shortlist } from "../../../ui/shortlist";
import { bettorName, gainView, offerText, selectionText, stakeText, wordingOf } from "../labels";
import { wagersOf } from "../referee/book";
import { money } from "../referee/purses";
import { sendWagers } from "../send";

type Notice = Prompt & { yours: boolean; isCalled?: boolean };

const mine = (who: string | null): boolean => who !== null && mayActFor(game.user, who);

const forGM = (actions: Button[]): Button[] => (game.user.isGM ? actions : []);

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
  const isCalled = proposition.verdict !== null;
  const text = t(isCalled ? "SWV.wagers.called" : "SWV.wagers.call", { text: proposition.text });
  return { text, yours: false, isCalled, actions };
}

function arrearsNotices(match: Match): Notice[] {
  return [...arrearsOf(wagersOf(match))].flatMap(([who, amount]) => {
    if (amount === 0 || !mine(who)) return [];
    const values = { name: bettorName(match, who), amount: money(amount) };
    const actions = forGM([
      { label: t("SWV.wagers.arrears.collect"), run: () => sendWagers(match, "collect") },
      { label: t("SWV.wagers.arrears.writeOff"), run: () => sendWagers(match, "writeOff", { who }) },
    ]);
    return [
      { text: t(amount < 0 ? "SWV.wagers.arrears.owes" : "SWV.wagers.arrears.owed", values), yours: false, actions },
    ];
  });
}

function handOver(match: Match, { bet, party, handedOver }: StakedThing, label: string): Button[] {
  const run = (): Promise<string> => sendWagers(match, "handOver", { id: bet.id, party, handedOver: !handedOver });
  return forGM([{ label: t(`SWV.wagers.thing.${label}`), run }]);
}

function thingNotice(match: Match, thing: StakedThing): Notice {
  const values = { owner: bettorName(match, thing.owner), rival: bettorName(match, thing.rival), thing: thing.text };
  const text = t(thing.handedOver ? "SWV.wagers.thing.owesBack" : "SWV.wagers.thing.owes", values);
  return { text, yours: false, actions: handOver(match, thing, thing.handedOver ? "givenBack" : "handOver") };
}

/** What this user must deal with: side bets, debts and, for a GM, the free-form bets that `toCall` accepts. */
export function noticesFor(match: Match, toCall: (proposition: Proposition) => boolean): Notice[] {
  const { bets, propositions } = wagersOf(match);
  const offers = bets.filter(({ status, backer, layer }) => status === "offered" && (mine(backer) || mine(layer)));
  const calls = game.user.isGM && !match.abandoned ? propositions.filter(toCall) : [];
  return [
    ...offers.map((offer) => offerNotice(match, offer)),
    ...arrearsNotices(match),
    ...thingsIn(bets)
      .filter(isOwed)
      .map((thing) => thingNotice(match, thing)),
    ...calls.map((proposition) => callNotice(match, proposition)),
  ];
}

/** The coins that the backer has won or lost. */
const gainOf = (bet: Bet): number => (bet.status === "won" ? winningsOf(bet) : bet.status === "lost" ? -bet.stake : 0);

interface TakingsRow {
  name: string;
  text: string;
  isMine?: boolean;
}

export interface Takings {
  /** Set if the bets were only written down. */
  heading: string | false;
  rows: TakingsRow[];
}

/** Who has won and lost so far, the biggest winner first. Bets in real coins are never added to those written down. */
export function takingsOf(match: Match, { most = Infinity, withHouse = false }): Takings[] {
  return [true, false].flatMap((real) => {
    const bets = wagersOf(match).bets.filter((bet) => bet.real === real);
    const settled = balancesOf(bets.filter(gainOf));
    const rows: TakingsRow[] = [...settled.bettors]
      .sort(([, first], [, second]) => second.net - first.net)
      .slice(0, most)
      .map(([who, { net }]) => ({ name: bettorName(match, who), isMine: mine(who), ...gainView(net) }));
    if (withHouse && bets.length > 0) {
      const { stakes } = balancesOf(bets);
      if (bets.some(({ layer }) => layer === null))
        rows.push({ name: t("SWV.wagers.slip.house"), ...gainView(settled.house) });
      if (stakes > 0) rows.push({ name: t("SWV.wagers.ledger.pot"), text: money(stakes) });
    }
    return rows.length > 0 ? { heading: !real && t("SWV.wagers.ledger.writtenTotals"), rows } : [];
  });
}

function betRow(match: Match, bet: Bet): object {
  const { id, status, layer } = bet;
  const gain = gainOf(bet);
  const handed = thingsIn([bet]).find(({ isForfeit, handedOver }) => isForfeit && handedOver);
  const label = t("SWV.wagers.ledger.refund");
  const [refund] = status === "open" ? forGM([{ label, run: () => sendWagers(match, "refund", { id }) }]) : [];
  return {
    name: bettorName(match, bet.backer),
    against: layer && t("SWV.wagers.ledger.against", { name: bettorName(match, layer) }),
    bet: selectionText(match, bet),
    stake: stakeText(bet, "backer"),
    written: !bet.real && bet.stake > 0,
    odds:
      bet.cover === undefined
        ? wordingOf(match).odds(bet.odds)
        : t("SWV.wagers.ledger.toWin", { cover: stakeText(bet, "layer") }),
    hasThings: Boolean(bet.things),
    handedOver: Boolean(handed),
    result: gain === 0 ? { text: t(`SWV.wagers.status.${status}`), tone: "muted" } : gainView(gain),
    takeBack: handed ? handOver(match, handed, "notHandedOver")[0] : refund,
  };
}

export function ledgerView(match: Match, shortlist: Shortlist): object {
  const { bets } = wagersOf(match);
  const { rows, tools } = shortlist.of(bets.toReversed());
  return {
    notices: noticesFor(match, () => true),
    rows: rows.map((bet) => betRow(match, bet)),
    tools,
    takings: takingsOf(match, { withHouse: true }),
  };
}
