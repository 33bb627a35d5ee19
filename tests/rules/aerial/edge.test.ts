import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MANOEUVRES } from "../../../module/rules/aerial/flight/autopilot";
import { legsTo } from "../../../module/rules/aerial/flight/draft";
import { envelopeOf } from "../../../module/rules/aerial/flight/envelope";
import { problemsWith } from "../../../module/rules/aerial/flight/fly";
import { carryOutOrder } from "../../../module/rules/aerial/flight/orders";
import { reachOutline } from "../../../module/rules/aerial/flight/path";
import { pilot } from "../../../module/rules/aerial/flight/pilot";
import { flatDistance } from "../../../module/rules/aerial/sky/space";
import { sum } from "../../../module/rules/lists";
import { scripted } from "../../support/script";
import { flier, flightContext, legs } from "./fliers";

const run = (air, order) => scripted(carryOutOrder(air, order), {});
const plan = (...list) => ({ legs: legs(...list), bombingRun: false });
const move = (air, flight, allowed = false) => run(air, { type: "move", who: "griffon", plan: flight, allowed });
const lengthOf = (path) => sum(path.slice(1).map((corner, index) => flatDistance(path[index], corner)));

/** The map ends at 500, so the centre of a griffon goes as far as 495. */
const facingEast = (x, sky = {}, changes = {}) =>
  flightContext([flier("griffon", [x, 0, 100], { heading: 90, ...changes })], sky);

describe("A32: the edge of the map", () => {
  it("is a fault in a plan that crosses it, even one that comes back", () => {
    const air = facingEast(470);
    const faults = (flight) => problemsWith(air, air.fliers.griffon, flight);
    expect(faults(plan([0, 25, 0]))).toEqual([]);
    expect(faults(plan([0, 10, 0], [0, 60, 0]))).toMatchObject([{ rule: "A32", leg: 1, limit: 25 }]);
    expect(faults(plan([0, 20, 0], [60, 20, 0], [60, 20, 0]))).toMatchObject([{ rule: "A32", leg: 1 }]);
    expect(() => move(air, plan([0, 70, 0]))).toThrow("illegalFlight");
  });

  it("stops a flight that the GM allows, and the event has the distance flown", () => {
    const air = facingEast(480);
    move(air, plan([0, 70, 0]), true);
    expect(air.fliers.griffon.position.x).toBe(495);
    expect(air.events).toMatchObject([{ forward: expect.closeTo(15), problem: { fault: "offTheMap" } }]);
  });

  it("stops a player's flier that holds its course", () => {
    const air = facingEast(480, {}, { played: true });
    run(air, { type: "fly" });
    expect(air.events).toMatchObject([{ forward: expect.closeTo(15), note: "unplanned" }]);
  });

  it.each([
    [400, [30]],
    [485, [10]],
    [495, []],
  ])("stops the wind: from %i a flier drifts %j", (x, drifts) => {
    const air = facingEast(x, { weather: [{ floor: 0, direction: 90, speed: 30, gust: 0 }] });
    run(air, { type: "wind" });
    expect(air.events).toMatchObject(drifts.map((feet) => ({ type: "drifted", feet })));
    expect(air.fliers.griffon.position.x).toBe(x + sum(drifts));
  });

  it("bounds the area that the planner shades", () => {
    const air = facingEast(460);
    const { griffon } = air.fliers;
    const outline = reachOutline(envelopeOf(air, griffon), [], griffon);
    expect(Math.max(...outline.map(({ x }) => x))).toBeCloseTo(495, 0);
  });

  it("lets a cornered flier turn back with one click, and then turn as usual", () => {
    const air = facingEast(495, { movement: "inTurn" });
    const { griffon } = air.fliers;
    move(air, { legs: legsTo(envelopeOf(air, griffon), [], griffon, { x: 455, y: 0 }, 2), bombingRun: false });
    expect(griffon.position.x).toBe(455);
    expect(problemsWith(air, griffon, plan([60, 20, 0]))).toEqual([]);
    expect(problemsWith(air, griffon, plan([90, 20, 0]))).toMatchObject([{ fault: "turnTooWide" }]);
    expect(() => move(facingEast(400), plan([180, 40, 0]))).toThrow("illegalFlight");
  });

  it("does not trap one that flees or circles", () => {
    for (const manoeuvre of ["flee", "circle"] as const) {
      const air = flightContext([
        flier("griffon", [495, 0, 100], { heading: 90 }),
        flier("foe", [470, 0, 100], { side: -1 }),
      ]);
      move(air, pilot(air, air.fliers.griffon, manoeuvre));
      expect(air.events).toMatchObject([{ forward: expect.closeTo(80) }]);
    }
  });

  it("is kept by every automatic plan, whose event has the length of the path", async () => {
    const place = fc.tuple(
      fc.integer({ min: 380, max: 520 }),
      fc.integer({ min: 380, max: 520 }),
      fc.integer({ min: 5, max: 150 }),
    );
    const heading = fc.integer({ min: 0, max: 359 });
    const drawn = { at: place, foeAt: place, heading, foeHeading: heading, stalling: fc.boolean() };
    await fc.assert(
      fc.property(fc.record(drawn), fc.constantFrom(...MANOEUVRES), (each, manoeuvre) => {
        const griffon = flier("griffon", each.at, { heading: each.heading });
        const air = flightContext([griffon, flier("foe", each.foeAt, { heading: each.foeHeading, side: -1 })]);
        air.field.stalling = each.stalling;
        move(air, pilot(air, griffon, manoeuvre));
        expect(air.events).toMatchObject([{ forward: expect.closeTo(lengthOf(griffon.path), 0), note: null }]);
        for (const { x, y } of griffon.path) {
          expect(x).toBeLessThan(Math.max(495, each.at[0]) + 0.25);
          expect(y).toBeLessThan(Math.max(495, each.at[1]) + 0.25);
        }
      }),
      { numRuns: 2000, seed: 14 },
    );
  });
});

it("A7: a landing's event has the distance flown before the ground", () => {
  const air = flightContext([flier("griffon", [0, 0, 20])]);
  move(air, plan([0, 80, -40]));
  expect(air.events).toMatchObject([{ forward: expect.closeTo(40), to: 0 }]);
  expect(air.fliers.griffon.position).toMatchObject({ y: -40, z: 0 });
});
