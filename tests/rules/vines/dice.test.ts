import { describe, expect, it } from "vitest";
import { penaltyOf, diceOf } from "../../../module/rules/vines/players";
import { boosted, botchChance, chanceOf, countSuccesses, NO_BOOST, succeeds } from "../../../module/rules/vines/pools";
import { poolsOf } from "../../../module/rules/vines/teams";
import { ATTACKER, CAPTAIN, hits, inPlay, move, only, ready, roster } from "./pitch";

describe("pools", () => {
  it("V8: counts 7 to 9 as one success and 10 as two", () => {
    expect(countSuccesses([1, 6, 7, 9, 10])).toEqual({ successes: 4, botch: false });
  });

  it("V8: botches on a 1 with no success, unless a success is automatic", () => {
    expect([countSuccesses([1, 6]).botch, countSuccesses([2, 6]).botch]).toEqual([true, false]);
    expect(countSuccesses([1, 6], 1)).toEqual({ successes: 1, botch: false });
  });

  it("V8: takes wounds, stun and euphoria off a pool, but never the last die", () => {
    const player = { ...ready().players[0], bashing: 2, stunned: 1, euphoria: 1 };
    expect(diceOf(player, "thrown")).toBe(2);
    expect(diceOf({ ...player, euphoria: 3 }, "thrown")).toBe(1);
  });

  it("V8: adds stunt, Charm and specialty dice, automatic successes and Willpower", () => {
    const boost = { stunt: 2, charm: 1, specialty: 1, automatic: 2, willpower: true };
    const script = { pass: [hits(1)], boostDice: [[10, 2, 2, 2]] };
    const events = move(inPlay({ holder: CAPTAIN }), { type: "pass", target: ATTACKER, boost }, script);
    expect(only(events, "pass")[0].roll).toMatchObject({ successes: 6, boost });
  });

  it("V8: lets any roll be boosted, and refuses a stunt of four dice", () => {
    const pass = (boost: object) =>
      move(inPlay({ holder: CAPTAIN }), { type: "pass", target: ATTACKER }, { boost: [boost], pass: [hits(0)] });
    expect(only(pass({ willpower: true }), "pass")[0].roll.successes).toBe(1);
    expect(() => pass({ stunt: 4 })).toThrow("vinesBadBoost");
  });

  it("V9: meets a difficulty exactly, and fails difficulty 0 only on a botch", () => {
    expect([2, 3].map((difficulty) => succeeds(countSuccesses([7, 7]), difficulty))).toEqual([true, false]);
    expect([[2], [1]].map((faces) => succeeds(countSuccesses(faces), 0))).toEqual([true, false]);
  });

  it("V10: follows the health track, and does not double tens for damage", () => {
    const [player] = ready().players;
    expect([0, 1, 2, 3, 4, 5, 6].map((bashing) => penaltyOf({ ...player, bashing }))).toEqual([0, 0, 1, 1, 2, 2, 4]);
    expect(countSuccesses([10, 7], 0, false).successes).toBe(2);
  });

  it("lets a finished pool stand in place of its two traits", () => {
    const { athlete } = roster("Herons", { pools: { thrown: 11 } }).players[0];
    expect(poolsOf(athlete)).toMatchObject({ thrown: 11, athletics: 6 });
  });
});

describe("exact chances", () => {
  it.each([
    [1, 0, 0.9, 0.1],
    [6, 0, 0.968969, 0.031031],
    [6, 2, 0.813376, 0.031031],
    [6, 4, 0.35848, 0.031031],
    [7, 3, 0.694403, 0.020181],
    [10, 5, 0.57195, 0.00507],
  ])("V9: %i dice at difficulty %i", (dice, difficulty, success, botches) => {
    expect(chanceOf(boosted(dice), difficulty)).toBeCloseTo(success, 5);
    expect(botchChance(boosted(dice))).toBeCloseTo(botches, 5);
  });

  it.each([
    [7, 7, 0, 0.288418],
    [7, 7, 1, 0.174711],
    [8, 6, 0, 0.425724],
    [10, 4, 3, 0.284769],
  ])("V18: %i dice against a goalie of %i at difficulty %i", (shooter, goalie, difficulty, scores) => {
    expect(chanceOf(boosted(shooter), difficulty, [], boosted(goalie + 2))).toBeCloseTo(scores, 5);
  });

  it("agrees with counting every fall of the dice, with Willpower, a rival and a goalie", () => {
    let goals = 0;
    for (let fall = 0; fall < 10_000; fall++) {
      const [a, b, rival, goalie] = [...String(fall).padStart(4, "0")].map((digit) => Number(digit) + 1);
      const left = countSuccesses([a, b], 1).successes - 1;
      goals += Number(countSuccesses([rival]).successes <= left && countSuccesses([goalie]).successes < left);
    }
    const pool = boosted(2, { ...NO_BOOST, willpower: true });
    expect(chanceOf(pool, 1, [boosted(1)], boosted(1))).toBeCloseTo(goals / 10_000, 10);
  });
});
