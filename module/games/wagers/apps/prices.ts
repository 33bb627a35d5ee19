import { t } from "../../../foundry/i18n";
import { canSee, findActor, mayActFor } from "../../../foundry/tokens";
import type { Match } from "../../../referee/match";
import { specialsOf } from "../../../rules/wagers/featured";
import { marketOf } from "../../../rules/wagers/ledger";
import type { Competitor } from "../../../rules/wagers/market";
import { findPrice, type Price, type PricedMarket } from "../../../rules/wagers/prices";
import { percent, plusOrMinus } from "../../../rules/wagers/wording";
import type { Button } from "../../../ui/draw";
import { wordingOf } from "../labels";
import { bookOf, wagersOf } from "../referee/book";
import type { Selection } from "./slip";

/** Makes the button that puts a selection on the slip. */
export type Select = (selection: Selection, label: string) => Button;

interface Group {
  title: string;
  rows: { subject?: string; picks: object[] }[];
  wide: boolean;
  isHeadline?: boolean;
  note?: string | false;
}

/** A group of more picks than this takes the board's whole width. */
const NARROW_PICKS = 2;

/** Only a GM is shown a closed market. */
const isShown = ({ closed }: Price): boolean => !closed || game.user.isGM;

function pickView(match: Match, market: string, price: Price, select: Select): object {
  const wording = wordingOf(match);
  const team = wording.teamOf(market, price.pick);
  return {
    name: wording.pick(market, price.pick),
    team,
    hasTeam: team !== undefined,
    odds: wording.price(price),
    ...(game.user.isGM && {
      share: price.chance.toFixed(3),
      chance: percent(price.chance),
      error: price.error > 0 && plusOrMinus(price.error),
    }),
    action: {
      ...select({ market, pick: price.pick }, `${wording.bet(market, price.pick)}, ${wording.price(price)}`),
      disabled: price.closed ? t(`SWV.wagers.whyClosed.${price.closed}`) : undefined,
    },
  };
}

/** The simulated markets, grouped by kind. */
function marketGroups(match: Match, markets: PricedMarket[], select: Select): Group[] {
  const wording = wordingOf(match);
  const { fixture } = bookOf(match);
  return [...Map.groupBy(markets, ({ kind }) => kind)].flatMap(([kind, group]) => {
    // A market of scores has a long tail of picks that nobody can back.
    const hidesRare = fixture.kindOf(kind)?.style === "plain";
    const isListed = (price: Price): boolean => isShown(price) && !(hidesRare && price.closed === "rare");
    const rows = group
      .map(({ id, prices }) => ({
        subject: wording.subject(id),
        picks: prices.filter(isListed).map((price) => pickView(match, id, price, select)),
      }))
      .filter(({ picks }) => picks.length > 0);
    if (rows.length === 0) return [];
    const listed = rows.flatMap(({ picks }) => picks).length;
    return {
      title: wording.heading(kind),
      rows,
      // Such a market gains picks as the sample grows, and must not jump about.
      wide: listed > NARROW_PICKS || (hidesRare && fixture.runs > 0),
      note: game.user.isGM && group.flatMap(({ prices }) => prices).length > listed && t("SWV.wagers.board.hidden"),
    };
  });
}

/** A player is offered a bet on their own character, and the GM one on the party. */
function interestIn({ id }: Competitor): number {
  if (!canSee(id)) return -1;
  return Number(findActor(id)?.hasPlayerOwner ?? false) + Number(mayActFor(game.user, id));
}

function specialsGroup(match: Match, markets: PricedMarket[], select: Select): Group[] {
  const wording = wordingOf(match);
  const rows = specialsOf(bookOf(match).fixture, markets, interestIn).flatMap(({ market, pick }) => {
    const price = findPrice(markets, market, pick);
    return price ? { picks: [{ ...pickView(match, market, price, select), name: wording.claim(market, pick) }] } : [];
  });
  return rows.length > 0 ? [{ title: t("SWV.wagers.board.specials"), rows, wide: true }] : [];
}

/** The GM's free-form bets that are still open, and the side bet on anything at all. */
function freeGroup(match: Match, select: Select): Group {
  const wording = wordingOf(match);
  const written = wagersOf(match).propositions.flatMap((proposition) => {
    const { text, odds, verdict } = proposition;
    if (!odds || verdict) return [];
    const action = select({ market: marketOf(proposition), pick: "true" }, `${text}, ${wording.odds(odds)}`);
    return [{ picks: [{ name: text, odds: wording.odds(odds), action }] }];
  });
  const name = t("SWV.wagers.board.anything");
  const anything = { picks: [{ name, action: select("anything", name) }] };
  return { title: t("SWV.wagers.board.free"), wide: true, rows: [...written, anything] };
}

/** The few offers that the board opens with. The specials wait for firm prices, or they would change under the pointer. */
export function openingGroups(match: Match, markets: PricedMarket[], isFirm: boolean, select: Select): Group[] {
  const winner = marketGroups(
    match,
    markets.filter(({ kind }) => kind === "winner"),
    select,
  );
  return [
    ...winner.map((group) => ({ ...group, wide: true, isHeadline: true })),
    ...(isFirm ? specialsGroup(match, markets, select) : []),
    freeGroup(match, select),
  ];
}

export function allGroups(match: Match, markets: PricedMarket[], select: Select): Group[] {
  const [priced, free] = [marketGroups(match, markets, select), freeGroup(match, select)];
  // What the GM has written for this very match should not be missed at the foot of a long board.
  return free.rows.length > 1 ? [free, ...priced] : [...priced, free];
}
