import { winningsOf, type Account, type Bet, type Ledger } from "./ledger";
import { isOwed, thingsIn } from "./things";

interface Balance {
  /** What the bettor has staked on open bets. */
  staked: number;
  /** What the bettor has won on settled bets, less what they have lost. */
  net: number;
}

interface Balances {
  bettors: Map<string, Balance>;
  /** All that is held for open bets. */
  pot: number;
  /** The pot without a bookmaker's cover. */
  stakes: number;
  house: number;
}

/** Each amount is taken from one party as it is given to another, so the bettors, the pot and the house sum to nothing. */
export function balancesOf(bets: readonly Bet[]): Balances {
  const bettors = new Map<string, Balance>();
  const house: Balance = { staked: 0, net: 0 };
  let pot = 0;
  let cover = 0;
  const of = (who: string | null): Balance => {
    if (who === null) return house;
    const balance = bettors.get(who) ?? { staked: 0, net: 0 };
    bettors.set(who, balance);
    return balance;
  };
  const stake = (who: string, amount: number): void => {
    of(who).staked += amount;
    pot += amount;
  };
  for (const bet of bets) {
    if (bet.status === "open") {
      stake(bet.backer, bet.stake);
      if (bet.layer !== null) stake(bet.layer, winningsOf(bet));
      if (bet.withBookmaker) cover += winningsOf(bet);
    } else if (bet.status === "won" || bet.status === "lost") {
      const gain = bet.status === "won" ? winningsOf(bet) : -bet.stake;
      of(bet.backer).net += gain;
      of(bet.layer).net -= gain;
    }
  }
  return { bettors, pot, stakes: pot - cover, house: house.net };
}

const realBalances = ({ bets }: Ledger): Map<string, Balance> => balancesOf(bets.filter(({ real }) => real)).bettors;

/** What should still go into each purse, or if negative come out of it. It is 0 unless a purse fell short or is gone. */
export function arrearsOf(ledger: Ledger): Map<string, number> {
  const balances = realBalances(ledger);
  return new Map(
    Object.entries(ledger.accounts).map(([who, { moved }]) => {
      const { net = 0, staked = 0 } = balances.get(who) ?? {};
      return [who, net - staked - moved];
    }),
  );
}

/** Whether a bet is still open, or anyone is owed coins or a thing. */
export const hasLooseEnds = (ledger: Ledger): boolean =>
  ledger.bets.some(({ status }) => status === "open") ||
  [...arrearsOf(ledger).values()].some(Boolean) ||
  thingsIn(ledger.bets).some(isOwed);

/** What a bettor has promised in this ledger out of coins that are still in their purse. */
export function pledgedBy(ledger: Ledger, who: string): number {
  const onCredit = balancesOf(ledger.bets.filter(({ real }) => !real)).bettors.get(who)?.staked ?? 0;
  return onCredit + Math.max(0, -(arrearsOf(ledger).get(who) ?? 0));
}

export interface Transfer extends Pick<Account, "moved" | "held"> {
  who: string;
  /** Coins that go into the purse. It is 0 where only `held` has changed. */
  coins: number;
}

/** Moves each purse towards what the bets say, by as much of that as `movable` allows. The rest waits for next time. */
export function planTransfers(ledger: Ledger, movable: (who: string, wanted: number) => number): Transfer[] {
  const balances = realBalances(ledger);
  const arrears = arrearsOf(ledger);
  return Object.entries(ledger.accounts).flatMap(([who, account]) => {
    const wanted = arrears.get(who) ?? 0;
    const coins = wanted === 0 ? 0 : movable(who, wanted);
    const held = Math.max(0, (balances.get(who)?.staked ?? 0) + wanted - coins);
    if (coins === 0 && held === account.held) return [];
    account.moved += coins;
    account.held = held;
    return [{ who, coins, moved: account.moved, held }];
  });
}
