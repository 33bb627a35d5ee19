import { describe, expect, it } from "vitest";
import { fighterStateOf } from "../../../module/rules/aerial/combat/fighterState";
import { elevationAfter } from "../../../module/rules/aerial/flight/fly";
import {
  beginRounds,
  checkPlanTiming,
  closePlans,
  configureSky,
  followCombat,
  refreshFight,
  requirePlansOpen,
  revealPlans,
} from "../../../module/rules/aerial/flight/phases";
import { newSky, type Sky } from "../../../module/rules/aerial/sky/sky";
import { flier, legs, flightContext } from "./fliers";

const skyWith = (changes: Partial<Sky> = {}): Sky => ({ ...newSky(), ...changes });
const hidden = (by: string, seal: string) => ({ by, seal, plan: null, faults: [], allowed: false });
const plan = (forward: number) => ({ legs: legs([0, forward, 0]), bombingRun: false });

describe("beginning rounds", () => {
  it("starts at round 1, or at the round of a running combat", () => {
    const [alone, tracked] = [skyWith({ round: 4, combat: "old" }), skyWith()];
    beginRounds(alone);
    beginRounds(tracked, { id: "raid", round: 3 });
    expect(alone).toMatchObject({ phase: "declare", round: 1, combat: null });
    expect(tracked).toMatchObject({ phase: "declare", round: 3, combat: "raid" });
  });

  it("changes nothing once they have begun", () => {
    const sky = skyWith({ phase: "act", round: 2 });
    beginRounds(sky, { id: "raid", round: 5 });
    expect(sky).toEqual(skyWith({ phase: "act", round: 2 }));
  });

  it.each([
    ["with no combat", undefined, false],
    ["in the same round of the tracker", { id: "raid", round: 2 }, true],
    ["after the tracker is stepped back", { id: "raid", round: 1 }, true],
    ["in the tracker's next round", { id: "raid", round: 3 }, false],
    ["in another combat", { id: "siege", round: 2 }, false],
  ])("judges whether an earlier attack's melee still holds %s", (_when, combat, holds) => {
    const sky = skyWith({ combat: "raid", round: 2 });
    fighterStateOf(sky.fight, "griffon").inMelee = true;
    refreshFight(sky, combat);
    expect(fighterStateOf(sky.fight, "griffon").inMelee).toBe(holds);
  });
});

describe("following the combat tracker", () => {
  it("gives the round that is being planned to a combat that begins meanwhile", () => {
    const sky = skyWith({ phase: "declare", round: 4 });
    expect(followCombat(sky, { id: "raid", round: 1 })).toBe(false);
    expect(sky).toMatchObject({ combat: "raid", round: 1 });
  });

  it("ends a round that has been flown when a combat begins", () => {
    const sky = skyWith({ phase: "act", round: 4 });
    expect(followCombat(sky, { id: "raid", round: 1 })).toBe(true);
    expect(sky).toMatchObject({ combat: "raid", round: 4 });
  });

  it("ends the round only when the tracker passes the furthest round reached", () => {
    const sky = skyWith({ phase: "declare", combat: "raid", round: 2 });
    expect([1, 2, 3].map((round) => followCombat(sky, { id: "raid", round }))).toEqual([false, false, true]);
  });
});

describe("planning", () => {
  it.each([
    ["movingInTurn", { phase: "declare", movement: "inTurn" }],
    ["alreadyFlown", { phase: "act" }],
    ["plansClosed", { phase: "reveal" }],
    ["stale", { phase: "declare", round: 2 }],
  ] as const)("refuses a player's plan as %s", (reason, changes) => {
    expect(() => checkPlanTiming(skyWith(changes), 1, false)).toThrow(reason);
  });

  it("takes a plan made before rounds began, and the GM's changes while plans are revealed", () => {
    expect(() => checkPlanTiming(skyWith({ phase: "declare", round: 3 }), null, false)).not.toThrow();
    expect(() => requirePlansOpen(skyWith({ phase: "reveal" }), true)).not.toThrow();
  });

  it("begins rounds when plans are closed first, and closes them only once a round", () => {
    const sky = skyWith();
    closePlans(sky, { id: "raid", round: 2 });
    expect(sky).toMatchObject({ phase: "reveal", round: 2 });
    expect(() => closePlans(skyWith({ phase: "act" }))).toThrow("alreadyFlown");
  });

  it("reveals a plan once, and only for its maker and under its seal", () => {
    const sky = skyWith({ plans: { griffon: hidden("ann", "a"), wyvern: hidden("gm", "b") } });
    const reveal = (who: string, seal: string, forward: number) =>
      revealPlans(sky, "ann", [{ who, seal, plan: plan(forward) }]);
    expect(reveal("wyvern", "b", 10)).toEqual(["griffon", "wyvern"]);
    expect(reveal("griffon", "older", 20)).toEqual(["griffon", "wyvern"]);
    expect(reveal("griffon", "a", 30)).toEqual(["wyvern"]);
    reveal("griffon", "a", 40);
    expect(sky.plans.griffon?.plan).toEqual(plan(30));
  });

  it("drops the plans when the GM changes to turn order, and keeps them through any other change", () => {
    const sky = skyWith({ phase: "reveal", plans: { griffon: hidden("ann", "a") } });
    configureSky(sky, { ground: 20 });
    expect([sky.ground, sky.phase, Object.keys(sky.plans)]).toEqual([20, "reveal", ["griffon"]]);
    configureSky(sky, { movement: "inTurn" });
    expect([sky.ground, sky.phase, sky.plans]).toEqual([20, "declare", {}]);
  });
});

describe("climbing outside the rounds", () => {
  function after(rise: number, changes = {}, elevation = 100) {
    const griffon = flier("griffon", [0, 0, elevation], changes);
    return elevationAfter(flightContext([griffon], { phase: "free", ground: 10 }), griffon, rise);
  }

  it("goes up any distance, and down as far as the ground", () => {
    expect([after(500), after(-30), after(-500)]).toEqual([600, 70, 10]);
  });

  it("refuses a climb without wings or at 0 HP, and a descent from the ground", () => {
    expect(() => after(10, { flySpeed: null })).toThrow("noFlySpeed");
    expect(() => after(10, { hp: 0 })).toThrow("zeroSpeed");
    expect(() => after(-10, {}, 10)).toThrow("onTheGround");
  });

  it.each(["noClimbing", "mustLand"])("lets a flier whose injury says %s descend, and not climb", (kind) => {
    const hurt = { hp: 10, injuries: [{ location: "wing", below: 50, effects: [{ kind }] }] };
    expect(() => after(10, hurt)).toThrow("tooHurtToClimb");
    expect(after(-10, hurt)).toBe(90);
  });
});
