import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { nextHarm } from "../../../../module/rules/aerial/combat/bodyPlan";
import { breathArea } from "../../../../module/rules/aerial/combat/breath";
import { bestAim, rechargePowers } from "../../../../module/rules/aerial/combat/powers";
import { ahead, bearing, bodyCentre, distance3d, turnBetween } from "../../../../module/rules/aerial/sky/space";
import { SHIPPED_TABLES } from "../../../../module/rules/aerial/tables/shipped";
import type { Power } from "../../../../module/rules/creature";
import { dice } from "../../../../module/rules/dice/formula";
import { scripted } from "../../../support/script";
import { dogfight, strike } from "./dogfights";

const CONE = { shape: "cone", length: 60, width: 30 } as const;

const power = (changes: Partial<Power> = {}): Power => ({
  id: "fire",
  name: "Fire",
  kind: "breath",
  area: CONE,
  range: null,
  damage: dice(0, 0, 10),
  damageType: "fire",
  save: null,
  disables: null,
  uses: { left: 1, max: 1 },
  recharge: { roll: 5 },
  ...changes,
});

/** The harpy is at the origin, heading north. */
const withPower = (at: [number, number, number], changes: Partial<Power> = {}, others = {}, z = 100) =>
  dogfight({ harpy: { at: [0, 0, z], side: -1, powers: [power(changes)] }, griffon: { at }, ...others });

const use = { type: "power" as const, attacker: "harpy", power: "fire", targets: ["griffon"] };

describe("A31: a power", () => {
  it("does its harm, spends a use, and is then refused", () => {
    const fight = withPower([0, -40, 100]);
    fight.play(use);
    expect([fight.fliers.griffon.hp, fight.fliers.harpy.powers[0].uses.left]).toEqual([90, 0]);
    expect(() => fight.play(use)).toThrow("powerRecharging");
  });

  it.each([
    ["notInFront", [0, 40, 100], {}],
    ["notInFront", [40, 0, 100], {}],
    ["nobodyInArea", [0, -90, 100], {}],
    ["powerHasNoArea", [0, -40, 100], { area: null }],
    ["powerOutOfRange", [0, -41, 100], { kind: "spell", area: null, range: 30 }],
    ["powerSpent", [0, -40, 100], { uses: { left: 0, max: 3 }, recharge: null }],
  ])("is refused with %s at %j, and changes nothing", (reason, at, changes) => {
    const fight = withPower(at, changes);
    const before = structuredClone(fight.fliers);
    expect(() => fight.play(use)).toThrow(reason);
    expect(fight.fliers).toEqual(before);
  });

  it("may be cast backwards if it is a spell, and breathed straight down", () => {
    for (const fight of [withPower([0, 40, 100], { kind: "spell" }), withPower([0, 0, 60])]) {
      fight.play(use);
      expect(fight.fliers.griffon.hp).toBe(90);
    }
  });

  it("turns a standing creature to face its breath", () => {
    const fight = withPower([0, 40, 0], {}, {}, 0);
    fight.play(use);
    expect(fight.fliers.harpy.heading).toBeCloseTo(180);
  });

  it("starts every breath at the head, within the front arc", async () => {
    const feet = fc.integer({ min: -100, max: 100 });
    await fc.assert(
      fc.property(fc.integer({ min: 0, max: 359 }), fc.record({ x: feet, y: feet, z: feet }), (heading, aim) => {
        const dragon = { position: { x: 0, y: 0, z: 0 }, width: 15, heading, path: [] };
        const { from, to } = breathArea(dragon, aim, CONE);
        expect(distance3d(from, ahead(bodyCentre(dragon), heading, 7.5))).toBeCloseTo(0);
        expect(distance3d(from, to)).toBeCloseTo(60);
        expect(Math.abs(turnBetween(heading, bearing(from, to)))).toBeLessThan(45.01);
      }),
    );
  });

  it("recharges on its roll, once for the tokens of one actor", () => {
    const spent = () => ({ actor: "Actor.a", powers: [power({ uses: { left: 0, max: 1 } })] });
    const fight = dogfight({ harpy: spent(), griffon: spent() });
    const left = () => Object.values(fight.fliers).map(({ powers }) => powers[0].uses.left);
    scripted(rechargePowers(fight), { recharge: [4] });
    expect(left()).toEqual([0, 0]);
    scripted(rechargePowers(fight), { recharge: [5] });
    expect(left()).toEqual([1, 1]);
  });

  it("recharges when it has counted its rounds", () => {
    const fight = withPower([0, -40, 100], { uses: { left: 0, max: 1 }, recharge: { rounds: 2, waited: 0 } });
    const [counted] = fight.fliers.harpy.powers;
    scripted(rechargePowers(fight), {});
    expect(counted).toMatchObject({ uses: { left: 0 }, recharge: { waited: 1 } });
    scripted(rechargePowers(fight), {});
    expect(counted).toMatchObject({ uses: { left: 1 }, recharge: { waited: 0 } });
  });

  it("is aimed in one click where it catches most foes, and never at a friend", () => {
    const others = { left: { at: [-30, -40, 100] }, beyond: { at: [-36, -48, 100] } };
    const aim = ({ fliers, ...fight }, ...ids: string[]) =>
      bestAim(
        { fliers, ...fight },
        fliers.harpy,
        fliers.harpy.powers[0],
        ids.map((id) => fliers[id]),
      ).targets;
    expect(aim(withPower([30, -40, 100], {}, others), "griffon", "left")).toEqual(["left"]);
    const blocked = withPower([0, -40, 100], {}, { friend: { at: [0, -20, 100], side: -1 } });
    expect(() => aim(blocked, "griffon")).toThrow("powerCatchesFriend");
  });
});

describe("A29: body plans", () => {
  it.each([
    ["winged", "wing", "wing"],
    ["wingless", "wing", "body"],
    ["wingless", "tail", "body"],
    ["wingless", "head", "head"],
    ["object", "head", "body"],
  ])("for a %s flier, the %s uses the rows of the %s", (bodyPlan, location, row) => {
    const fight = dogfight({ griffon: { bodyPlan } });
    fight.attack({ ...strike(location, 51, 20), crit: [1], ...(row === "body" && { extraDamage: [1] }) });
    const [first, second] = SHIPPED_TABLES.consequences;
    expect(fight.all("consequence").map(({ effects }) => effects)).toEqual([first[row], second[row]]);
    expect(fight.one("crit")).toMatchObject({ location, effects: SHIPPED_TABLES.crits[0][row] });
  });

  it.each([
    [40, "winged", { below: 75, damage: 11 }],
    [30, "winged", { below: 75, damage: 1 }],
    [29, "winged", { below: 50, damage: 10 }],
    [40, "wingless", { below: 50, damage: 21 }],
  ])("at %i of 40 HP, a %s flier's wing next suffers at %j", (hp, bodyPlan, next) => {
    expect(nextHarm(SHIPPED_TABLES, { hp, maxHp: 40, bodyPlan }, "wing")).toMatchObject(next);
  });
});
