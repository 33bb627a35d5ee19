import { expect, it } from "vitest";
import { flyTogether } from "../../../module/rules/aerial/flight/fly";
import { scripted } from "../../support/script";
import { flier, flightContext } from "./fliers";

function heightAfter({ foe = [0, 100, 60], wyvern = {}, inFight = ["hero", "wyvern"], plans = {} }) {
  const cast = [flier("hero", foe as never, { played: true }), flier("wyvern", [0, 0, 0], { side: -1, ...wyvern })];
  const context = flightContext(cast, { plans });
  scripted(flyTogether(context, inFight), {});
  return context.fliers.wyvern.position.z;
}

it.each([[[0, 100, 60]], [[0, 0, 60]], [[450, 450, 10]]])("has a standing NPC take off after an enemy at %j", (foe) => {
  expect(heightAfter({ foe })).toBeGreaterThan(0);
});

it("leaves it standing with no enemy aloft, outside the fight, too hurt to climb, or told to stay", () => {
  const injuries = [{ location: "wing", below: null, effects: [{ kind: "mustLand" }] }];
  const stay = { by: "gm", plan: { legs: [], bombingRun: false }, faults: [], allowed: true };
  expect(heightAfter({ foe: [0, 100, 0] })).toBe(0);
  expect(heightAfter({ wyvern: { side: 0 } })).toBe(0);
  expect(heightAfter({ wyvern: { played: true } })).toBe(0);
  expect(heightAfter({ inFight: ["hero"] })).toBe(0);
  expect(heightAfter({ wyvern: { hp: 30, injuries } })).toBe(0);
  expect(heightAfter({ plans: { wyvern: stay } })).toBe(0);
});
