import { t } from "../../../foundry/i18n";
import type { Match } from "../../../referee/match";
import { marketOf } from "../../../rules/wagers/ledger";
import type { Price, PricedMarket } from "../../../rules/wagers/prices";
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
  note?: string | false;
}

/** A group of more picks than this takes the board's whole width. */
const NARROW_PICKS = 2;

/** The simulated markets, grouped by kind. */
function marketGroups(match: Match, markets: PricedMarket[], select: Select): Group[] {
  const wording = wordingOf(match);
  const { fixture } = bookOf(match);
  const pickView = (market: string, price: Price): object => ({
    name: wording.pick(market, price.pick),
    team: wording.teamOf(market, price.pick),
    odds: wording.price(price),
    share: price.chance.toFixed(3),
    chance: percent(price.chance),
    error: price.error > 0 && plusOrMinus(price.error),
    action: {
      ...select({ market, pick: price.pick }, `${wording.bet(market, price.pick)}, ${wording.price(price)}`),
      disabled: price.closed ? t(`SWV.wagers.whyClosed.${price.closed}`) : undefined,
    },
  });
  return [...Map.groupBy(markets, ({ kind }) => kind)].map(([kind, group]) => {
    // A market of scores has a long tail of picks that nobody can back.
    const hidesRare = fixture.kindOf(kind)?.style === "plain";
    const rows = group.map(({ id, prices }) => ({
      subject: wording.subject(id),
      picks: prices.filter(({ closed }) => !hidesRare || closed !== "rare").map((price) => pickView(id, price)),
    }));
    const listed = rows.flatMap(({ picks }) => picks).length;
    const hidden = group.flatMap(({ prices }) => prices).length - listed;
    return {
      title: wording.heading(kind),
      rows,
      // Such a market gains picks as the sample grows, and must not jump about.
      wide: listed > NARROW_PICKS || (hidesRare && fixture.runs > 0),
      note: hidden > 0 && t("SWV.wagers.board.hidden"),
    };
  });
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

export function groupsOf(match: Match, markets: PricedMarket[], select: Select): Group[] {
  const [priced, free] = [marketGroups(match, markets, select), freeGroup(match, select)];
  // What the GM has written for this very match should not be missed at the foot of a long board.
  return free.rows.length > 1 ? [free, ...priced] : [...priced, free];
}
