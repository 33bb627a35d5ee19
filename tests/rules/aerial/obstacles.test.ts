import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MANOEUVRES } from "../../../module/rules/aerial/flight/autopilot";
import { checkFlight } from "../../../module/rules/aerial/flight/check";
import { legsTo } from "../../../module/rules/aerial/flight/draft";
import { envelopeOf } from "../../../module/rules/aerial/flight/envelope";
import { problemsWith } from "../../../module/rules/aerial/flight/fly";
import { carryOutOrder } from "../../../module/rules/aerial/flight/orders";
import { reachOutline } from "../../../module/rules/aerial/flight/path";
import { pilot } from "../../../module/rules/aerial/flight/pilot";
import { isAirborne } from "../../../module/rules/aerial/sky/flier";
import { edgeDistance, interpolate } from "../../../module/rules/aerial/sky/space";
import { scripted } from "../../support/script";
import { block, flier, flightContext, legs } from "./fliers";

const run = (air, order, script = {}) => scripted(carryOutOrder(air, order), script);
const plan = (...list) => ({ legs: legs(...list), bombingRun: false });
const move = (air, flight, allowed = false, script = {}) =>
  run(air, { type: "move", who: "griffon", plan: flight, allowed }, script);
const faults = (air, flight) => problemsWith(air, air.fliers.griffon, flight);

/** It stands 30 to 50 feet east of the origin. */
const tower = block(30, -10, 20, 20, 60);
const facingTower = (at, changes = {}, sky = {}) =>
  flightContext([flier("griffon", at, { heading: 90, ...changes })], { obstacles: [tower], ...sky });

describe("A32: flying among obstacles", () => {
  it("goes over and beside one, but not through it", () => {
    expect(faults(facingTower([0, 0, 50]), plan([0, 80, 0]))).toMatchObject([
      { fault: "meetsObstacle", rule: "A32", obstacle: "Tower", leg: 0, limit: 29.5 },
    ]);
    expect(faults(facingTower([0, 0, 60]), plan([0, 80, 0]))).toEqual([]);
    expect(faults(facingTower([0, 10, 50]), plan([0, 80, 0]))).toEqual([]);
    expect(faults(facingTower([0, 0, 45]), plan([0, 60, 20]))).toMatchObject([{ fault: "meetsObstacle" }]);
  });

  it("goes under a bridge and not up into it, and about in a courtyard", () => {
    const bridge = { obstacles: [{ ...tower, bottom: 40 }] };
    expect(faults(facingTower([0, 0, 30], {}, bridge), plan([0, 80, 0]))).toEqual([]);
    expect(faults(facingTower([25, 0, 30], {}, bridge), plan([0, 20, 20]))).toMatchObject([{ rule: "A32" }]);
    const keep = {
      obstacles: [
        { ...tower, outlines: [...block(-30, -30, 60, 60, 0).outlines, ...block(-20, -20, 40, 40, 0).outlines] },
      ],
    };
    expect(faults(facingTower([0, 0, 30], {}, keep), plan([0, 15, 0]))).toEqual([]);
    expect(faults(facingTower([0, 0, 30], {}, keep), plan([0, 25, 0]))).toMatchObject([{ limit: 19.5 }]);
  });

  it("stops at the wall a flight that the GM allows, and the wind", () => {
    const air = facingTower([0, 0, 50]);
    move(air, plan([0, 80, 0]), true);
    expect(air.fliers.griffon.position.x).toBe(29.5);
    const windy = facingTower([10, 0, 50], {}, { weather: [{ floor: 0, direction: 90, speed: 30, gust: 0 }] });
    run(windy, { type: "wind" });
    expect(windy.fliers.griffon.position.x).toBe(29.5);
  });

  it("lands on top, even when a wound says that it must descend further", () => {
    const injuries = [{ location: "body", below: 25, effects: [{ type: "mustLand" }] }];
    const air = facingTower([0, 0, 80], { hp: 5, injuries });
    move(air, plan([0, 40, -20]));
    expect(air.events).toMatchObject([{ onto: "Tower", to: 60 }]);
    expect(isAirborne(air.sky, air.fliers.griffon)).toBe(false);
  });

  it("crashes on top from a steep dive, by the height above it", () => {
    const air = facingTower([40, 0, 110]);
    move(air, plan([0, 0, -110]), false, { crash: [[1, 1, 1, 1, 1]] });
    expect(air.events).toContainEqual(expect.objectContaining({ type: "crashed", height: 50 }));
    expect(air.fliers.griffon.position.z).toBe(60);
  });

  it("keeps the planner's reach out of it", () => {
    const air = facingTower([0, 0, 50]);
    const outline = reachOutline(envelopeOf(air, air.fliers.griffon), [], air.fliers.griffon);
    expect(Math.max(...outline.filter(({ y }) => Math.abs(y) < 9).map(({ x }) => x))).toBeLessThan(30);
  });

  it("refuses a flier with no way out, and leaves it where it is when everyone flies", () => {
    const air = facingTower([40, 0, 30]);
    expect(() => move(air, plan([0, 40, 0]), true)).toThrow("noWayOut");
    run(air, { type: "fly" });
    expect(air.events).toMatchObject([{ note: "trapped", problem: { obstacle: "Tower" } }]);
    expect(air.fliers.griffon.position).toEqual({ x: 40, y: 0, z: 30 });
  });
});

describe("A32: the autopilot", () => {
  it.each([
    ["round a tower that is too tall to fly over", block(30, -20, 40, 40, 1000), [120, 0, 50]],
    ["over a wall that is too long to fly round", block(30, -600, 10, 1200, 150), [120, 0, 50]],
    ["up to an archer on a tower", block(30, -20, 40, 40, 120), [50, 0, 120]],
  ])("finds its way %s", (_name, obstacle, at) => {
    const foe = flier("foe", at as [number, number, number], { side: -1, flySpeed: null });
    const griffon = flier("griffon", [0, 0, 50], { heading: 90 });
    const air = flightContext([griffon, foe], { obstacles: [obstacle] });
    for (let round = 2; round < 10 && edgeDistance(griffon, foe) > 10; round++) {
      run(air, { type: "fly" });
      run(air, { type: "round", round });
      griffon.path = [];
    }
    expect(edgeDistance(griffon, foe)).toBeLessThanOrEqual(10);
  });

  it("never passes through an obstacle or off the map", async () => {
    const between = (min, max) => fc.integer({ min, max });
    // Rectangles at any angle, for which the test has a measure of its own.
    const slab = fc.record({
      x: between(380, 500),
      y: between(380, 500),
      long: between(1, 50),
      wide: between(1, 25),
      turn: between(0, 179),
      top: between(10, 200),
      bottom: fc.constantFrom(null, null, 5),
    });
    const frame = ({ turn }) => [Math.cos((turn * Math.PI) / 180), Math.sin((turn * Math.PI) / 180)];
    const cornersOf = (each) => {
      const [cos, sin] = frame(each);
      return [
        [1, 1],
        [1, -1],
        [-1, -1],
        [-1, 1],
      ].map(([along, across]) => ({
        x: each.x + along * each.long * cos - across * each.wide * sin,
        y: each.y + along * each.long * sin + across * each.wide * cos,
      }));
    };
    const depthIn = (each, { x, y, z }) => {
      const [[cos, sin], east, south] = [frame(each), x - each.x, y - each.y];
      const flat = [each.long - Math.abs(east * cos + south * sin), each.wide - Math.abs(south * cos - east * sin)];
      return Math.min(...flat, each.top - z, z - (each.bottom ?? -Infinity) + 0.5);
    };
    const place = fc.tuple(between(360, 495), between(360, 495), between(5, 150));
    const drawn = fc.record({
      slabs: fc.array(slab, { minLength: 1, maxLength: 4 }),
      at: place,
      foeAt: place,
      heading: between(0, 359),
      speed: between(20, 200),
      stalling: fc.boolean(),
      mustLand: fc.boolean(),
      manoeuvre: fc.constantFrom(...MANOEUVRES),
    });
    let hindered = 0;
    await fc.assert(
      fc.property(drawn, ({ slabs, at, foeAt, heading, speed, stalling, mustLand, manoeuvre }) => {
        const injuries = mustLand ? [{ location: "body", below: 25, effects: [{ type: "mustLand" }] }] : [];
        const griffon = flier("griffon", at, { heading, flySpeed: speed, injuries, hp: 5 });
        fc.pre(slabs.every((each) => depthIn(each, griffon.position) <= 0));
        const air = flightContext([griffon, flier("foe", foeAt, { side: -1 })]);
        air.field.stalling = stalling;
        const heedless = pilot(air, griffon, manoeuvre);
        air.sky.obstacles = slabs.map((each) => ({
          name: "Slab",
          outlines: [cornersOf(each)],
          top: each.top,
          bottom: each.bottom,
        }));
        hindered += Number(faults(air, heedless).length > 0);

        const flight = pilot(air, griffon, manoeuvre);
        expect(faults(air, flight)).toEqual([]);
        move(air, flight);
        const { path } = griffon;
        const points = path
          .slice(1)
          .flatMap((to, leg) => Array.from({ length: 101 }, (_, step) => interpolate(path[leg], to, step / 100)));
        expect(Math.max(0, ...points.flatMap((point) => slabs.map((each) => depthIn(each, point))))).toBeLessThan(0.55);
        expect(Math.max(...path.flatMap(({ x, y }) => [x, y]))).toBeLessThan(495.25);
      }),
      { numRuns: 1000, seed: 15 },
    );
    expect(hindered).toBeGreaterThan(100);
  });
});

describe("A33: taking off", () => {
  it.each([
    ["the ground", [0, 0, 0], { x: -40, y: 0 }],
    ["a tower", [40, 0, 60], { x: 0, y: 0 }],
  ])("is on any heading from %s, and uses up no turn", (_name, at, spot) => {
    const air = facingTower(at, { flight: { ...flier("").flight, turns: 0 } });
    const { griffon } = air.fliers;
    const [leg] = legsTo(envelopeOf(air, griffon), [], griffon, spot, 2);
    move(air, { legs: [{ ...leg, climb: 20 }], bombingRun: true });
    expect(griffon).toMatchObject({ heading: 270, position: { x: spot.x } });
    expect(air.sky.tracks.griffon.legs).toMatchObject([{ turn: 0 }]);
  });

  it("frees no later turn, and nothing in checkFlight", () => {
    expect(faults(facingTower([0, 0, 0]), plan([180, 20, 10], [90, 20, 0]))).toMatchObject([{ fault: "turnTooWide" }]);
    const onTheGround = { speed: 80, turns: 4, turnSpacing: 20, maxTurn: 60, height: 0 };
    expect(checkFlight(onTheGround, legs([180, 20, 10])).legal).toBe(false);
  });
});

it.each([
  [true, -60, 1],
  [true, -40, 0],
  [undefined, -60, 0],
])("A34: with the option %s, a dive of %i feet calls for %i slip checks", (slipAfterDive, climb, checks) => {
  const air = flightContext([flier("griffon"), flier("knight", undefined, { mount: "griffon" })], { slipAfterDive });
  move(air, plan([0, 0, climb]), false, checks ? { stayMounted: [20] } : {});
  expect(air.events.filter(({ type }) => type === "unseating")).toHaveLength(checks);
});

describe("A30: granted flight", () => {
  function granted(rounds, changes = {}, at: [number, number, number] = [40, 0, 80]) {
    const air = facingTower(at, { flySpeed: null, ...changes });
    run(air, { type: "grantFlight", who: "griffon", grant: { speed: 60, turnClass: "nimble", rounds } });
    return air;
  }
  const types = (air) => air.events.map(({ type }) => type);

  it("warns in its last round, and then the creature falls as far as what is under it", () => {
    const air = granted(2);
    run(air, { type: "round", round: 2 });
    expect(types(air)).toEqual(["flightGranted", "lastRound"]);
    run(air, { type: "round", round: 3 }, { lostFlight: ["falls"], crash: [[2, 3]] });
    expect(air.fliers.griffon).toMatchObject({ flySpeed: null, hp: 35, position: { z: 60 } });
  });

  it("ends in a gentle landing if the GM says so", () => {
    const air = granted(null);
    run(air, { type: "round", round: 2 });
    run(air, { type: "endFlight", who: "griffon" }, { lostFlight: ["lands"] });
    expect(air.fliers.griffon).toMatchObject({ hp: 40, position: { z: 60 } });
    expect(() => run(air, { type: "endFlight", who: "griffon" })).toThrow("noGrantedFlight");
  });

  it("drops nobody who is standing, or has wings of their own", () => {
    for (const air of [granted(1, {}, [0, 0, 0]), granted(1, { flySpeed: 30 })]) {
      run(air, { type: "round", round: 2 });
      expect(types(air)).toEqual(["flightGranted", "lastRound", "flightEnded"]);
    }
  });
});
