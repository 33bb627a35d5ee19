import { describe, expect, it } from "vitest";
import { foesOf } from "../../../module/rules/aerial/combat/coach";
import { checkAble } from "../../../module/rules/aerial/combat/dogfight";
import { elevationAfter } from "../../../module/rules/aerial/flight/fly";
import { carryOutOrder } from "../../../module/rules/aerial/flight/orders";
import { nearestFoe } from "../../../module/rules/aerial/flight/pilot";
import { scripted } from "../../support/script";
import { flier, flightContext } from "./fliers";

describe.each([
  ["dead", "flierDead"],
  ["unconscious", "flierDisabled"],
  ["helpless", "flierDisabled"],
])("a flier that is %s with HP left", (condition, reason) => {
  const harpy = () => flier("harpy", [10, 0, 5], { side: -1, condition });

  it("neither attacks nor climbs", () => {
    const air = flightContext([harpy()]);
    expect(() => checkAble(air.fliers.harpy)).toThrow(expect.objectContaining({ reason }));
    expect(() => elevationAfter(air, air.fliers.harpy, 10)).toThrow(expect.objectContaining({ reason }));
  });

  it("is neither the one-click target nor an NPC's quarry", () => {
    const air = flightContext([flier("griffon", [0, 0, 5]), harpy(), flier("wyvern", [90, 0, 5], { side: -1 })]);
    expect(foesOf(air, air.fliers.griffon).map(({ id }) => id)).toEqual(["wyvern"]);
    expect(nearestFoe(air, air.fliers.griffon)?.id).toBe("wyvern");
  });

  it("crashes at the next flight", () => {
    const air = flightContext([harpy()]);
    scripted(carryOutOrder(air, { type: "fly" }), {});
    expect(air.events.map(({ type }) => type)).toEqual(["crashed"]);
  });
});
