import { describe, expect, it } from "vitest";
import { fighterStateOf } from "../../../module/rules/aerial/combat/fighterState";
import { elevationAfter } from "../../../module/rules/aerial/flight/fly";
import {
  beginRounds,
  checkPlanTiming,
  configureSky,
  endRounds,
  followCombat,
  keepPlans,
  refreshFight,
  resetForRound,
} from "../../../module/rules/aerial/flight/phases";
import { newSky, newTrack, type Sky } from "../../../module/rules/aerial/sky/sky";
import { flier, legs, flightContext } from "./fliers";

const skyWith = (changes: Partial<Sky> = {}): Sky => ({ ...newSky(), ...changes });
const planned = (forward: number): Sky["plans"] => ({
  griffon: { by: "ann", plan: { legs: legs([0, forward, 0]), bombingRun: false }, faults: [], allowed: false },
});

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
    ["stale", { phase: "declare", round: 2 }],
  ] as const)("refuses a player's plan as %s", (reason, changes) => {
    expect(() => checkPlanTiming(skyWith(changes), 1)).toThrow(reason);
  });

  it("takes a plan made before rounds began", () => {
    expect(() => checkPlanTiming(skyWith({ phase: "declare", round: 3 }), null)).not.toThrow();
  });

  it.each([
    ["an attack in the same round", { phase: "declare" }, { phase: "declare" }, 20],
    ["the flight", { phase: "declare" }, { phase: "act" }, 10],
    ["the start of the round", { phase: "declare" }, { phase: "declare", round: 2 }, 10],
  ] as const)("has the right plan after undoing %s", (_what, before, now, forward) => {
    const restored = skyWith({ ...before, plans: planned(10) });
    keepPlans(restored, skyWith({ ...now, plans: planned(20) }));
    expect(restored.plans).toEqual(planned(forward));
  });

  it("drops the plans when the GM changes to turn order, and keeps them through any other change", () => {
    const sky = skyWith({ phase: "declare", plans: planned(10) });
    configureSky(sky, { ground: 20 });
    expect([sky.ground, sky.phase, Object.keys(sky.plans)]).toEqual([20, "declare", ["griffon"]]);
    configureSky(sky, { movement: "inTurn" });
    expect([sky.ground, sky.phase, sky.plans]).toEqual([20, "declare", {}]);
  });
});

describe("changing the movement after someone has flown", () => {
  const tracks = () => ({ griffon: { ...newTrack(), legs: legs([0, 10, 0]) } });

  it.each([
    [{ phase: "act", movement: "hidden" }, "inTurn"],
    [{ phase: "declare", movement: "inTurn" }, "open"],
  ] as const)("waits from %j until the round or the rounds end", (now, movement) => {
    for (const end of [(sky: Sky) => resetForRound(sky, 2), endRounds]) {
      const sky = skyWith({ ...now, tracks: tracks() });
      configureSky(sky, { movement });
      configureSky(sky, { ground: 20 });
      expect([sky.movement, sky.nextMovement]).toEqual([now.movement, movement]);
      end(sky);
      expect([sky.movement, sky.nextMovement]).toEqual([movement, undefined]);
    }
  });

  it("can be taken back, and shows or hides plans at once", () => {
    const sky = skyWith({ phase: "act" });
    configureSky(sky, { movement: "inTurn" });
    configureSky(sky, { movement: "open" });
    expect(sky).toStrictEqual(skyWith({ phase: "act", movement: "open" }));
  });

  it("keeps the plans of a flight that is waiting for an answer", () => {
    const sky = skyWith({ phase: "declare", plans: planned(10) });
    configureSky(sky, { movement: "inTurn" }, skyWith({ phase: "act" }));
    expect(sky).toMatchObject({ movement: "hidden", nextMovement: "inTurn", plans: planned(10) });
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
