import { LIMITS } from "../limits";
import { orRefusal } from "../orRefusal";
import { Refusal } from "../refusal";
import { PARTIES, type Bet, type Party, type Thing } from "./ledger";
import { parseOdds } from "./odds";
import { parseStake, type Denomination } from "./stakes";

/** The refusals of text that is no amount at all. "-5 gp" is a wrong amount, and not a thing. */
const NOT_MONEY = ["wagerBadStake", "wagerUnknownCoin"];

function readStake(typed: string, coins: readonly Denomination[]): { amount: number; thing?: Thing } {
  const text = typed.trim();
  if (text === "") throw new Refusal("wagerNoThing");
  if (text.length > LIMITS.nameLength) throw new Refusal("wagerLongThing", { limit: LIMITS.nameLength });
  const amount = orRefusal(() => parseStake(text, coins));
  if (!(amount instanceof Refusal)) return { amount };
  if (!NOT_MONEY.includes(amount.reason)) throw amount;
  return { amount: 0, thing: { text, handedOver: false } };
}

export type Stakes = Pick<Bet, "stake" | "odds" | "cover" | "things">;

/** Reads a side bet's terms: coins at odds, or both stakes. Each of those is a thing unless it can be read as coins. */
export function parseSideBet(
  { stake, odds, cover }: { stake: string; odds: string; cover?: string },
  coins: readonly Denomination[],
): Stakes {
  if (cover === undefined) return { stake: parseStake(stake, coins), odds: parseOdds(odds) };
  const [backer, layer] = [readStake(stake, coins), readStake(cover, coins)];
  const things = (backer.thing ?? layer.thing) && { backer: backer.thing, layer: layer.thing };
  return { stake: backer.amount, cover: layer.amount, odds: [1, 1], things };
}

export interface StakedThing extends Thing {
  bet: Bet;
  party: Party;
  /** Who staked it, and who stands to win it. */
  owner: string;
  rival: string;
  /** Whether its owner has lost the bet. */
  isForfeit: boolean;
}

export const thingsIn = (bets: readonly Bet[]): StakedThing[] =>
  bets.flatMap((bet) =>
    PARTIES.flatMap((party) => {
      const thing = bet.things?.[party];
      if (!thing || bet.layer === null) return [];
      const [owner, rival] = party === "backer" ? [bet.backer, bet.layer] : [bet.layer, bet.backer];
      return { ...thing, bet, party, owner, rival, isForfeit: bet.status === (party === "backer" ? "lost" : "won") };
    }),
  );

/** A thing is owed once it is lost, and owed back if that result is undone after it was handed over. */
export const isOwed = ({ isForfeit, handedOver }: StakedThing): boolean => isForfeit !== handedOver;
