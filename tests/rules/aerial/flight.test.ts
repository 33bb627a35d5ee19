import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { autoPlan, MANOEUVRES } from "../../../module/rules/aerial/flight/autopilot";
import { checkFlight } from "../../../module/rules/aerial/flight/check";
import { draftOf, legsTo, planOf } from "../../../module/rules/aerial/flight/draft";
import { endOf, legsThrough, reachOutline, remainingAfter, trace } from "../../../module/rules/aerial/flight/path";
import { closestApproach, edgeDistance, flatDistance, turnBetween } from "../../../module/rules/aerial/sky/space";
import { legs } from "./fliers";

const DRAGON = { speed: 80, turns: 3, turnSpacing: 25, maxTurn: 60, sinceLastTurn: 25, bombingRun: false };
const faults = (changes, ...list) =>
  checkFlight({ ...DRAGON, ...changes }, legs(...list)).problems.map(({ fault }) => fault);
const pose = (x, y, z, heading = 0) => ({ position: { x, y, z }, heading });
const near = (x, y, z) => ({ x: expect.closeTo(x), y: expect.closeTo(y), z: expect.closeTo(z) });

describe("a drag on a grid of 5 ft", () => {
  it.each([
    ["a rider's, half a cell off the mount's line", 90, [32.5, 2.5], [0, 30]],
    ["the same, the other way", 270, [-27.5, 2.5], [0, 25]],
    ["a rider's on a diagonal", 135, [22.5, 17.5], [0, 28.5]],
    ["one along a heading that the grid does not follow", 110, [35, 15], [0, 38]],
    ["one that snaps a little past the hardest turn", 90, [22.5, 27.5], [45, 35]],
    ["one to the next row of cells", 90, [30, 5], [expect.closeTo(9.46), 30.5]],
    ["a step of one cell off a diagonal", 45, [5, 0], [45, 5]],
    ["one straight back", 90, [-20, 0], [180, 20]],
  ])("reads %s", (_name, heading, [x, y], [turn, forward]) => {
    expect(legsThrough(pose(0, 0, 0, heading), [{ x, y, z: 0 }], 45, 5)).toEqual([{ turn, forward, climb: 0 }]);
  });
});

describe("checkFlight", () => {
  it.each([
    ["the article's shallow dive", {}, [[0, 80, -40]], []],
    ["five feet too deep", {}, [[0, 80, -45]], ["shallowDiveTooDeep"]],
    ["the article's steep dive", {}, [[0, 8, -120]], []],
    ["a steep dive that drifts too far", {}, [[0, 10, -120]], ["shallowDiveTooDeep"]],
    ["a turn in a steep dive", {}, [[60, 5, -100]], ["turnInSteepDive"]],
    ["the article's climb", {}, [[0, 40, 40]], []],
    ["a climb steeper than 45 degrees", {}, [[0, 35, 40]], ["climbTooSteep"]],
    ["a climb that is not paid for", {}, [[0, 45, 40]], ["climbUnpaid"]],
    [
      "a dive does not pay for a climb",
      {},
      [
        [0, 40, -30],
        [0, 40, 30],
      ],
      ["climbUnpaid"],
    ],
    [
      "three spaced turns",
      {},
      [
        [60, 25, 0],
        [60, 25, 0],
        [-60, 30, 0],
      ],
      [],
    ],
    [
      "a fourth turn",
      {},
      [
        [60, 25, 0],
        [60, 25, 0],
        [60, 25, 0],
        [60, 5, 0],
      ],
      ["tooManyTurns"],
    ],
    [
      "turns too close",
      {},
      [
        [60, 20, 0],
        [60, 25, 0],
      ],
      ["turnTooSoon"],
    ],
    ["too soon after last round's turn", { sinceLastTurn: 10 }, [[60, 40, 0]], ["turnTooSoon"]],
    ["too wide", {}, [[90, 40, 0]], ["turnTooWide"]],
    ["a turn on a bombing run", { bombingRun: true }, [[60, 40, 0]], ["turnOnBombingRun"]],
    ["holding still", {}, [], []],
    ["A3: a foot too far", {}, [[0, 81, 0]], ["tooFar"]],
    ["A3: backwards", {}, [[0, -10, 0]], ["backwards"]],
    [
      "A4: turns in a shallow dive",
      {},
      [
        [60, 40, -20],
        [60, 40, -20],
      ],
      [],
    ],
    ["A5: deeper than one and a half times S", {}, [[0, 0, -121]], ["steepDiveTooDeep"]],
    ["A6: a clumsy flier at its ratio", { climbRatio: 0.5 }, [[0, 50, 25]], []],
    ["A6: a clumsy flier past its ratio", { climbRatio: 0.5 }, [[0, 50, 30]], ["climbTooSteep"]],
    [
      "A6: a steep leg that level flight makes good",
      {},
      [
        [0, 0, 30],
        [0, 30, 0],
      ],
      [],
    ],
    ["A7: straight down", {}, [[0, 0, -120]], []],
    [
      "A7: pulling up from a steep dive",
      {},
      [
        [0, 3, -100],
        [0, 5, 5],
      ],
      ["climbInSteepDive"],
    ],
    ["A7: S is not rounded", { speed: 22.5 }, [[0, 22.5, -11.25]], []],
    ["A8: a new flier turns at once", { sinceLastTurn: null }, [[60, 10, 0]], []],
    [
      "A8: last round's distance counts",
      { sinceLastTurn: 10 },
      [
        [0, 15, 0],
        [60, 10, 0],
      ],
      [],
    ],
    [
      "A8: height is no part of the spacing",
      { sinceLastTurn: 0 },
      [
        [0, 20, -20],
        [60, 10, 0],
      ],
      ["turnTooSoon"],
    ],
    ["A8: 60° on a square grid", { maxTurn: 45 }, [[-60, 40, 0]], ["turnTooWide"]],
    ["A8: stalling", { stalls: true }, [[0, 19, 0]], ["tooSlow"]],
    ["A8: a quarter of S keeps it up", { stalls: true }, [[0, 20, 0]], []],
    ["A8: so does descending", { stalls: true }, [[0, 0, -5]], []],
    ["A8: nobody stalls on the ground", { stalls: true, height: 0 }, [], []],
    ["A9: a bombing run may climb", { bombingRun: true }, [[0, 40, 20]], []],
    ["no climbing", { noClimbing: true }, [[0, 40, 5]], ["cannotClimb"]],
    ["must land: too little descent", { mustLand: true, height: 100 }, [[0, 40, -35]], ["mustLand"]],
    ["must land: half of S", { mustLand: true, height: 100 }, [[0, 40, -40]], []],
    ["must land: to the ground", { mustLand: true, height: 15 }, [[0, 40, -15]], []],
    ["must land: no take-off", { mustLand: true, height: 0 }, [[0, 40, 10]], ["cannotClimb"]],
    ["no speed", { speed: 0 }, [[0, 5, 0]], ["tooFar"]],
  ])("%s", (_about, changes, list, expected) => {
    expect(faults(changes, ...list)).toEqual(expected);
    expect(checkFlight({ ...DRAGON, ...changes }, legs(...list)).legal).toBe(expected.length === 0);
  });

  it("names the rule, the leg at which the flight goes wrong, and the figures", () => {
    expect(checkFlight(DRAGON, legs([0, 50, 0], [0, 40, 0], [0, 5, 0])).problems).toEqual([
      { fault: "tooFar", rule: "A3", leg: 1, actual: 95, limit: 80 },
    ]);
  });

  it.each([
    [{ ...DRAGON, speed: NaN }, [], "flier.speed"],
    [{ ...DRAGON, turns: undefined }, [], "flier.turns"],
    [DRAGON, legs([0, 10, 0], [0, "ten", 0]), "legs.1.forward"],
    [DRAGON, legs([Infinity, 10, 0]), "legs.0.turn"],
    [DRAGON, null, "legs"],
    [DRAGON, new Array(101).fill({ turn: 0, forward: 0, climb: 0 }), "tooManyLegs"],
  ])("refuses what is not a flight (%#)", (flier, flight, cause) => {
    expect(() => checkFlight(flier, flight)).toThrow(cause);
  });
});

describe("paths", () => {
  it("turns first, clockwise from north, and then flies", () => {
    expect(endOf(trace(pose(0, 0, 50), legs([0, 10, 0], [90, 20, 5])))).toEqual({
      position: near(20, -10, 55),
      heading: 90,
    });
  });

  it("A7: ends where it meets the ground", () => {
    const path = trace(pose(0, 0, 30), legs([0, 80, -40], [0, 10, 10]), 10);
    expect(path).toHaveLength(2);
    expect(endOf(path).position).toEqual(near(0, -40, 10));
  });

  it("reads a drag along a row of hexes as a turn of 60°, though pixels are whole", () => {
    expect(legsThrough(pose(0, 0, 20), [{ x: 21.7, y: -12.45, z: 20 }], 60)).toEqual(legs([60, 25, 0]));
  });

  it("says what is left", () => {
    expect(remainingAfter({ ...DRAGON, height: 200 }, [])).toEqual({
      maxTurn: 60,
      forward: 80,
      turns: 3,
      untilTurn: 0,
      climb: 40,
      descent: 120,
    });
    expect(remainingAfter({ ...DRAGON, height: 200 }, legs([60, 20, 10]))).toEqual({
      maxTurn: 60,
      forward: 50,
      turns: 2,
      untilTurn: 5,
      climb: 30,
      descent: 40,
    });
  });

  it("reaches S straight ahead, and only there with no turns left", () => {
    const rim = reachOutline(DRAGON, [], pose(0, 0, 0));
    expect(Math.max(...rim.map((point) => flatDistance({ x: 0, y: 0 }, point)))).toBeCloseTo(80);
    expect(rim.some(({ y }) => y > 0)).toBe(true);
    expect(reachOutline({ ...DRAGON, turns: 0 }, [], pose(0, 0, 0)).every(({ x }) => x === 0)).toBe(true);
  });
});

describe("distances", () => {
  it("A7: a token is as tall as it is wide", () => {
    expect(edgeDistance({ ...pose(0, 0, 0), width: 10 }, { ...pose(0, 0, 25), width: 5 })).toBe(15);
    expect(edgeDistance({ ...pose(0, 0, 0), width: 10 }, { ...pose(13, 0, 14), width: 10 })).toBe(5);
  });

  const mover = (start, ...list) => {
    const path = trace(start, legs(...list));
    return { ...endOf(path), path, width: 10 };
  };

  it("finds a head-on pass, face to face", () => {
    const pass = closestApproach(mover(pose(0, 0, 50, 90), [0, 80, 0]), mover(pose(80, 0, 50, 270), [0, 80, 0]));
    expect(pass.distance).toBe(0);
    expect(pass.first.position.x).toBeLessThan(pass.second.position.x);
  });

  it("does not join paths that cross at different moments", () => {
    const pass = closestApproach(mover(pose(0, 0, 50, 90), [0, 80, 0]), mover(pose(75, 5, 50, 0), [0, 80, 0]));
    expect(pass.distance).toBeGreaterThan(10);
  });
});

describe("automatic plans", () => {
  const number = (min, max) => fc.oneof(fc.integer({ min, max }), fc.double({ min, max, noNaN: true }));
  const envelopes = fc.record({
    speed: number(0, 400),
    turns: fc.integer({ min: 0, max: 40 }),
    turnSpacing: number(0, 60),
    maxTurn: fc.constantFrom(45, 60),
    sinceLastTurn: fc.option(number(0, 100)),
    bombingRun: fc.boolean(),
    climbRatio: fc.constantFrom(0, 0.25, 0.5, 1),
    height: number(0, 500),
    noClimbing: fc.boolean(),
    mustLand: fc.boolean(),
    stalls: fc.boolean(),
  });
  const sightings = fc.record({
    position: fc.record({ x: number(-150, 150), y: number(-150, 150), z: number(0, 500) }),
    heading: number(0, 360),
    width: number(2, 30),
    pace: number(0, 200),
  });

  it("are never illegal, and never meet the ground unless the flier must land", async () => {
    await fc.assert(
      fc.property(
        fc.constantFrom(...MANOEUVRES),
        envelopes,
        sightings,
        fc.option(sightings),
        (manoeuvre, flier, seen, foe) => {
          const self = { ...seen, position: { ...seen.position, z: flier.height } };
          const plan = autoPlan(manoeuvre, flier, self, foe);
          expect(checkFlight(flier, plan).problems).toEqual([]);
          const lowest = flier.mustLand ? 0 : Math.min(5, flier.height);
          expect(endOf(trace(self, plan)).position.z).toBeGreaterThan(lowest - 0.01);
        },
      ),
      { numRuns: 5000 },
    );
  });

  const GRIFFON = { speed: 120, turns: 4, turnSpacing: 20, maxTurn: 60, height: 60 };
  const self = { ...pose(0, 0, 60), width: 10, pace: 50 };
  const foe = { ...pose(70, -20, 70, 0), width: 10, pace: 30 };
  const foeAfter = { ...pose(70, -50, 70, 0), width: 10 };
  const after = (manoeuvre, other = foe) => ({
    ...endOf(trace(self, autoPlan(manoeuvre, GRIFFON, self, other))),
    width: 10,
  });

  it("intercept where the foe is going", () => {
    expect(edgeDistance(after("intercept"), foeAfter)).toBeLessThanOrEqual(10);
  });

  it("dive steeply on a foe far below", () => {
    const high = { ...self, ...pose(0, 0, 200) };
    const below = { ...pose(5, 0, 40), width: 10, pace: 0 };
    expect(autoPlan("intercept", { ...GRIFFON, height: 200 }, high, below)).toEqual(legs([0, 0, -160]));
  });

  it("pursue to the foe's tail", () => {
    expect(after("pursue").position).toEqual(near(70, -35, 70));
  });

  it("flee at full speed, turning away", () => {
    expect(after("flee").position.x).toBeLessThan(-90);
  });

  it("circle towards the foe's side", () => {
    expect(turnBetween(0, after("circle").heading)).toBeCloseTo(-120);
    expect(after("circle").position.x).toBeGreaterThan(-20);
  });

  it("hold course at the same pace", () => {
    expect(after("hold").position).toEqual(near(0, -50, 60));
  });
});

describe("clicking out a plan", () => {
  const start = pose(0, 0, 50);
  const click = (x, y) => legsTo(DRAGON, [], start, { x, y }, 2);

  it("takes a click beside the line of flight for no turn, and one just too far for the furthest", () => {
    expect(click(1.5, -81)).toEqual(legs([0, 80, 0]));
  });

  it("banks round to a spot that one turn would not reach", () => {
    const route = click(45, 5);
    expect(route.length).toBeGreaterThan(1);
    expect(checkFlight(DRAGON, route).legal).toBe(true);
    expect(endOf(trace(start, route)).position).toEqual(near(45, 5, 50));
  });

  it("gives the straight, illegal leg to a spot out of reach", () => {
    expect(click(0, 60)).toEqual(legs([180, 60, 0]));
  });

  it("spreads the altitude along the path, and gives a bare climb the run that it needs", () => {
    const draft = { legs: legs([0, 30, 0], [60, 10, 0]), rise: 20, bombingRun: false };
    expect(planOf(draft, DRAGON).legs).toEqual(legs([0, 30, 15], [60, 10, 5]));
    expect(draftOf(planOf(draft, DRAGON))).toEqual(draft);
    expect(planOf({ ...draft, legs: [] }, { ...DRAGON, climbRatio: 0.5 }).legs).toEqual(legs([0, 40, 20]));
  });
});
