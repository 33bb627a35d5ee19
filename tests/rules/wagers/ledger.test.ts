import * as fc from "fast-check";
import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { sum } from "../../../module/rules/lists";
import { arrearsOf, balancesOf, pledgedBy, planTransfers } from "../../../module/rules/wagers/balances";
import {
  emptyLedger,
  LedgerSchema,
  marketOf,
  MOST_BETS,
  openAccount,
  propose,
  placeBet,
} from "../../../module/rules/wagers/ledger";
import { updateBets } from "../../../module/rules/wagers/settlement";
import { refusal } from "./contests";

/** A ledger with purses of 100 to move coins in. */
function counter() {
  const ledger = emptyLedger();
  const purses = { ann: 100, bo: 100, cy: 100 };
  for (const who of Object.keys(purses)) openAccount(ledger, who, who);
  const stage = { steps: 1, status: "playing", winner: null };
  const moveTo = (change = {}) => {
    Object.assign(stage, change);
    updateBets(ledger, { ...stage, resultOf: () => stage.winner });
    const transfers = planTransfers(ledger, (who, wanted) => Math.max(wanted, -purses[who]));
    for (const { who, coins } of transfers) purses[who] += coins;
    return transfers;
  };
  const bet = (slip = {}) => {
    const usual = { market: "winner", pick: "0", backer: "ann", layer: null, stake: 20, odds: [7, 2], real: true };
    const struck = placeBet(ledger, { ...usual, steps: stage.steps, ...slip });
    moveTo();
    return struck;
  };
  return { ledger, purses, stage, moveTo, bet };
}

const WON = { steps: 2, status: "over", winner: "0" };
const LOST = { ...WON, winner: "1" };
const UNDONE = { steps: 1, status: "playing" };

describe("a bet with the house", () => {
  it("S23: takes the stake at once, and pays once, when the result stands", () => {
    const { purses, moveTo, bet } = counter();
    bet();
    moveTo({ steps: 2, winner: "0" });
    expect(purses.ann).toBe(80);
    moveTo(WON);
    expect(moveTo(WON)).toEqual([]);
    expect(purses.ann).toBe(170);
  });

  it.each([
    ["is lost", LOST, 80],
    ["comes back when the question never arose", { ...WON, winner: null }, 100],
    ["is refunded when the match is abandoned", { status: "abandoned" }, 100],
  ])("%s", (_, end, purse) => {
    const { ledger, purses, moveTo, bet } = counter();
    bet();
    moveTo(end);
    expect([purses.ann, ledger.accounts.ann.held]).toEqual([purse, 0]);
  });

  it("gives its payout back on undo, and stands for the replay", () => {
    const { purses, moveTo, bet } = counter();
    const struck = bet();
    moveTo(WON);
    moveTo(UNDONE);
    expect([purses.ann, struck.status]).toEqual([80, "open"]);
    moveTo(LOST);
    expect([purses.ann, struck.status]).toEqual([80, "lost"]);
  });

  it("is refunded for good when the inning before it is undone", () => {
    const { purses, moveTo, bet } = counter();
    moveTo({ steps: 2 });
    bet();
    moveTo(UNDONE);
    moveTo({ ...WON, steps: 3 });
    expect(purses.ann).toBe(100);
  });

  it("leaves a debt, and no overdraft, when a payout that was spent is undone", () => {
    const { ledger, purses, moveTo, bet } = counter();
    bet();
    moveTo(WON);
    purses.ann = 30;
    moveTo(UNDONE);
    expect([purses.ann, arrearsOf(ledger).get("ann"), pledgedBy(ledger, "ann")]).toEqual([0, -60, 60]);
    moveTo(WON);
    expect([purses.ann, arrearsOf(ledger).get("ann")]).toEqual([30, 0]);
  });

  it("moves no coins unless it is real, but pledges its stake", () => {
    const { ledger, purses, moveTo, bet } = counter();
    bet({ real: false });
    expect(pledgedBy(ledger, "ann")).toBe(20);
    moveTo(WON);
    expect([purses.ann, pledgedBy(ledger, "ann"), balancesOf(ledger.bets).house]).toEqual([100, 0, -70]);
  });

  it("is refused if it could win nothing, or past the limit", () => {
    const { ledger, bet } = counter();
    expect(() => bet({ stake: 2, odds: [1, 3] })).toThrow(refusal("wagerWinsNothing"));
    ledger.bets = Array(MOST_BETS).fill(bet());
    expect(() => bet()).toThrow(refusal("wagerTooMany"));
  });
});

describe("a side bet", () => {
  it("holds no coins until it is accepted, and then both stakes", () => {
    const { ledger, purses, moveTo, bet } = counter();
    const side = bet({ layer: "bo" });
    expect(purses).toMatchObject({ ann: 100, bo: 100 });
    side.status = "open";
    moveTo();
    expect(purses).toMatchObject({ ann: 80, bo: 30 });
    moveTo(LOST);
    expect([purses.ann, purses.bo, balancesOf(ledger.bets).house]).toEqual([80, 120, 0]);
  });

  it("lapses, with its subject, if play moves on before it is accepted", () => {
    const { ledger, moveTo, bet } = counter();
    bet({ layer: "bo", market: marketOf(propose(ledger, "Bo flinches", null)), pick: "true" });
    expect(ledger.propositions).toHaveLength(1);
    moveTo({ steps: 2 });
    expect(ledger).toMatchObject({ bets: [], propositions: [] });
  });

  it("needs two characters", () => {
    expect(() => counter().bet({ layer: "ann" })).toThrow(refusal("wagerWithSelf"));
  });
});

it("a free-form bet waits for both the GM's call and the end of the match, and follows a changed call", () => {
  const { ledger, purses, moveTo, bet } = counter();
  const proposition = propose(ledger, " A tent burns ", [7, 2]);
  bet({ market: marketOf(proposition), pick: "true" });
  const purseAfter = (verdict, stage) => {
    proposition.verdict = verdict;
    moveTo(stage);
    return purses.ann;
  };
  expect(purseAfter("true", UNDONE)).toBe(80);
  expect([null, "true", "false", "void"].map((verdict) => purseAfter(verdict, WON))).toEqual([80, 170, 80, 100]);
  expect(() => propose(ledger, "  ", null)).toThrow(refusal("wagerBadText"));
});

it("keeps purses, stakes and the house at the same total, through bets, spending, results and undo", async () => {
  const who = fc.constantFrom("ann", "bo", "cy");
  const pick = fc.constantFrom("0", "1");
  const term = fc.integer({ min: 1, max: 9 });
  const slip = fc.record({ backer: who, layer: fc.option(who), pick, stake: fc.integer({ min: 9, max: 60 }) });
  const move = fc.oneof(
    fc.record({ slip, odds: fc.tuple(term, term) }),
    fc.record({ spender: who }),
    fc.record({ winner: fc.option(pick) }),
    fc.record({ steps: fc.constantFrom(-1, 1) }),
  );
  const property = fc.property(fc.array(move, { maxLength: 40, size: "max" }), (moves) => {
    const { ledger, purses, stage, moveTo, bet } = counter();
    let spent = 0;
    const check = () => {
      const { pot, house } = balancesOf(ledger.bets);
      expect(sum(Object.values(purses)) + sum([...arrearsOf(ledger).values()]) + pot + house + spent).toBe(300);
      expect(Math.min(...Object.values(purses))).toBeGreaterThanOrEqual(0);
    };
    for (const { slip, odds, spender, winner, steps } of moves) {
      if (slip && slip.backer !== slip.layer && stage.status === "playing") bet({ ...slip, odds }).status = "open";
      if (spender) [spent, purses[spender]] = [spent + purses[spender], 0];
      if (winner !== undefined) Object.assign(stage, { steps: stage.steps + 1, status: "over", winner });
      moveTo(steps && { steps: stage.steps + steps, status: "playing" });
      check();
    }
    moveTo({ status: "abandoned" });
    check();
    expect(balancesOf(ledger.bets)).toMatchObject({ pot: 0, house: 0 });
    expect(v.parse(LedgerSchema, ledger)).toEqual(ledger);
  });
  await fc.assert(property, { seed: 5, numRuns: 300 });
});
