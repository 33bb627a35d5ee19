import { describe, expect, it } from "vitest";
import type { Weapon } from "../../../../module/rules/creature";
import { shadowsOf } from "../../../../module/rules/aerial/combat/catapult";
import type { SpellAction } from "../../../../module/rules/aerial/combat/spells";
import { dice } from "../../../../module/rules/dice/formula";
import { dogfight, ones, ridden, weapon, type Script } from "./dogfights";

type Cast = NonNullable<Parameters<typeof dogfight>[0]>;

describe("A17: catapults", () => {
  const battery = (cast: Cast, shot: Partial<Weapon["shot"]> = {}) => {
    const catapult = weapon({
      kind: "catapult",
      range: [400, 400, 400],
      shot: { radius: 5, peak: null, straightUp: false, ...shot },
    });
    return dogfight({ ...cast, harpy: { at: [0, 0, 0], weapons: [catapult] } });
  };
  const misses = (count: number) => ({ location: ones(count), attack: ones(count) });

  it("peaks at half its range, a quarter of the range up", () => {
    const fight = battery({ griffon: { at: [200, 0, 95] } });
    fight.attack(misses(1));
    const { arc } = fight.one("shot");
    expect([arc[0], arc[20], arc[40]].map(({ x, z }) => [Math.round(x), Math.round(z)])).toEqual([[0, 0], [200, 100], [400, 0]]); // prettier-ignore
  });

  it("shortens the shot to come down through a nearer target, and strikes it from above", () => {
    const fight = battery({ griffon: { at: [90, 0, 20] } });
    fight.attack(misses(1));
    expect(fight.one("shot").arc[40].x).toBeLessThan(100);
    expect(fight.one("engaged").direction?.value).toBe("above");
  });

  it("attacks every flier within the shot's radius of the arc, in order, and spares those beside the catapult", () => {
    const cast: Cast = {
      griffon: { at: [200, 0, 95] },
      late: { at: [300, 12, 70] },
      early: { at: [100, 0, 70] },
      under: { at: [200, 0, 40] },
      loader: { at: [5, 0, 0] },
    };
    const [stone, hail] = [battery(cast), battery(cast, { radius: 15 })];
    stone.attack(misses(2));
    hail.attack(misses(3));
    expect(stone.all("attack").map(({ target }) => target)).toEqual(["early", "griffon"]);
    expect(hail.all("attack").map(({ target }) => target)).toEqual(["early", "griffon", "late"]);
  });

  it("fires straight up to half its range", () => {
    const upright = (at: [number, number, number]) => battery({ griffon: { at } }, { straightUp: true });
    const fight = upright([0, 0, 200]);
    fight.attack(misses(1));
    expect(fight.one("engaged").direction?.value).toBe("below");
    expect(() => upright([0, 0, 210]).attack()).toThrow(/aboveTheArc.*200/);
    expect(() => upright([30, 0, 100]).attack()).toThrow("notOverhead");
  });

  it("refuses a target above or beyond the arc, unless the weapon has a higher peak", () => {
    expect(() => battery({ griffon: { at: [200, 0, 120] } }).attack()).toThrow("aboveTheArc");
    expect(() => battery({ griffon: { at: [390, 0, 80] } }).attack()).toThrow("beyondTheArc");
    battery({ griffon: { at: [200, 0, 120] } }, { peak: 150 }).attack(misses(1));
  });

  it("attacks on the ground exactly those who touch the circle, which is centred on a target there", () => {
    const standing = (x: number, y = 0): Cast[string] => ({ at: [x, y, 0], width: 5 });
    const cast = {
      griffon: standing(185),
      short: standing(170),
      long: standing(200),
      rim: standing(197),
      aside: standing(185, 12),
    };
    const fight = battery(cast, { radius: 10 });
    fight.attack({ attack: ones(3) });
    expect(shadowsOf(fight.one("shot")).landing).toMatchObject({ corners: [{ x: expect.closeTo(185) }], radius: 10 });
    expect(
      fight
        .all("attack")
        .map(({ target }) => target)
        .sort(),
    ).toEqual(["aside", "griffon", "rim"]);
  });

  it("has no circle when it is fired straight up", () => {
    const fight = battery({ griffon: { at: [0, 0, 100] }, loader: { at: [5, 0, 0] } }, { straightUp: true });
    fight.attack(misses(1));
    expect([shadowsOf(fight.one("shot")).landing, fight.all("attack").length]).toEqual([null, 1]);
  });

  it("hits the ground with no location", () => {
    const fight = battery({ griffon: { at: [150, 0, 0] } });
    fight.attack({ attack: [15], damage: [40] });
    expect(fight.fliers.griffon).toMatchObject({ hp: 60, injuries: [] });
  });
});

describe("A28: spells and breath", () => {
  const cast = (fight: ReturnType<typeof dogfight>, changes: Partial<SpellAction>, script: Script = {}) =>
    fight.play(
      {
        type: "spell",
        attacker: "harpy",
        name: "Fire",
        targets: ["griffon"],
        area: null,
        damage: dice(0, 6, 10),
        save: null,
        disables: false,
        ...changes,
      },
      script,
    );
  const cone = { shape: "cone", length: 60, width: 60 } as const;

  it.each([
    ["cone", 60, 60, ["wide", "high", "griffon"]],
    ["line", 100, 5, ["far", "griffon"]],
    ["sphere", 1, 40, ["wide", "high", "griffon"]],
    ["sphere", 1, 100, ["wide", "high", "over", "far", "harpy", "griffon"]],
  ] as const)("a %s %i by %i catches %j", (shape, length, width, caught) => {
    const fight = dogfight({
      wide: { at: [50, 20, 100] },
      high: { at: [50, 0, 120] },
      over: { at: [20, 0, 140] },
      far: { at: [90, 0, 100] },
      behind: { at: [-20, 0, 100] },
      harpy: { at: [0, 0, 100] },
      griffon: { at: [40, 0, 100] },
    });
    cast(fight, { area: { shape, length, width } });
    expect(fight.one("spell").caught).toEqual(caught);
  });

  it("spares the rider of the beast that breathes", () => {
    const fight = dogfight({ witch: { mount: "harpy" } });
    cast(fight, { area: cone });
    expect(fight.one("spell").caught).toEqual(["griffon"]);
  });

  it("rolls once, has rider and mount save separately, and registers on the body", () => {
    const fight = ridden();
    const save = { kind: "reflex", dc: 14, halves: true } as const;
    cast(fight, { area: cone, damage: dice(1, 100), save }, { damage: [51], spellSave: [14, 13] });
    expect(fight.fliers.knight.hp).toBe(75);
    expect(fight.limits().speed.cause).toMatchObject({ location: "body", below: 50 });
  });

  it("does nothing after a save that negates", () => {
    const fight = dogfight({ griffon: { poisonSave: { bonus: 5 } } });
    cast(fight, { area: cone, save: { kind: "fortitude", dc: 14, halves: false } }, { spellSave: [9] });
    expect(fight.fliers.griffon.hp).toBe(100);
  });

  it("lets a Will save shake off sleep", () => {
    const fight = dogfight({ griffon: { willSave: { bonus: 5 } } });
    cast(fight, { damage: null, disables: true, save: { kind: "will", dc: 14, halves: false } }, { spellSave: [9] });
    expect(fight.fliers.griffon.position.z).toBe(100);
  });

  it("bursts at a point where nobody is", () => {
    const fight = dogfight({ gull: { at: [0, 60, 100] }, griffon: { at: [0, 40, 100] } });
    const area = { shape: "sphere", length: 1, width: 20 } as const;
    cast(fight, { area, targets: [], point: { x: 0, y: 72, z: 105 } });
    expect(fight.one("spell").caught).toEqual(["gull"]);
    expect(() => cast(fight, { area, point: { x: 0, y: 72, z: 50 } })).toThrow("nobodyInArea");
  });

  it("A16: leaves a sleeper on a tower, if the GM says that they stand on one", () => {
    const fight = dogfight({ griffon: { flySpeed: null } });
    cast(fight, { area: cone, disables: true, damage: dice(0, 6, 60) }, { inTheAir: [false] });
    expect(fight.fliers.griffon).toMatchObject({ hp: 40, injuries: [], position: { z: 100 } });
  });

  it("crashes a mount and its rider once when both are struck down", () => {
    const fight = ridden();
    cast(fight, { area: cone, damage: dice(0, 6, 100) }, { crash: [ones(10), ones(10)] });
    expect([fight.all("crashed").length, fight.all("save").length]).toEqual([2, 0]);
  });

  it("rolls table 2-2 for a single target", () => {
    const fight = ridden();
    cast(fight, { damage: dice(0, 6, 30) }, { location: [10] });
    expect(fight.limits().turns.value).toBe(3);
  });

  it("strikes a rider and a mount once each when both are picked, whatever table 2-2 says", () => {
    for (let face = 1; face <= 10; face++) {
      const fight = ridden();
      cast(fight, { targets: ["knight", "griffon"] }, { location: [face] });
      expect([fight.fliers.knight.hp, fight.fliers.griffon.hp]).toEqual([90, 90]);
    }
  });

  it("drops a flier that sleeps, and makes a sleeping rider check their seat", () => {
    const [mount, rider] = [dogfight(), ridden()];
    cast(mount, { damage: null, disables: true }, { crash: [ones(10)] });
    cast(rider, { damage: null, disables: true, targets: ["knight"] }, { stayMounted: [15] });
    expect([mount.fliers.griffon.position.z, rider.one("unseating").cause]).toEqual([0, "unconscious"]);
  });

  it.each([
    [{ targets: [] }, "noTarget"],
    [{ damage: null }, "spellDoesNothing"],
    [{ area: { ...cone, length: 5 } }, "nobodyInArea"],
  ])("refuses %j", (changes, reason) => {
    expect(() => cast(dogfight({ harpy: { at: [50, 0, 100] } }), changes)).toThrow(reason);
  });

  it("registers HP lost elsewhere without taking them again", () => {
    const fight = dogfight({ griffon: { hp: 45 } });
    fight.play({ type: "harm", target: "griffon", from: 60, to: 45, location: "wing" });
    expect(fight.fliers.griffon).toMatchObject({ hp: 45, injuries: [{ location: "wing", below: 50 }] });
    expect(() => fight.play({ type: "harm", target: "griffon", from: 45, to: 40, location: "wing" })).toThrow(
      "alreadyHealed",
    );
  });
});
