import { explain } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { mayActFor } from "../../../foundry/tokens";
import { coinage } from "../../../hosts/writes";
import type { Match } from "../../../referee/match";
import { findProposition } from "../../../rules/wagers/ledger";
import { parseOdds, winningsAt, type Odds } from "../../../rules/wagers/odds";
import { findPrice, type PricedMarket } from "../../../rules/wagers/prices";
import { parseStake } from "../../../rules/wagers/stakes";
import type { Button, Inputs } from "../../../ui/draw";
import type { FormField } from "../../../ui/fields";
import { selectionText, wordingOf } from "../labels";
import { bettorsAt, type Bettor } from "../referee/bettors";
import { wagersOf } from "../referee/book";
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

const field = (name: string, value: string, more: Partial<FormField> = {}): FormField => ({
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
function preview(stake: string, odds: () => Odds | null): { text: string; fault?: true } | null {
  try {
    const amount = stake.trim() === "" ? null : parseStake(stake, coinage());
    const at = odds();
    return amount && at
      ? { text: t("SWV.wagers.slip.wins", { stake: money(amount), amount: money(winningsAt(at, amount)) }) }
      : null;
  } catch (error) {
    return { text: explain(error), fault: true };
  }
}

export function slipView(match: Match, slip: Slip): object {
  const { selection, inputs } = slip;
  const everyone = bettorsAt(match);
  const own = everyone.filter(({ who }) => mayActFor(game.user, who));
  const bettor = own.find(({ token }) => token === inputs.bettor) ?? own[0];
  if (!bettor) return { hint: t("SWV.wagers.slip.noCharacter") };
  if (!selection) return { hint: t("SWV.wagers.slip.choose") };

  const isFree = selection === "anything";
  const rivals = [
    ...(isFree ? [] : [{ value: HOUSE, label: t("SWV.wagers.slip.house") }]),
    ...everyone.filter(({ who }) => who !== bettor.who).map(optionOf),
  ];
  const against = (rivals.find(({ value }) => value === inputs.against) ?? rivals[0])?.value ?? "";
  const isSide = isFree || against !== HOUSE;
  const odds = houseOdds(match, slip);
  const { stake = "", text = "", odds: typedOdds = t("SWV.wagers.evens") } = inputs;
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
      field("stake", stake, {
        placeholder: t("SWV.wagers.slip.example", { coin: coinage().find(({ rare }) => !rare)?.id ?? "" }),
      }),
      ...(isSide ? [field("odds", typedOdds)] : []),
    ],
    means: means !== null && t("SWV.wagers.slip.means", { amount: money(means) }),
    preview: preview(stake, () => (isSide ? parseOdds(typedOdds) : odds)),
    place,
  };
}
