import { Refusal, required } from "../../../rules/refusal";
import { doubledBets } from "../../../rules/wagers/doubling";
import { openAccount, placeBet, type Ledger } from "../../../rules/wagers/ledger";
import { requireMeans } from "./purses";

/** Refuses if anyone cannot cover all that double or nothing would stake for them. */
export function checkDoubling(earlier: Ledger): void {
  const staked = new Map<string, number>();
  for (const { backer, layer, stake, real } of doubledBets(earlier)) {
    for (const who of real ? [backer, layer] : []) if (who) staked.set(who, (staked.get(who) ?? 0) + stake);
  }
  for (const [who, stake] of staked) requireMeans(who, earlier.accounts[who]?.name ?? "", stake, true);
}

/** Strikes the bets of double or nothing on a rematch. The GM has the word of both parties, so none is only an offer. */
export function doubleBets(own: Ledger, earlier: Ledger, steps: number): void {
  if (own.bets.some(({ market }) => market === "decider")) throw new Refusal("wagerDoubledAlready");
  checkDoubling(earlier);
  for (const bet of doubledBets(earlier)) {
    for (const who of [bet.backer, bet.layer].filter((party) => party !== null)) {
      const { name, token } = required(earlier.accounts[who], "wagerGone");
      openAccount(own, who, name, token);
    }
    placeBet(own, { ...bet, steps }).status = "open";
  }
}
