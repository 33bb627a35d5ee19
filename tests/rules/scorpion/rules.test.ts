import { describe, expect, it } from "vitest";
import { dice } from "../../../module/rules/dice/formula";
import { BLUE_SCORPION, formCircle } from "../../../module/rules/scorpion/circle";
import { statsOf } from "../../../module/rules/scorpion/entrants";
import { updatePlayer } from "../../../module/rules/scorpion/play";
import { callDraw, oneMoreScorpion } from "../../../module/rules/scorpion/score";
import { circleOf, litCircle, playCharge, player } from "./circles";

const A1_FIRST = { target: [1], initiative: [6, 1] };
const SCORPION_FIRST = { target: [1], initiative: [1, 6] };
const A1_HITS = { ...A1_FIRST, swing: [15], damage: [1] };
/** A1 misses and is not stung; B3 and B1 then roll against the scorpion. */
const gap = (b3, b1, scorpion, ...swings) => ({
  target: [1],
  initiative: [6, 1, b3, b1, scorpion],
  swing: [2, ...swings],
  sting: [2],
});
const find = (events, type) => events.find((event) => event.type === type);
const swingers = (events) => events.filter(({ type }) => type === "swung").map(({ who }) => who);
const lucky = (luck) => ({ a: { isPerson: true, luck: { score: 10, die: null, factor: 1, ...luck } } });

describe("set-up", () => {
  it("S1 seats the teams alternately", () => {
    expect(circleOf({ size: 2 }).seats.map(({ id }) => id)).toEqual(["A1", "B1", "A2", "B2"]);
  });

  it("S1 refuses uneven teams, and more than six a side", () => {
    const { seats, ...rest } = circleOf();
    const teams = [{ players: seats.slice(0, 2) }, { players: seats.slice(2, 3) }];
    expect(() => formCircle({ ...rest, teams })).toThrow("unevenTeams");
    expect(() => circleOf({ size: 7 })).toThrow("teamSize");
    expect(() => circleOf({ size: 0 })).toThrow("teamSize");
  });

  it.each([0, 1.5, 101, NaN])("S2 refuses %s innings", (innings) => {
    expect(() => circleOf({ innings })).toThrow("badInnings");
  });

  it("S3 tosses once, and a conscious loser lights each scorpion", () => {
    const circle = circleOf();
    const burnsUp = { hitDice: [[1, 1, 1]], burn: [4] };
    expect(find(playCharge(circle, { toss: [2], ...burnsUp }), "lit").who).toBe("B1");
    player(circle, "B1").condition = player(circle, "B2").condition = "asleep";
    expect(find(playCharge(circle, burnsUp), "lit").who).toBe("B3");
  });

  it("S4, S5 rolls 3d8 hit points, less 1d4 for the fire", () => {
    const circle = circleOf();
    playCharge(circle, { toss: [1], hitDice: [[8, 5, 2]], burn: [3], ...A1_HITS });
    expect(circle.burning).toEqual({ hp: 11, maxHp: 15 });
  });

  it("S4 is hit on 15 and not on 14, and stings at +2", () => {
    expect(find(playCharge(litCircle(), { ...A1_HITS, swing: [14] }), "hit")).toBeDefined();
    const events = playCharge(litCircle(), { ...gap(1, 2, 6), swing: [13], sting: [10], save: [20] });
    expect(find(events, "stingTried").check).toMatchObject({ roll: { total: 12 }, success: true });
  });

  it("S5 spends the inning, with no score and no round, when lighting kills it", () => {
    const circle = circleOf();
    playCharge(circle, { toss: [1], hitDice: [[1, 2, 1]], burn: [4] });
    expect(circle).toMatchObject({ innings: [{ end: "burned" }], score: [0, 0], round: 0, burning: null });
  });

  it("S6 deals at least 1", () => {
    const circle = litCircle({ a: { damage: dice(1, 4, -3) } });
    playCharge(circle, A1_HITS);
    expect(circle.burning.hp).toBe(9);
  });

  it("S6, S7, S9 reads a creature's club, dice and save", () => {
    const club = { attack: 1, damage: dice(1, 4) };
    const warrior = { club, actionDice: [20, 14], deedDie: 7, meleeAttack: 1, meleeDamage: 2, luck: null };
    expect(statsOf({ ...warrior, poisonSave: { bonus: 3 } }, 12)).toMatchObject({
      attack: { dice: [20, 7], bonus: 2 },
      damage: { dice: [4], bonus: 2 },
      save: { bonus: 3, target: 12 },
    });
    expect(statsOf({ ...warrior, poisonSave: { needed: 14 } }, 12).save).toEqual({ bonus: 0, target: 14 });
  });
});

describe("dice", () => {
  it("S7 always hits on a natural 20 and always misses on a natural 1", () => {
    const hopeless = litCircle({ triples: false, a: { attack: dice(1, 20, -15) } });
    expect(find(playCharge(hopeless, { ...A1_HITS, swing: [20] }), "hit").hit).toBe("single");
    const master = litCircle({ a: { attack: dice(1, 20, 30) } });
    expect(find(playCharge(master, { ...gap(1, 2, 6), swing: [1] }), "swung").check.success).toBe(false);
  });

  it("S7 counts the top face of any action die as a natural 20", () => {
    const circle = litCircle({ a: { attack: dice(1, 14) } });
    expect(find(playCharge(circle, { ...A1_FIRST, swing: [14] }), "hit").hit).toBe("triple");
  });

  it("S7 adds one deed die to both attack and damage", () => {
    const circle = litCircle({ a: { attack: { dice: [20, 7], bonus: 0 } } });
    expect(find(playCharge(circle, { ...A1_FIRST, swing: [[10, 5]], damage: [2] }), "hit").damage).toBe(7);
  });

  it.each([
    ["a point each", {}, { luck: [4] }, 6],
    ["two a point for a halfling", { factor: 2 }, { luck: [2] }, 8],
    ["a die a point for a thief", { die: 4 }, { luck: [2], luckDie: [[1, 3]] }, 8],
  ])("S7 burns Luck at %s", (_, luck, script, left) => {
    const circle = litCircle(lucky(luck));
    playCharge(circle, { ...A1_HITS, swing: [10], ...script });
    expect([circle.score, player(circle, "A1").luck.score]).toEqual([[1, 0], left]);
  });

  it("S7 burns Luck on a save before the poison takes hold", () => {
    const circle = litCircle(lucky());
    playCharge(circle, { ...SCORPION_FIRST, sting: [15], save: [9], luck: [3], swing: [15], damage: [1] });
    expect(player(circle, "A1").condition).toBe("standing");
  });

  it("S7 adds a halfling teammate's Luck to a player's own, at 2 a point", () => {
    const circle = litCircle(lucky());
    player(circle, "A2").luck = { score: 3, die: null, factor: 2 };
    player(circle, "B1").luck = { score: 9, die: null, factor: 2 };
    expect(() => playCharge(structuredClone(circle), { ...A1_FIRST, swing: [9], lentLuck: [4] })).toThrow("badLuck");
    playCharge(circle, { ...A1_HITS, swing: [9], luck: [1], lentLuck: [2] });
    expect(circle.score).toEqual([1, 0]);
    expect(["A1", "A2", "B1"].map((id) => player(circle, id).luck.score)).toEqual([9, 1, 9]);
  });

  it("S7 refuses more Luck than the player has, and the coach burns none", () => {
    expect(() => playCharge(litCircle(lucky()), { ...A1_FIRST, swing: [10], luck: [11] })).toThrow("badLuck");
    const circle = litCircle(lucky());
    playCharge(circle, { ...gap(1, 2, 6), swing: [13] });
    expect(player(circle, "A1").luck.score).toBe(10);
  });

  it("S8 adds modifiers, and orders equal totals by unmodified roll-offs", () => {
    const circle = litCircle({ a: { initiative: 2 } });
    const events = playCharge(circle, { ...A1_HITS, initiative: [2, 4], rollOff: [3, 3, 1, 2], sting: [2] });
    expect(find(events, "initiative").order.map(({ who }) => who)).toEqual(["scorpion", "A1"]);
  });

  it("S8 rolls off again only among those still tied", () => {
    const events = playCharge(litCircle(), { ...gap(3, 3, 3, 2, 2), rollOff: [5, 5, 1, 2, 4] });
    expect(swingers(events)).toEqual(["A1", "B1", "B3"]);
  });

  it("S9 saves on exactly the number needed", () => {
    const circle = litCircle();
    playCharge(circle, { ...SCORPION_FIRST, sting: [15], save: [12], swing: [15], damage: [1] });
    expect(player(circle, "A1")).toMatchObject({ condition: "standing", hp: 5 });
  });

  it("S10 counts a round for the charge and another for the gap", () => {
    const circle = litCircle();
    playCharge(circle, gap(1, 2, 6));
    expect([circle.round, circle.innings[0].rounds]).toEqual([2, 2]);
  });
});

describe("a charge", () => {
  it("S11 draws among the conscious only", () => {
    const circle = litCircle();
    player(circle, "A1").condition = "dead";
    expect(find(playCharge(circle, A1_HITS), "charged")).toMatchObject({ who: "B1", roll: { formula: dice(1, 5) } });
  });

  it("S12 ends the charge on a quicker player's hit", () => {
    const types = playCharge(litCircle(), A1_HITS).map(({ type }) => type);
    expect(types).toEqual(["charged", "initiative", "swung", "hit"]);
  });

  it("S12 stings after a miss, and gives the player no second swing", () => {
    const types = playCharge(litCircle(), gap(1, 2, 6)).map(({ type }) => type);
    expect(types.slice(2, 5)).toEqual(["swung", "stingTried", "gap"]);
  });

  it("S13 lets the player swing after a sting that missed", () => {
    const circle = litCircle();
    playCharge(circle, { ...SCORPION_FIRST, sting: [2], swing: [15], damage: [1] });
    expect(circle.score).toEqual([1, 0]);
  });

  it("S13, S14 costs one point and 1 HP, and a failed save puts the player down without a swing", () => {
    const circle = litCircle({ score: [5, 0] });
    const script = { sting: [15], save: [11], poison: [[1, 2, 3]], swing: [15], damage: [1] };
    const events = playCharge(circle, { target: [1], initiative: [1, 6, 6, 1, 2], ...script });
    expect(swingers(events)).toEqual(["B3"]);
    expect(circle.score).toEqual([4, 1]);
    expect(player(circle, "A1")).toMatchObject({ hp: 5, condition: "asleep", sleepsUntil: 7 });
  });

  it("S14 costs the point, but neither HP nor a save, of a player who is proof against sting and poison", () => {
    const a = { defences: [{ kind: "resistant", to: "piercing" }], immuneTo: "poison" };
    const circle = litCircle({ a, score: [5, 0] });
    const events = playCharge(circle, { target: [1], initiative: [1, 6], sting: [15], swing: [15], damage: [1] });
    expect(player(circle, "A1")).toMatchObject({ hp: 6, condition: "standing", stings: 1 });
    expect([find(events, "defended"), find(events, "immune")]).toMatchObject([{ from: 1, into: 0 }, { to: "poison" }]);
  });

  it("S14 rolls no save at 0 HP", () => {
    const circle = litCircle({ a: { hp: 1 } });
    playCharge(circle, { target: [1], initiative: [1, 6, 1, 2, 6], sting: [15] });
    expect(player(circle, "A1").condition).toBe("dead");
  });

  it("rolls the sting of a scorpion whose sting is a die", () => {
    const circle = litCircle({ scorpion: { ...BLUE_SCORPION, sting: dice(1, 4) } });
    playCharge(circle, { ...gap(1, 2, 6), sting: [15], stingDamage: [3], save: [20] });
    expect(player(circle, "A1").hp).toBe(3);
  });
});

describe("the gap", () => {
  it("S15 is closed by the nearest conscious player on each side", () => {
    const circle = litCircle();
    Object.assign(player(circle, "B1"), { condition: "asleep", sleepsUntil: 9 });
    expect(find(playCharge(circle, gap(1, 2, 6)), "gap").closers).toEqual(["B3", "A2"]);
  });

  it("S15 is closed once by a player who is on both sides", () => {
    const events = playCharge(litCircle({ size: 1 }), { ...gap(), initiative: [6, 1, 6, 1], swing: [2, 2] });
    expect(swingers(events)).toEqual(["A1", "B1"]);
  });

  it("S16 costs the charged player's team when the scorpion beats both", () => {
    const circle = litCircle({ score: [2, 2] });
    playCharge(circle, gap(1, 2, 6));
    expect(circle).toMatchObject({ score: [1, 2], innings: [{ end: "escaped" }] });
  });

  it("S17 lets them swing, quickest first, until one hits", () => {
    expect(swingers(playCharge(litCircle(), { ...gap(4, 5, 1, 15), damage: [1] }))).toEqual(["A1", "B1"]);
  });

  it("S17 costs the team of the last to miss, and gives no swing to the slower", () => {
    const circle = litCircle({ score: [2, 2] });
    expect(swingers(playCharge(circle, gap(6, 1, 3, 2)))).toEqual(["A1", "B3"]);
    expect(circle.score).toEqual([2, 1]);
  });
});

describe("score and end", () => {
  it.each([
    ["a Single", {}, { swing: [15], damage: [1] }, 1],
    ["a Double", { hp: 3 }, { swing: [15], damage: [3] }, 2],
    ["a Triple", {}, { swing: [20] }, 3],
    ["a natural 20 without the optional rule", { triples: false }, { swing: [20], damage: [1] }, 1],
  ])("S18 scores %s", (_, terms, script, points) => {
    const circle = litCircle(terms);
    playCharge(circle, { ...A1_FIRST, ...script });
    expect(circle.score).toEqual([points, 0]);
  });

  it("S19 applies the floor at each loss", () => {
    const circle = litCircle();
    playCharge(circle, { ...SCORPION_FIRST, sting: [15], save: [20], swing: [15], damage: [1] });
    expect(circle.score).toEqual([1, 0]);
  });

  it("S2, S20 gives the match to the higher score after the last inning", () => {
    const circle = litCircle({ innings: 1, score: [0, 4] });
    playCharge(circle, { ...A1_FIRST, swing: [20] });
    expect(circle).toMatchObject({ phase: "over", winner: 1, byDefault: false });
  });

  it("S21 ends at once against a team with nobody conscious, whatever the score", () => {
    const circle = litCircle({ size: 1, score: [9, 0] });
    playCharge(circle, { ...SCORPION_FIRST, sting: [15], save: [1], poison: [[1, 1, 1]] });
    expect(circle).toMatchObject({ phase: "over", winner: 1, byDefault: true, round: 1 });
  });

  it("S21 applies when a team's last player leaves the table", () => {
    const circle = litCircle({ size: 1 });
    updatePlayer(circle, player(circle, "B1"), null, []);
    expect(circle).toMatchObject({ winner: 0, byDefault: true });
  });

  it("S22 wakes a sleeper for the first charge after their last round, in time to be drawn", () => {
    const circle = { ...litCircle(), round: 3 };
    Object.assign(player(circle, "A1"), { condition: "asleep", sleepsUntil: 4 });
    expect(find(playCharge(circle, A1_HITS), "charged").who).toBe("B1");
    expect(playCharge(circle, A1_HITS).slice(0, 2)).toMatchObject([{ type: "woke" }, { who: "A1" }]);
  });

  it("S23 leaves level scores to the GM: a draw, or one more scorpion", () => {
    const circle = litCircle({ innings: 1, score: [0, 3] });
    expect(() => callDraw(circle, [])).toThrow("notLevel");
    playCharge(circle, { ...A1_FIRST, swing: [20] });
    const drawn = structuredClone(circle);
    callDraw(drawn, []);
    oneMoreScorpion(circle, []);
    expect(drawn).toMatchObject({ phase: "over", winner: null });
    expect(circle).toMatchObject({ phase: "playing", agreedInnings: 2 });
  });
});
