import { t } from "../../../foundry/i18n";
import { isLive, type Match } from "../../../referee/match";
import { balancesOf } from "../../../rules/wagers/balances";
import { marketOf, type Proposition } from "../../../rules/wagers/ledger";
import { isOwed, thingsIn } from "../../../rules/wagers/things";
import type { Button } from "../../../ui/draw";
import type { ControlsBlock } from "../../../ui/gameDefinition";
import type { Consequence } from "../../../ui/story";
import { showBettingWindow } from "../apps/bettingWindow";
import { noticesFor, takingsOf, type Takings } from "../apps/ledger";
import { bookOf, wagersOf } from "../referee/book";
import { money } from "../referee/purses";
import { BETTING_GAMES } from "../settings";

/** A card shows only this many that wait for an answer. The betting window shows them all. */
const MOST_NOTICES = 3;
const MOST_RESULTS = 12;

function summaryOf(match: Match): string {
  const { bets } = wagersOf(match);
  const count = bets.filter(({ status }) => status === "refunded").length;
  if (match.abandoned && count === bets.length) return t("SWV.wagers.slot.refunded");
  const refunds = count > 0 && t("SWV.wagers.slot.refunds", { count });
  const pots = [true, false].flatMap((real) => {
    const { stakes } = balancesOf(bets.filter((bet) => bet.real === real));
    return stakes > 0 ? t(real ? "SWV.wagers.slot.riding" : "SWV.wagers.slot.written", { pot: money(stakes) }) : [];
  });
  const things = thingsIn(bets);
  const counts = { pledged: things.filter(({ bet }) => bet.status === "open"), owed: things.filter(isOwed) };
  const unsettled = [
    ...pots,
    ...Object.entries(counts).flatMap(([key, { length }]) =>
      length > 0 ? t(`SWV.wagers.slot.${key}`, { count: length }) : [],
    ),
  ];
  const settled = unsettled.length === 0 && !isLive(match) && t("SWV.wagers.slot.settled");
  return [...unsettled, settled, refunds].filter(Boolean).join(" · ");
}

/** The line is cut off where the card ends, so this user's own takings come first. */
function outcomeOf([takings]: Takings[], summary: string): Consequence {
  const rows = takings?.rows.toSorted((first, second) => Number(second.isMine) - Number(first.isMine)) ?? [];
  const parts = [...rows.map(({ name, text }) => `${name} ${text}`), takings ? takings.heading : summary];
  return { name: t("SWV.wagers.title"), text: parts.filter(Boolean).join(" · "), icon: "coins" };
}

/** The wagers' part of a match's latest card and of its window. */
export function wagersControls(match: Match): ControlsBlock | null {
  if (!BETTING_GAMES.includes(match.game)) return null;
  const { bets } = wagersOf(match);
  const isOpen = !match.question && bookOf(match).isOpen;
  if (!isOpen && bets.length === 0) return null;

  const decidesPayout = (proposition: Proposition): boolean =>
    !isLive(match) && bets.some(({ market, status }) => status !== "refunded" && market === marketOf(proposition));
  // A call that has been made stays in its place, so that the GM can put a slip right without undoing play.
  const notices = noticesFor(match, decidesPayout);
  const leftOut = notices.filter(({ isCalled }) => !isCalled).slice(MOST_NOTICES);
  const show: Button = {
    label: t(isOpen ? "SWV.wagers.slot.bet" : "SWV.wagers.slot.ledger"),
    icon: "coins",
    run: () => showBettingWindow(match.id),
  };
  const data = {
    title: t(isOpen ? "SWV.wagers.open" : "SWV.wagers.title"),
    summary: summaryOf(match),
    show,
    notices: notices.filter((notice) => !leftOut.includes(notice)),
    takings: takingsOf(match, { most: MOST_RESULTS }),
  };
  const isDone = !isLive(match) && notices.every(({ isCalled }) => isCalled);
  const outcome = isDone ? outcomeOf(data.takings, data.summary) : undefined;
  return { template: "wagers/slot", data, invites: isOpen, outcome };
}
