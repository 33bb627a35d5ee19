import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { oddsFor, parseOdds, winningsAt } from "../../../module/rules/wagers/odds";
import { parseStake } from "../../../module/rules/wagers/stakes";
import { COINS, refusal } from "./contests";

describe("a stake", () => {
  it.each([
    ...[
      "5 gp",
      "5GP",
      " 5 ",
      "5g",
      "5 Gold",
      "5 gold pieces",
      "5 gp.",
      "+5",
      "5.00",
      "５ gp",
      "5\u00a0gp",
      "50 sp",
    ].map((typed) => [typed, 500]),
    ...["2 gp 5 sp", "2gp5sp", "2 gp, 5 sp", "2 gold and 5 silver", "2.5", "2.50 gp"].map((typed) => [typed, 250]),
    ["0.07", 7],
    [".5", 50],
    ["1,000 cp", 1000],
    ["1 pp", 1000],
  ])("typed as %j is %i of the smallest coin", (typed, stake) => {
    expect(parseStake(typed, COINS)).toBe(stake);
  });

  it.each([
    ["", "wagerNoStake"],
    ...["-5", "−5 gp", "0", "0 gp 0 sp"].map((typed) => [typed, "wagerStakeNotPositive"]),
    ...["five", "NaN", "Infinity", "gp", "1d6", "1e3", "5 5", "2 gp 5", "5 gp - 2 sp", "9".repeat(5000)].map(
      (typed) => [typed, "wagerBadStake"],
    ),
    ...["1.000", "1,5", "1,50 gp"].map((typed) => [typed, "wagerAmbiguousStake"]),
    ["5 ducats", "wagerUnknownCoin"],
    ["5 ep", "wagerUnknownCoin"],
    ["1.5 cp", "wagerSplitCoin"],
    ["0.0000000001", "wagerSplitCoin"],
    ["99999999999", "wagerStakeTooHigh"],
  ])("is refused (%#)", (typed, reason) => {
    expect(() => parseStake(typed, COINS)).toThrow(refusal(reason));
  });
});

describe("odds", () => {
  it.each([
    [2 / 9, 0, [7, 2]],
    [7 / 9, 0, [2, 7]],
    [0.5, 0, [1, 1]],
    [0.5, 10, [4, 5]],
    [0.5, 2, [10, 11]],
    [0.4, 0, [6, 4]],
    [0.422, 2, [5, 4]],
    [0.28, 0, [5, 2]],
    [0.085, 2, [10, 1]],
    [0.96, 5, null],
    [0.0001, 0, null],
    [0, 0, null],
    [1, 0, null],
  ])("for a chance of %f at a margin of %i are %j", (chance, margin, odds) => {
    expect(oddsFor(chance, margin)).toEqual(odds);
  });

  it("are round, never rounded in the bettor's favour, and never cut by more than a third", async () => {
    // Evenly in the logarithm, so that long and short prices are tried as often as middling ones.
    const chances = fc.integer({ min: -7000, max: 7000 }).map((step) => 1 / (1 + Math.exp(step / 1000)));
    const property = fc.property(chances, fc.integer({ min: 0, max: 50 }), (chance, margin) => {
      const [odds, exact] = [oddsFor(chance, margin), (1 - margin / 100) / chance - 1];
      if (exact > 1000 || exact < 1 / 1000) return void expect(odds).toBeNull();
      expect(parseOdds(odds.join(" to "))).toEqual(odds);
      expect([1, 2, 3, 4, 5, 8, 10]).toContain(Math.min(...odds));
      expect(odds[0] / odds[1]).toBeLessThanOrEqual(exact + 1e-9);
      expect(odds[0] / odds[1]).toBeGreaterThanOrEqual(exact * (2 / 3));
    });
    await fc.assert(property, { seed: 1, numRuns: 5000 });
  });

  it("pay whole coins only", () => {
    expect([winningsAt([7, 2], 200), winningsAt([7, 2], 1), winningsAt([1, 3], 2)]).toEqual([700, 3, 0]);
  });

  it.each(["7 to 2", "7/2", " 7:2 ", "7-2", "7 TO 2", "7-to-2"])("can be typed as %j", (typed) => {
    expect(parseOdds(typed)).toEqual([7, 2]);
  });

  it.each(["", "3", "0 to 1", "1 to 0", "-7 to 2", "1001 to 1", "3.5 to 1"])("are refused as %j", (typed) => {
    expect(() => parseOdds(typed)).toThrow(refusal("wagerBadOdds"));
  });
});
