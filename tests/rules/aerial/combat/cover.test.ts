import { describe, expect, it } from "vitest";
import { engage } from "../../../../module/rules/aerial/combat/attack";
import { thoseBelow } from "../../../../module/rules/aerial/combat/bombs";
import { specialShots } from "../../../../module/rules/aerial/combat/specialShot";
import { caughtBySpell } from "../../../../module/rules/aerial/combat/spells";
import { dice } from "../../../../module/rules/dice/formula";
import { block } from "../fliers";
import { bomb, bow, dogfight, ones, weapon } from "./dogfights";

/** It stands 20 to 50 feet east of the origin. */
const tower = block(20, -15, 30, 30, 60);

function amid(cast, sky: object = { obstacles: [tower] }) {
  const fight = dogfight(cast);
  Object.assign(fight.sky, sky);
  return fight;
}

const shot =
  (from, to, sky?, used = bow) =>
  () => {
    const fight = amid({ harpy: { at: from, width: 5 }, griffon: { at: to, width: 5 } }, sky);
    return engage(fight, fight.fliers.harpy, fight.fliers.griffon, used);
  };

const catapult = weapon({
  id: "onager",
  name: "Onager",
  kind: "catapult",
  range: [100, 200, 400],
  shot: { radius: 5, peak: 40, straightUp: false },
});
const drop = { type: "bomb", attacker: "harpy", target: "griffon", bomb: "rock", part: "body" } as const;

describe("A32: an obstacle", () => {
  it("blocks a missile, but not one that passes over or beside it", () => {
    expect(shot([0, 0, 30], [70, 0, 30])).toThrow("obstacleInTheWay");
    expect(shot([0, 0, 60], [70, 0, 60])).not.toThrow();
    expect(shot([0, 20, 30], [70, 20, 30])).not.toThrow();
  });

  it("lets an archer on top shoot down past its edge, and be shot at, but not from the middle of a plateau", () => {
    expect(shot([35, 0, 60], [55, 0, 0])).not.toThrow();
    expect(shot([55, 0, 0], [35, 0, 60])).not.toThrow();
    expect(shot([0, 0, 60], [55, 0, 0], { obstacles: [block(-50, -50, 100, 100, 60)] })).toThrow("obstacleInTheWay");
  });

  it("stops a stone, unless its arc clears the top", () => {
    expect(shot([0, 0, 0], [70, 0, 0], undefined, catapult)).toThrow("obstacleInTheWay");
    expect(shot([0, 0, 0], [70, 0, 0], { obstacles: [{ ...tower, top: 20 }] }, catapult)).not.toThrow();
    expect(shot([35, 0, 60], [200, 0, 0], undefined, catapult)).not.toThrow();
  });

  it("keeps a bomb off those under it", () => {
    const bridge = { obstacles: [{ ...tower, bottom: 40 }] };
    const under = amid({ harpy: { at: [35, 0, 100] }, griffon: { at: [35, 0, 20] } }, bridge);
    expect(() => under.play(drop)).toThrow("obstacleInTheWay");
    const over = amid({ griffon: { at: [45, 0, 80] }, troll: { at: [45, 0, 0] }, goat: { at: [60, 0, 0] } }, bridge);
    expect(thoseBelow(over, over.fliers.griffon, over.fliers.harpy).map(({ id }) => id)).toEqual(["goat"]);
  });

  it("shelters those behind it from an area, and hides them from a spell", () => {
    const fight = amid({ harpy: { at: [-30, 0, 30] }, griffon: { at: [10, 0, 30] }, crow: { at: [60, 0, 30] } });
    const caught = (target, area) => () =>
      caughtBySpell(fight, { attacker: "harpy", targets: [target], area }).caught.map(({ id }) => id);
    expect(caught("griffon", { shape: "cone", length: 120, width: 30 })()).toEqual(["griffon"]);
    expect(caught("griffon", { shape: "sphere", length: 1, width: 120 })()).toEqual(["harpy", "griffon"]);
    expect(caught("crow", { shape: "sphere", length: 1, width: 20 })).toThrow("obstacleInTheWay");
    expect(caught("crow", null)).toThrow("obstacleInTheWay");
  });

  it("ends a fall", () => {
    const fight = amid({ griffon: { at: [35, 0, 90] } });
    fight.play({ type: "disable", target: "griffon" }, { crash: [ones(3)] });
    expect(fight.fliers.griffon).toMatchObject({ hp: 97, position: { z: 60 } });
  });
});

describe("A34", () => {
  const band = (floor, condition?) => ({ floor, direction: 0, speed: 0, gust: 0, condition });

  it("gives a bomb a die for each so many feet that it drops", () => {
    const fight = amid({ harpy: { at: [0, 0, 165], bombs: [bomb({ damage: dice(1, 8), feetPerDie: 30 })] } }, {});
    fight.play(drop, { bombing: [30], damage: [ones(3)] });
    expect(fight.one("damage").roll?.formula.dice).toEqual([8, 8, 8]);
  });

  it("lets a catapult throw a bomb, which is used up", () => {
    const bombs = [bomb({ damage: dice(2, 4), damageType: "fire" }), bomb({ id: "spent", quantity: 0 })];
    const weapons = specialShots([catapult, bow], bombs);
    expect(weapons.map(({ name }) => name)).toEqual(["Onager (Rock)"]);
    const fight = amid({ harpy: { at: [100, 0, 0], weapons, bombs }, griffon: { at: [0, 0, 0] } }, {});
    fight.attack({ attack: [15], damage: [[3, 4]] }, { weapon: weapons[0].id });
    expect([fight.fliers.griffon.hp, bombs[0].quantity]).toEqual([93, 1]);
  });

  it("takes 2 off a missile that passes through rain", () => {
    const fight = amid({ harpy: { at: [10, 0, 60] } }, { weather: [band(70, "rain"), band(90)] });
    fight.attack({ location: [9], attack: [11] }, { weapon: "bow" });
    expect(fight.one("attack")).toMatchObject({ outcome: "miss", modifiers: [{ source: "rain", value: -2 }] });
  });

  it("allows no attack beyond 30 feet into, out of or through cloud", () => {
    const sky = { weather: [band(50, "cloud"), band(80)] };
    expect(shot([0, 0, 60], [30, 0, 60], sky)).not.toThrow();
    expect(shot([0, 0, 60], [35, 0, 60], sky)).toThrow("hiddenByCloud");
    expect(shot([0, 0, 40], [0, 0, 90], sky)).toThrow("hiddenByCloud");
    expect(shot([0, 0, 80], [90, 0, 90], sky)).not.toThrow();
    expect(() => amid({ harpy: { at: [0, 0, 100] }, griffon: { at: [0, 0, 0] } }, sky).play(drop)).toThrow(
      "hiddenByCloud",
    );
  });
});
