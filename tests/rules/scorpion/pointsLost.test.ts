import { expect, it } from "vitest";
import { pointsLost, type CircleEvent } from "../../../module/rules/scorpion/events";

it("counts the points that stings and escapes took from each team, and none from a score of 0", () => {
  const events: CircleEvent[] = [
    { type: "stung", who: "A1", roll: null, damage: 3, points: -1 },
    { type: "escaped", who: "A1", points: -1 },
    { type: "stung", who: "B1", roll: null, damage: 1, points: 0 },
  ];
  expect(
    pointsLost(events, [
      { id: "A1", team: 0 },
      { id: "B1", team: 1 },
    ]),
  ).toEqual([
    { stings: 1, escapes: 1 },
    { stings: 0, escapes: 0 },
  ]);
});
