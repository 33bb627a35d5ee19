import { describe, expect, it } from "vitest";
import { seededRoller } from "../../../module/rules/dice/seeded";
import { play } from "../../../module/rules/scorpion/play";
import { simulate } from "../../../module/rules/steps/simulate";
import { playOn } from "../../../module/rules/vines/play";
import { fixtureOf } from "../../../module/rules/wagers/fixture";
import { lastForecast } from "../../../module/rules/wagers/forecast";
import { FEWEST_CASES, findPrice } from "../../../module/rules/wagers/prices";
import { circleOf, litCircle, player } from "../scorpion/circles";
import { example, pricesOf } from "./contests";

const scorpion = (state) => ({ game: "scorpion", state });
const inning = (rounds, end) => ({ rounds, end, points: [0, 0] });

describe("S24: a finished circle settles", () => {
  const circle = { ...circleOf(), phase: "over", winner: 1, firstStung: "B2" };
  circle.innings = [inning(3, "killed"), inning(2, "escaped")];
  player(circle, "A1").doubles = 1;
  player(circle, "A2").singles = 4;
  player(circle, "B2").condition = "asleep";
  player(circle, "A3").condition = "gone";

  it.each([
    ["which team wins", "winner", {}, "1"],
    ["a draw", "winner", { winner: null }, "draw"],
    ["no win by default", "byDefault", {}, "false"],
    ["a win by default", "byDefault", { byDefault: true }, "true"],
    ["how many are left standing", "standing", {}, "4"],
    ["who scores a Double", "kill:0", {}, "true"],
    ["who scores only Singles", "kill:2", {}, "false"],
    ["who scores a Triple", "kill:0", { seats: [{ ...circle.seats[1], triples: 1 }] }, "true"],
    ["no Triple", "triple", {}, "false"],
    ["an inning over its line", "rounds:1:2.5", {}, "true"],
    ["an inning under its line", "rounds:2:2.5", {}, "false"],
    ["an inning that was never played as void", "rounds:3:2.5", {}, null],
    ["sleep as no death", "death", {}, "false"],
    ["a death", "death", { seats: [{ ...circle.seats[0], condition: "dead" }] }, "true"],
    ["an escape", "escape", {}, "true"],
    ["no escape", "escape", { innings: [inning(0, "burned")] }, "false"],
    ["who is stung first", "firstStung", {}, "3"],
    ["nobody stung", "firstStung", { firstStung: null }, "nobody"],
  ])("%s", (_, market, change, pick) => {
    expect(fixtureOf(scorpion({ ...circle, ...change })).resultOf(market)).toBe(pick);
  });
});

describe("S24: betting on the circle", () => {
  it("is open before the match and between innings, but not in one, nor while the GM has a level match to call", () => {
    const between = circleOf();
    simulate(play(between, "inning", []), seededRoller(1));
    const circles = [circleOf(), between, litCircle(), { ...between, phase: "level" }, { ...between, phase: "over" }];
    expect(circles.map((circle) => fixtureOf(scorpion(circle)).bettingOpen)).toEqual([true, true, false, false, false]);
  });

  it("reopens at new prices, with what has happened closed as decided", () => {
    const later = { ...circleOf(), lighters: 0, score: [3, 0], firstStung: "B1", innings: [inning(4, "escaped")] };
    const [before, after] = [circleOf(), later].map((circle) => pricesOf(scorpion(circle), { runs: 3000 }));
    expect(findPrice(before, "winner", "0").chance).toBeLessThan(0.35);
    expect(findPrice(after, "winner", "0").chance).toBeGreaterThan(0.6);
    expect(findPrice(before, "firstStung", "1").closed).toBeNull();
    for (const [market, pick] of [
      ["firstStung", "1"],
      ["firstStung", "0"],
      ["escape", "true"],
      ["escape", "false"],
    ]) {
      expect(findPrice(after, market, pick)).toMatchObject({ odds: null, closed: "decided" });
    }
    expect(after.filter(({ kind }) => kind === "rounds").map(({ subject }) => subject[0])).toEqual([2, 2, 2]);
  });

  it("closes what the sample shows too seldom, and opens it in a larger one", () => {
    const priceFrom = (runs) => findPrice(pricesOf(scorpion(circleOf()), { runs }), "rounds:1:6.5", "true");
    expect(priceFrom(200).chance * 200).toBeLessThan(FEWEST_CASES);
    expect(priceFrom(200)).toMatchObject({ odds: null, closed: "rare" });
    expect(priceFrom(5000).odds).not.toBeNull();
    expect(priceFrom(5000).error).toBeLessThan(priceFrom(200).error / 4);
  });

  it("leaves the match as it was, and stops when no more forecasts are asked for", () => {
    const circle = circleOf();
    const [first] = fixtureOf(scorpion(circle)).forecasts(1, 1e8);
    expect(first.runs).toBe(400);
    expect(circle).toEqual(circleOf());
  });
});

describe("V28: betting on Vines", () => {
  it("prices quick play exactly, and again at half-time", () => {
    const { state } = example("vines-quick");
    const even = { ...state, teams: [state.teams[0], state.teams[0]] };
    const prices = (goals) => pricesOf({ game: "vines-quick", state: { ...even, goals } });
    expect(findPrice(prices([]), "score", "2–1")).toMatchObject({ odds: [3, 1], error: 0 });
    expect(findPrice(prices([]), "goals", "3").odds).toEqual([1, 1]);
    expect(findPrice(prices([1]), "winner", "0").odds).toEqual([3, 1]);
    expect(findPrice(prices([1]), "firstGoal", "1").closed).toBe("decided");
    expect(findPrice(prices([1]), "score", "2–0")).toBeUndefined();
  });

  it("settles winner, overtime, score, total goals, first scorer and somebody carried off", () => {
    const { state } = example("vines");
    const over = { ...state, half: 3, score: [2, 3], firstGoal: { team: 0, player: 2 }, result: { winner: 1 } };
    const settle = (match) => fixtureOf({ game: "vines", state: match }).resultOf;
    const markets = ["winner", "overtime", "score", "goals", "firstGoal", "firstScorer", "carriedOff"];
    expect(markets.map(settle(over))).toEqual(["1", "true", "2–3", "5", "0", "2", "false"]);
    over.players[7].carriedOff = true;
    const forfeit = { ...over, half: 1, score: [0, 0], firstGoal: null };
    expect(markets.map(settle(forfeit))).toEqual(["1", "false", "0–0", "0", null, "nobody", "true"]);
  });

  it("is open before extended play and at half-time", () => {
    const contest = example("vines");
    const openAfter = (until) => {
      simulate(playOn(contest.state, until, []), seededRoller(5));
      return fixtureOf(contest).bettingOpen;
    };
    expect([fixtureOf(contest).bettingOpen, ...["turn", "half", "end"].map(openAfter)]).toEqual([
      true,
      false,
      true,
      false,
    ]);
  });

  it("does not know of a thrown match, which leaves the marked team worse than its price", () => {
    const contest = example("vines");
    contest.state.options.halfRounds = 20;
    const runs = 100;
    const priced = lastForecast(fixtureOf(contest).forecasts(1, runs)).wins.winner[0];
    const secrets = { throwing: contest.state.players.slice(0, 6).map(({ id }) => id), contraband: [] };
    const wins = Array.from({ length: runs }, (_, seed) => {
      const match = structuredClone(contest.state);
      simulate(playOn(match, "end", [], secrets), seededRoller(seed));
      return match.result.winner;
    }).filter((winner) => winner === 0).length;
    expect(wins).toBeLessThan(priced - 15);
  });
});
