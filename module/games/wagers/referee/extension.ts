import * as v from "valibot";
import { mayActFor } from "../../../foundry/tokens";
import { coinage } from "../../../hosts/writes";
import { matchStore } from "../../../referee";
import { command, requireOwner, type Command, type CommandOptions } from "../../../referee/command";
import type { MatchExtension, MatchSnapshot } from "../../../referee/game";
import { Refusal, required } from "../../../rules/refusal";
import { arrearsOf, hasLooseEnds } from "../../../rules/wagers/balances";
import {
  dropOffers,
  findBet,
  findOffer,
  findProposition,
  marketOf,
  openAccount,
  PARTIES,
  propose,
  placeBet,
  tellBettors,
  VERDICTS,
  winningsOf,
} from "../../../rules/wagers/ledger";
import { OddsSchema, parseOdds, sameOdds, type Odds } from "../../../rules/wagers/odds";
import { findPrice, priceMarkets } from "../../../rules/wagers/prices";
import { stepsBegun, updateBets, type Prolonging } from "../../../rules/wagers/settlement";
import { parseStake } from "../../../rules/wagers/stakes";
import { isOwed, parseSideBet, thingsIn, type Stakes } from "../../../rules/wagers/things";
import { BETTING_GAMES, houseMargin, realCoins } from "../settings";
import { bettorAt } from "./bettors";
import { Book, noWagers, prolongingsOf, WAGERS, wagersOf, WagersSchema, type Wagers } from "./book";
import { placeHouseBet } from "./bookmaker";
import { doubleBets } from "./doubling";
import { unposted } from "./notices";
import { dropStalePricing, startPricing, stopPricing } from "./pricing";
import { moveCoins, requireMeans } from "./purses";

type WagersState = { own: Wagers; match: MatchSnapshot };

const wagerCommand = <Payload, Checked>(
  schema: v.GenericSchema<Payload, Checked>,
  options: CommandOptions,
  run: (payload: Checked, wagers: WagersState, sender: User) => void,
): Command<WagersState, never, Payload> =>
  command(schema, options, (payload, wagers: WagersState, { sender }) => void run(payload, wagers, sender));

function openBook(match: MatchSnapshot): Book {
  const book = new Book(match);
  if (!book.isOpen) throw new Refusal("wagerBettingClosed");
  return book;
}

/** The house's odds, from the referee's own figures. */
function oddsOn({ market, pick }: { market: string; pick: string }, own: Wagers, book: Book): Odds {
  const proposition = findProposition(own, market);
  if (proposition)
    return required(pick === "true" && !proposition.verdict ? proposition.odds : null, "wagerMarketClosed");
  const forecast = required(book.firmForecast(own), "wagerNoPrices");
  return required(
    findPrice(priceMarkets(book.fixture, forecast, houseMargin()), market, pick)?.odds,
    "wagerMarketClosed",
  );
}

/** These commands read the sheets first. Otherwise a character could be priced at 1 HP, and healed before the bet. */
const PRICED = { readsSheets: true };

const Selection = v.object({ market: v.string(), pick: v.string() });
const Slip = { bettor: v.string(), stake: v.union([v.string(), v.pipe(v.number(), v.transform(String))]) };

/** Opens the bettor's account, and returns their side of the bet. */
function readBacking(bettor: string, readStakes: () => Stakes, { own, match }: WagersState, sender: User): Backing {
  const { who, name, token } = bettorAt(bettor);
  requireOwner(sender, who);
  const stakes = readStakes();
  const real = realCoins.get();
  requireMeans(who, name, stakes.stake, real);
  openAccount(own, who, name, token);
  return { ...stakes, backer: who, real, steps: match.steps };
}
type Backing = Stakes & { backer: string; real: boolean; steps: number };

/** `odds` are those that the bettor saw. The bet is refused if they are not the house's. */
const bet = wagerCommand(v.object({ ...Slip, on: Selection, odds: OddsSchema }), PRICED, (slip, wagers, sender) => {
  const book = openBook(wagers.match);
  const readStakes = (): Stakes => ({ stake: parseStake(slip.stake, coinage()), odds: slip.odds });
  const backing = readBacking(slip.bettor, readStakes, wagers, sender);
  const odds = oddsOn(slip.on, wagers.own, book);
  if (!sameOdds(odds, slip.odds)) throw new Refusal("wagerPriceChanged", { win: odds[0], per: odds[1] });
  placeHouseBet(wagers.own, { ...backing, ...slip.on, odds }, wagers.match.game);
});

/**
 * A side bet, on an open market or on whatever the bettor writes. They name the `odds`, or else the other party's stake
 * as `cover`, in which case either stake may be a thing.
 */
const offer = wagerCommand(
  v.object({
    ...Slip,
    on: v.union([Selection, v.string()]),
    odds: v.optional(v.string(), ""),
    cover: v.optional(v.string()),
    against: v.string(),
  }),
  PRICED,
  ({ on, ...slip }, wagers, sender) => {
    const { own } = wagers;
    const book = openBook(wagers.match);
    const backing = readBacking(slip.bettor, () => parseSideBet(slip, coinage()), wagers, sender);
    if (typeof on !== "string") oddsOn(on, own, book);
    const selection = typeof on === "string" ? { market: marketOf(propose(own, on, null)), pick: "true" } : on;
    const { who, name, token } = bettorAt(slip.against);
    openAccount(own, who, name, token);
    placeBet(own, { ...backing, ...selection, layer: who });
  },
);

const Id = v.object({ id: v.number() });

const accept = wagerCommand(Id, PRICED, ({ id }, { own, match }, sender) => {
  const side = findOffer(own, id);
  requireOwner(sender, side.layer);
  openBook(match);
  if (findProposition(own, side.market)?.verdict) throw new Refusal("wagerMarketClosed");
  const cover = (who: string, stake: number): void =>
    requireMeans(who, own.accounts[who]?.name ?? "", stake, side.real);
  cover(side.layer, winningsOf(side));
  cover(side.backer, side.stake);
  side.status = "open";
});

const decline = wagerCommand(Id, {}, ({ id }, { own }, sender) => {
  const side = findOffer(own, id);
  const isLayer = mayActFor(sender, side.layer);
  if (!isLayer) requireOwner(sender, side.backer);
  const party = isLayer ? side.layer : side.backer;
  dropOffers(own, isLayer ? "declined" : "withdrawn", (other) => other === side, sender.isGM ? undefined : party);
});

const GM = { gmOnly: true };

const refund = wagerCommand(Id, GM, ({ id }, { own }) => {
  const placed = findBet(own, id);
  if (placed.status !== "open") throw new Refusal("wagerGone");
  placed.status = "refunded";
  tellBettors(own, "refunded", [placed]);
});

const write = wagerCommand(v.object({ text: v.string(), odds: v.string() }), GM, ({ text, odds }, { own, match }) => {
  if (match.status !== "playing") throw new Refusal("matchOver");
  propose(own, text, parseOdds(odds));
});

const call = wagerCommand(
  v.object({ market: v.string(), verdict: v.nullable(v.picklist(VERDICTS)) }),
  GM,
  ({ market, verdict }, { own, match }) => {
    Object.assign(required(findProposition(own, market), "wagerGone"), { verdict, calledAt: stepsBegun(match) });
  },
);

/** Double or nothing on the bets of an earlier `match`. */
const double = wagerCommand(v.object({ match: v.string() }), GM, (earlier, { own, match }) => {
  openBook(match);
  doubleBets(own, wagersOf(matchStore.get(earlier.match)), match.steps);
});

/** Every save of the match tries to collect arrears, so this command only has to cause a save. */
const collect = wagerCommand(v.unknown(), GM, () => undefined);

const writeOff = wagerCommand(v.object({ who: v.string() }), GM, ({ who }, { own }) => {
  const arrears = required(arrearsOf(own).get(who), "wagerGone");
  required(own.accounts[who], "wagerGone").moved += arrears;
});

/** Records where a staked thing now is. A mark can always be taken back, but only what is owed can be handed over. */
const handOver = wagerCommand(
  v.object({ id: v.number(), party: v.picklist(PARTIES), handedOver: v.boolean() }),
  GM,
  ({ id, party, handedOver }, { own }) => {
    const placed = findBet(own, id);
    const thing = required(placed.things?.[party], "wagerNotOwed");
    const isDue = thingsIn([placed]).some((staked) => staked.party === party && isOwed(staked));
    if (thing.handedOver === handedOver || (handedOver && !isDue)) throw new Refusal("wagerNotOwed");
    thing.handedOver = handedOver;
  },
);

/** Several windows may ask at once, or just as play moves on, so a needless request is ignored and not refused. */
function priceIfNeeded({ own, match }: WagersState): void {
  const book = new Book(match);
  if (book.isOpen && !book.firmForecast(own)) startPricing(book);
}

const price = wagerCommand(v.unknown(), PRICED, (_, wagers) => priceIfNeeded(wagers));

const priceAgain = wagerCommand(v.unknown(), GM, (_, { own, match }) => {
  own.quote = null;
  startPricing(openBook(match));
});

/** Stops the simulation and fixes the prices at what it has found. A finished one sends this with its key. */
const post = wagerCommand(v.nullish(v.number()), { ...GM, ...PRICED }, (key, wagers) => {
  const isStale = typeof key === "number" && key !== new Book(wagers.match).key;
  const found = isStale ? undefined : stopPricing(wagers.match.id);
  if (found) wagers.own.quote = found;
  // The last result may have been lost to a failed write.
  else priceIfNeeded(wagers);
});

export const wagersExtension = {
  id: WAGERS,
  games: BETTING_GAMES,
  schema: WagersSchema,
  initial: noWagers,
  commands: {
    bet,
    offer,
    accept,
    decline,
    refund,
    write,
    call,
    double,
    collect,
    writeOff,
    handOver,
    price,
    priceAgain,
    post,
  },
  onSheetsSynced: (own) => dropOffers(own, "lapsed", () => true),
  isSettled: (own) => !hasLooseEnds(own),
  actorFlag: "receipts",
  beforeSave(own, match) {
    // The book is made only on demand, since most saves do not need it.
    let made: Book | undefined;
    const book = (): Book => (made ??= new Book(match));
    dropStalePricing(match.id, book);
    own.notices = unposted(match.id, own);
    let prolongings: Prolonging[] | undefined;
    updateBets(own, {
      ...match,
      resultOf: (market) => book().fixture.resultOf(market),
      prolongedAfter: (steps) => (prolongings ??= prolongingsOf(match)).find(({ step }) => step > steps),
    });
    return moveCoins(match.id, own);
  },
} satisfies MatchExtension<Wagers>;
