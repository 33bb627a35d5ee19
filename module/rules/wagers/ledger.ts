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
  /** How many steps had begun when the GM gave the verdict. */
  calledAt: v.optional(Whole),
});
export type Proposition = v.InferOutput<typeof PropositionSchema>;

/** A stake that is not coins, such as a camel. */
const ThingSchema = v.object({ text: v.string(), handedOver: v.boolean() });
export type Thing = v.InferOutput<typeof ThingSchema>;

export const PARTIES = ["backer", "layer"] as const;
export type Party = (typeof PARTIES)[number];

const Stake = v.pipe(Whole, v.minValue(0), v.maxValue(MOST_STAKE));

const BetSchema = v.object({
  id: Whole,
  market: v.string(),
  pick: v.string(),
  backer: v.string(),
  /** Who pays if the pick wins: the other party to a side bet, a bookmaker who has a purse, or null for the house. */
  layer: v.nullable(v.string()),
  /** Set where the layer is a bookmaker who has a purse. */
  withBookmaker: v.optional(v.boolean()),
  /** In the smallest coin, as all amounts are. It is 0 where the backer stakes a thing. */
  stake: Stake,
  odds: OddsSchema,
  /** The layer's coins, where a side bet names both stakes. Its odds then mean nothing. */
  cover: v.optional(Stake),
  things: v.optional(v.object({ backer: v.optional(ThingSchema), layer: v.optional(ThingSchema) })),
  /** Whether it moves coins on character sheets, or is only written down. */
  real: v.boolean(),
  /** How many steps of the match had been played when it was struck. */
  steps: Whole,
  /** The step that settled it, where the match then went on past the end that the bet was priced for (S27). */
  settledAt: v.optional(Whole),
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

/** The ways in which a bet can end without being won or lost. */
export const FATES = ["declined", "withdrawn", "lapsed", "refunded", "undone", "void", "abandoned", "deleted"] as const;
export type Fate = (typeof FATES)[number];

/** What one bettor is to be told of some bets that have ended in the same way. */
const NoticeSchema = v.object({
  id: Whole,
  who: v.string(),
  fate: v.picklist(FATES),
  real: v.boolean(),
  /** The bettor's own stakes, summed. */
  amount: Whole,
  count: Whole,
  /** What the first of them was on. `text` is a proposition's, which may be gone by the time that it is told. */
  on: v.object({ market: v.string(), pick: v.string(), text: v.optional(v.string()) }),
});
export type Notice = v.InferOutput<typeof NoticeSchema>;

export const LedgerSchema = v.object({
  bets: v.array(BetSchema),
  propositions: v.array(PropositionSchema),
  accounts: v.record(v.string(), AccountSchema),
  lastId: Whole,
  /** Those that may not have been posted yet, oldest first. */
  notices: v.optional(v.array(NoticeSchema)),
});
export type Ledger = v.InferOutput<typeof LedgerSchema>;

export const emptyLedger = (): Ledger => ({ bets: [], propositions: [], accounts: {}, lastId: 0 });

export const winningsOf = ({ odds, stake, cover }: Pick<Bet, "odds" | "stake" | "cover">): number =>
  cover ?? winningsAt(odds, stake);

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
  if (winningsOf(slip) < 1 && !slip.things?.layer) throw new Refusal("wagerWinsNothing");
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

/** Leaves a notice for each party to these bets, but for one who has brought it about. */
export function tellBettors(ledger: Ledger, fate: Fate, bets: Bet[], except?: string): void {
  const notices = new Map<string, Notice>();
  for (const bet of bets) {
    const { backer, layer, market, pick, real } = bet;
    for (const who of [backer, layer]) {
      if (who === null || who === except) continue;
      const key = `${who} ${real}`;
      const on = { market, pick, text: findProposition(ledger, market)?.text };
      const notice = notices.get(key) ?? { id: ++ledger.lastId, who, fate, real, amount: 0, count: 0, on };
      notice.amount += who === backer ? bet.stake : winningsOf(bet);
      notice.count += 1;
      notices.set(key, notice);
    }
  }
  if (notices.size > 0) ledger.notices = [...(ledger.notices ?? []), ...notices.values()];
}

export function dropOffers(ledger: Ledger, fate: Fate, isDropped: (offer: Bet) => boolean, except?: string): void {
  const dropped = new Set(ledger.bets.filter((bet) => bet.status === "offered" && isDropped(bet)));
  tellBettors(ledger, fate, [...dropped], except);
  ledger.bets = ledger.bets.filter((bet) => !dropped.has(bet));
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
