import * as fc from "fast-check";
import * as v from "valibot";
import { expect, it } from "vitest";
import { dice } from "../../../module/rules/dice/formula";
import { seededRoller } from "../../../module/rules/dice/seeded";
import { CircleSchema, copyCircle } from "../../../module/rules/scorpion/circle";
import { play, playOut } from "../../../module/rules/scorpion/play";
import { simulate } from "../../../module/rules/steps/simulate";
import { circleOf } from "./circles";

const stats = fc.record({
  hp: fc.integer({ min: 1, max: 12 }),
  ac: fc.integer({ min: 5, max: 25 }),
  attack: fc.integer({ min: -5, max: 20 }).map((bonus) => dice(1, 20, bonus)),
  initiative: fc.integer({ min: -6, max: 6 }),
});
const terms = fc.record({
  size: fc.integer({ min: 1, max: 6 }),
  innings: fc.integer({ min: 1, max: 8 }),
  triples: fc.boolean(),
  a: stats,
  b: stats,
});

it("ends every match, and never shows a negative score on the way", async () => {
  const property = fc.property(terms, fc.integer(), (terms, seed) => {
    const circle = circleOf(terms);
    const roller = seededRoller(seed);
    for (let charges = 0; circle.phase === "playing"; charges++) {
      expect(charges).toBeLessThan(500);
      simulate(play(circle, "charge", []), roller);
      expect(Math.min(...circle.score)).toBeGreaterThanOrEqual(0);
    }
    expect(circle.innings.reduce((total, { points }) => total + points[0], 0)).toBe(circle.score[0]);
    expect(v.parse(CircleSchema, circle)).toEqual(circle);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

it("leaves the original untouched when a copy is played", () => {
  const circle = circleOf();
  simulate(play(circle, "charge", []), seededRoller(3));
  const before = structuredClone(circle);
  simulate(playOut(copyCircle(circle), []), seededRoller(4));
  expect(circle).toEqual(before);
});

const side = (hp, ac, attack, damage, initiative, target) => ({
  hp,
  ac,
  initiative,
  attack: dice(1, 20, attack),
  damage: dice(1, 4, damage),
  save: { bonus: 0, target },
});

// Each row comes from ten million matches played by an independent program.
it.each([
  [
    "a duel",
    { size: 1, a: side(8, 14, 3, 1, 1, 12), b: side(2, 11, 0, -1, 0, 14) },
    { first: 0.6108, draw: 0.0825, byDefault: 0.7863, death: 0.1066, escape: 0.5553, rounds: 4.1727 },
  ],
  ["six a side", { size: 6 }, { first: 0.2926, draw: 0.4145, byDefault: 0, death: 0, escape: 0.9942, rounds: 8.632 }],
  [
    "veterans and peasants",
    { innings: 5, triples: false, a: side(20, 16, 7, 2, 1, 10), b: side(1, 10, 0, 0, -1, 14) },
    { first: 0.9284, draw: 0.0478, byDefault: 0.4585, death: 0.973, escape: 0.9296, rounds: 14.2827 },
  ],
])("agrees with the reference odds for %s", (_, terms, reference) => {
  const runs = 30_000;
  const measures = {
    first: (circle) => circle.winner === 0,
    draw: (circle) => circle.winner === null,
    byDefault: (circle) => circle.byDefault,
    death: (circle) => circle.seats.some(({ condition }) => condition === "dead"),
    escape: (circle) => circle.innings.some(({ end }) => end === "escaped"),
    rounds: (circle) => circle.round,
  };
  const start = circleOf(terms);
  const roller = seededRoller(7);
  const ends = Array.from({ length: runs }, () => {
    const circle = copyCircle(start);
    simulate(playOut(circle, []), roller);
    return Object.values(measures).map((measure) => Number(measure(circle)));
  });
  Object.keys(measures).forEach((name, column) => {
    const mean = ends.reduce((total, end) => total + end[column], 0) / runs;
    const variance = ends.reduce((total, end) => total + (end[column] - mean) ** 2, 0) / runs;
    expect(Math.abs(mean - reference[name]), name).toBeLessThan(4 * Math.sqrt(variance / runs) + 0.0001);
  });
});
