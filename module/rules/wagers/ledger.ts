import * as v from "valibot";
import { LIMITS } from "../limits";
import { Refusal, required } from "../refusal";
import { marketId } from "./market";
import { OddsSchema, winningsAt, type Odds } from "./odds";
import { MOST_STAKE } from "./stakes";

export const MOST_BETS = 1000;
const MOST_PROPOSITIONS = 100;

const Whole = v.pipe(v.number(), v.safeInteger());

/** The GM's call on a proposition: it happened, it did not, or the stakes go back. */
export const VERDICTS = ["true", "false", "void"] as const;

/** A free-form market, which the GM settles by hand. */
const PropositionSchema = v.object({
  id: Whole,
  text: v.string(),
  /** What the house offers on its happening; null for the subject of a side bet. */
  odds: v.nullable(OddsSchema),
  verdict: v.nullable(v.picklist(VERDICTS)),
});
export type Proposition = v.InferOutput<typeof PropositionSchema>;

const BetSchema = v.object({
  id: Whole,
  market: v.string(),
  pick: v.string(),
  backer: v.string(),
  /** Who pays if the pick wins: the other party to a side bet, or null for the house. */
  layer: v.nullable(v.string()),
  /** In the smallest coin, as all amounts are. */
  stake: v.pipe(Whole, v.minValue(1), v.maxValue(MOST_STAKE)),
  odds: OddsSchema,
  /** Whether it moves coins on character sheets, or is only written down. */
  real: v.boolean(),
  /** How many steps of the match had been played when it was struck. */
  steps: Whole,
  /** "void" follows from the result, as "won" and "lost" do, and goes if that is undone. "refunded" is for good. */
  status: v.picklist(["offered", "open", "won", "lost", "void", "refunded"]),
});
export type Bet = v.InferOutput<typeof BetSchema>;

const AccountSchema = v.object({
  name: v.string(),
  /** The UUID that the bettor was picked by, so that a hidden token's name is not shown. */
  token: v.string(),
  /** What has been put into the purse, less what has been taken from it. */
  moved: Whole,
  /** What the bettor would get back if the match were deleted. */
  held: Whole,
});
export type Account = v.InferOutput<typeof AccountSchema>;

export const LedgerSchema = v.object({
  bets: v.array(BetSchema),
  propositions: v.array(PropositionSchema),
  accounts: v.record(v.string(), AccountSchema),
  lastId: Whole,
});
export type Ledger = v.InferOutput<typeof LedgerSchema>;

export const emptyLedger = (): Ledger => ({ bets: [], propositions: [], accounts: {}, lastId: 0 });

export const winningsOf = ({ odds, stake }: Pick<Bet, "odds" | "stake">): number => winningsAt(odds, stake);

export const marketOf = ({ id }: Proposition): string => marketId("free", [id]);

export const findProposition = ({ propositions }: Ledger, market: string): Proposition | undefined =>
  propositions.find((proposition) => marketOf(proposition) === market);

export const findBet = ({ bets }: Ledger, id: number): Bet =>
  required(
    bets.find((bet) => bet.id === id),
    "wagerGone",
  );

export function openAccount(ledger: Ledger, who: string, name: string, token = who): void {
  ledger.accounts[who] = { moved: 0, held: 0, ...ledger.accounts[who], name, token };
}

/** A bet with the house stands at once. A side bet is only offered, and holds no coins until it is accepted. */
export function placeBet(ledger: Ledger, slip: Omit<Bet, "id" | "status">): Bet {
  if (ledger.bets.length >= MOST_BETS) throw new Refusal("wagerTooMany", { limit: MOST_BETS });
  if (slip.backer === slip.layer) throw new Refusal("wagerWithSelf");
  if (winningsOf(slip) < 1) throw new Refusal("wagerWinsNothing");
  const bet: Bet = { ...slip, id: ++ledger.lastId, status: slip.layer === null ? "open" : "offered" };
  ledger.bets.push(bet);
  return bet;
}

export function findOffer(ledger: Ledger, id: number): Bet & { layer: string } {
  const isOffer = (bet: Bet): bet is Bet & { layer: string } => bet.status === "offered" && bet.layer !== null;
  const bet = findBet(ledger, id);
  if (!isOffer(bet)) throw new Refusal("wagerGone");
  return bet;
}

export function dropOffers(ledger: Ledger, isDropped: (offer: Bet) => boolean): void {
  ledger.bets = ledger.bets.filter((bet) => bet.status !== "offered" || !isDropped(bet));
  ledger.propositions = ledger.propositions.filter(
    (proposition) => proposition.odds || ledger.bets.some(({ market }) => market === marketOf(proposition)),
  );
}

export function propose(ledger: Ledger, typed: string, odds: Odds | null): Proposition {
  const text = typed.trim();
  if (text === "" || text.length > LIMITS.nameLength) throw new Refusal("wagerBadText", { limit: LIMITS.nameLength });
  if (ledger.propositions.length >= MOST_PROPOSITIONS) {
    throw new Refusal("wagerTooManyPropositions", { limit: MOST_PROPOSITIONS });
  }
  const proposition = { id: ++ledger.lastId, text, odds, verdict: null };
  ledger.propositions.push(proposition);
  return proposition;
}

export interface Stage {
  steps: number;
  status: "playing" | "over" | "abandoned";
  /** Asked only once the match is over. */
  resultOf(market: string): string | null;
}

function statusOf(ledger: Ledger, bet: Bet, stage: Stage): Bet["status"] {
  if (bet.status === "offered" || bet.status === "refunded") return bet.status;
  // A bet placed after a step that has since been undone was priced for a different match.
  if (stage.status === "abandoned" || bet.steps > stage.steps) return "refunded";
  if (stage.status === "playing") return "open";
  const proposition = findProposition(ledger, bet.market);
  if (proposition?.verdict === null) return "open";
  const result = proposition?.verdict ?? stage.resultOf(bet.market) ?? "void";
  return result === "void" ? "void" : result === bet.pick ? "won" : "lost";
}

/**
 * Brings every bet into line with the match (S23). It looks only at where the match stands now, so doing it twice
 * changes nothing, and an undone result reopens the bets that it had settled.
 */
export function updateBets(ledger: Ledger, stage: Stage): void {
  // An offer lapses when play moves on, or its taker could wait to see how things go.
  dropOffers(ledger, ({ steps }) => steps !== stage.steps || stage.status !== "playing");
  for (const bet of ledger.bets) bet.status = statusOf(ledger, bet, stage);
}
