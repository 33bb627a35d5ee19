import { explain } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { mayActFor } from "../../../foundry/tokens";
import { coinage } from "../../../hosts/writes";
import type { Match } from "../../../referee/match";
import { findProposition } from "../../../rules/wagers/ledger";
import type { Odds } from "../../../rules/wagers/odds";
import { findPrice, type PricedMarket } from "../../../rules/wagers/prices";
import { parseStake } from "../../../rules/wagers/stakes";
import { parseSideBet, type Stakes } from "../../../rules/wagers/things";
import type { Button, Inputs } from "../../../ui/draw";
import type { FormField } from "../../../ui/fields";
import { selectionText, stakeText, wordingOf } from "../labels";
import { bettorsAt, type Bettor } from "../referee/bettors";
import { wagersOf } from "../referee/book";
import { bookmakerOf } from "../referee/bookmaker";
import { meansOf, money } from "../referee/purses";
import { sendWagers } from "../send";

/** A pick on the board, or a side bet on whatever the bettor writes. */
export type Selection = { market: string; pick: string } | "anything";

export interface Slip {
  selection: Selection | null;
  /** What the user last typed. */
  inputs: Inputs;
  /** Null until the prices are firm. */
  markets: PricedMarket[] | null;
  onPlaced(text: string): void;
}

const HOUSE = "";

const field = (name: string, value: FormField["value"], more: Partial<FormField> = {}): FormField => ({
  name,
  label: t(`SWV.wagers.field.${name}`),
  value,
  ...more,
});

const optionOf = ({ token, name }: Bettor): { value: string; label: string } => ({ value: token, label: name });

function houseOdds(match: Match, { selection, markets }: Slip): Odds | null {
  if (!selection || selection === "anything") return null;
  const written = findProposition(wagersOf(match), selection.market);
  return written?.odds ?? findPrice(markets ?? [], selection.market, selection.pick)?.odds ?? null;
}

/** What the stake would win, or what is wrong with it. */
function preview(read: () => Stakes | null): { text: string; fault?: true } | null {
  try {
    const stakes = read();
    const values = stakes && { stake: stakeText(stakes, "backer"), amount: stakeText(stakes, "layer") };
    return values && { text: t("SWV.wagers.slip.wins", values) };
  } catch (error) {
    return { text: explain(error), fault: true };
  }
}

export function slipView(match: Match, slip: Slip): object {
  const { selection, inputs } = slip;
  const everyone = bettorsAt(match);
  const own = everyone.filter(({ who }) => mayActFor(game.user, who));
  const bookmaker = bookmakerOf(match.game);
  const bettor =
    own.find(({ token }) => token === inputs.bettor) ?? own.find(({ who }) => who !== bookmaker.who) ?? own[0];
  if (!bettor) return { hint: t("SWV.wagers.slip.noCharacter") };
  if (!selection) return { hint: t("SWV.wagers.slip.choose") };

  const isFree = selection === "anything";
  const rivals = [
    ...(isFree ? [] : [{ value: HOUSE, label: bookmaker.name }]),
    ...everyone.filter(({ who }) => who !== bettor.who).map(optionOf),
  ];
  const against = (rivals.find(({ value }) => value === inputs.against) ?? rivals[0])?.value ?? "";
  const isSide = isFree || against !== HOUSE;
  const odds = houseOdds(match, slip);
  const { stake = "", text = "", odds: typedOdds = t("SWV.wagers.evens") } = inputs;
  const cover = isSide && inputs.things ? (inputs.cover ?? "") : undefined;
  const stakes = (): Stakes | null => {
    if (stake.trim() === "" || cover?.trim() === "") return null;
    if (isSide) return parseSideBet({ stake, odds: typedOdds, cover }, coinage());
    return odds && { stake: parseStake(stake, coinage()), odds };
  };
  const coin = coinage().find(({ rare }) => !rare)?.id ?? "";
  const example = (key: string): Partial<FormField> => ({ placeholder: t(`SWV.wagers.slip.${key}`, { coin }) });
  const title = isFree ? t("SWV.wagers.slip.sideBet") : selectionText(match, selection);
  const means = meansOf(bettor.who);

  const place: Button = {
    label: t(isSide ? "SWV.wagers.slip.offer" : "SWV.wagers.slip.place"),
    icon: isSide ? "handshake" : "coins",
    primary: true,
    disabled:
      isFree || odds ? undefined : t(slip.markets ? "SWV.refusal.wagerMarketClosed" : "SWV.refusal.wagerNoPrices"),
    async run(typed) {
      const backing = { bettor: typed.bettor ?? "", stake: typed.stake ?? "" };
      const terms = {
        on: isFree ? (typed.text ?? "") : selection,
        odds: typed.odds ?? "",
        cover: typed.cover,
        against: typed.against ?? "",
      };
      if (isSide) await sendWagers(match, "offer", { ...backing, ...terms });
      else if (selection && odds) await sendWagers(match, "bet", { ...backing, on: selection, odds });
      slip.onPlaced(
        t(isSide ? "SWV.wagers.slip.offered" : "SWV.wagers.slip.placed", {
          name: bettor.name,
          bet: isFree ? (typed.text ?? "") : title,
        }),
      );
    },
  };
  return {
    title,
    odds: !isSide && odds && wordingOf(match).odds(odds),
    text: isFree && field("text", text),
    fields: [
      field("bettor", bettor.token, { options: own.map(optionOf) }),
      field("against", against, { options: rivals }),
      field("stake", stake, example(cover === undefined ? "example" : "exampleThing")),
      ...(isSide
        ? [cover === undefined ? field("odds", typedOdds) : field("cover", cover, example("exampleCover"))]
        : []),
    ],
    things: isSide && field("things", cover !== undefined),
    means: means !== null && t("SWV.wagers.slip.means", { amount: money(means) }),
    preview: preview(stakes),
    place,
  };
}
