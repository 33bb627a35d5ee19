import { dropOffers, findProposition, tellBettors, type Bet, type Fate, type Ledger } from "./ledger";

/** The pick that has won a market, or null if stakes are returned. */
type ResultOf = (market: string) => string | null;

/** A step that made a match longer than was agreed, with the results as they stood before it. */
export interface Prolonging {
  step: number;
  resultOf: ResultOf;
}

export interface Stage {
  /** How many steps have finished. */
  steps: number;
  /** Whether a further step has begun, and waits for an answer. */
  waiting?: boolean;
  status: "playing" | "over" | "abandoned";
  /** Asked only once the match is over. */
  resultOf: ResultOf;
  /** The first step to have prolonged the match since this many had been played. */
  prolongedAfter?(steps: number): Prolonging | undefined;
}

export const stepsBegun = ({ steps, waiting }: Pick<Stage, "steps" | "waiting">): number => steps + (waiting ? 1 : 0);

function statusFor(bet: Bet, result: string | null): Bet["status"] {
  return result === null || result === "void" ? "void" : result === bet.pick ? "won" : "lost";
}

function settle(ledger: Ledger, bet: Bet, stage: Stage): Pick<Bet, "status" | "settledAt"> {
  if (bet.status === "offered" || bet.status === "refunded") return bet;
  if (bet.settledAt !== undefined && bet.settledAt <= stage.steps) return bet;
  // A bet placed after a step that has since been undone was priced for a different match.
  if (stage.status === "abandoned" || bet.steps > stage.steps) return { status: "refunded" };

  const isPlaying = stage.status === "playing";
  const proposition = findProposition(ledger, bet.market);
  if (proposition) return { status: isPlaying || !proposition.verdict ? "open" : statusFor(bet, proposition.verdict) };
  // 0.1.0 settled on the result after the extra innings. What it has paid stands, unless that result is undone.
  const prolonging = isPlaying || bet.status === "open" ? stage.prolongedAfter?.(bet.steps) : undefined;
  if (prolonging) return { status: statusFor(bet, prolonging.resultOf(bet.market)), settledAt: prolonging.step };
  return { status: isPlaying ? "open" : statusFor(bet, stage.resultOf(bet.market)) };
}

/** Brings every bet into line with the match (S27). Doing it twice changes nothing, and Undo reopens what it takes back. */
export function updateBets(ledger: Ledger, stage: Stage): void {
  const begun = stepsBegun(stage);
  // An offer lapses when play moves on, or its taker could wait to see how things go.
  dropOffers(ledger, "lapsed", ({ steps }) => steps !== begun || stage.status !== "playing");
  // The GM's call was on play that has been taken back, and the replay may go another way.
  for (const proposition of ledger.propositions) {
    if ((proposition.calledAt ?? 0) > begun) Object.assign(proposition, { verdict: null, calledAt: undefined });
  }

  const returned: Bet[] = [];
  for (const bet of ledger.bets) {
    const { status, settledAt } = settle(ledger, bet, stage);
    if (status !== bet.status && (status === "void" || status === "refunded")) returned.push(bet);
    Object.assign(bet, { status, settledAt });
  }
  const refund = stage.status === "abandoned" ? "abandoned" : "undone";
  const fateOf = ({ status }: Bet): Fate => (status === "void" ? "void" : refund);
  for (const [fate, bets] of Map.groupBy(returned, fateOf)) tellBettors(ledger, fate, bets);
}
