import { describe, expect, it } from "vitest";
import { isInMelee, newFight } from "../../../../module/rules/aerial/combat/fighterState";
import { directionOf } from "../../../../module/rules/aerial/combat/location";
import { WEATHER_PRESETS } from "../../../../module/rules/aerial/sky/weather";
import { dice } from "../../../../module/rules/dice/formula";
import { dogfight, ones, ridden, strike, weapon } from "./dogfights";

const miss = { luckCheck: [20], location: [5], attack: [2] };
const shot = { location: [5], attack: [2] };
const withBow = { weapon: "bow" };

describe("the direction of an attack", () => {
  it.each([
    [[0, -10, 0], "front"],
    [[10, -10, 0], "front"],
    [[11, -10, 0], "side"],
    [[-11, 10, 0], "side"],
    [[-10, 10, 0], "rear"],
    [[0, 10, 10], "rear"],
    [[0, 10, 11], "above"],
    [[0, -10, -11], "below"],
    [[0, 0, 0], "side"],
  ])("from %j of a flier facing north is %s", ([x, y, z], direction) => {
    expect(directionOf({ x, y, z }, { position: { x: 0, y: 0, z: 0 }, heading: 0 })).toBe(direction);
  });

  it("follows the target's heading", () => {
    const fight = dogfight({ griffon: { heading: 270 } });
    fight.attack(miss);
    expect(fight.one("engaged").direction?.value).toBe("rear");
  });
});

describe("A10: melee", () => {
  it("reaches 10 feet between the edges", () => {
    dogfight({ harpy: { at: [20, 0, 100] } }).attack(miss);
    expect(() => dogfight({ harpy: { at: [21, 0, 100] } }).attack()).toThrow(/outOfReach.*"feet":11/);
  });

  it("counts height", () => {
    expect(() => dogfight({ harpy: { at: [10, 0, 250] } }).attack()).toThrow(/outOfReach.*"feet":140/);
  });

  it("fights a head-on pass from the front, though the two end far apart", () => {
    const flown = (from: number, heading: number) => [from, -from].map((y) => ({ x: 0, y, z: 100, heading }));
    const fight = dogfight({
      harpy: { at: [0, 40, 100], heading: 180, path: flown(-40, 180) },
      griffon: { at: [0, -40, 100], path: flown(40, 0) },
    });
    fight.attack(miss);
    expect(fight.one("engaged")).toMatchObject({ passing: true, direction: { value: "front" } });
  });

  it.each([
    ["front", true],
    ["side", true],
    ["above", true],
    ["rear", false],
    ["below", false],
  ])("suggests from the %s that striking back is %s", (direction, value) => {
    const fight = dogfight();
    fight.attack({ ...miss, direction: [direction] });
    expect(fight.one("ruling")).toMatchObject({ ruling: "strikeBack", who: "griffon", choice: { value } });
  });

  it("judges rider and mount separately for being in melee", () => {
    const fight = ridden();
    fight.attack(miss);
    expect(["harpy", "griffon", "knight"].map((id) => isInMelee(fight.sky.fight, id))).toEqual([true, true, false]);
  });

  it.each([
    [{ target: "harpy" }, "ownTarget"],
    [{ attacker: "knight" }, "ownTarget"],
    [{ target: "deleted" }, "fighterGone"],
    [{ weapon: "axe" }, "noSuchWeapon"],
  ])("refuses %j", (changes, reason) => {
    const fight = ridden();
    const before = structuredClone([fight.sky, fight.fliers]);
    expect(() => fight.attack({}, changes)).toThrow(reason);
    expect([fight.sky, fight.fliers]).toEqual(before);
  });

  it("refuses an attacker at 0 HP, and a rider whose mount is gone", () => {
    expect(() => dogfight({ harpy: { hp: 0 } }).attack()).toThrow("attackerDown");
    const fight = ridden();
    delete fight.fliers.griffon;
    expect(() => fight.attack({}, { target: "knight" })).toThrow("riderlessSaddle");
  });
});

describe("A11: riders", () => {
  it("attacks a rider location against the rider's AC + 1 and HP", () => {
    const [missed, hit] = [ridden({ knight: { ac: 15 } }), ridden({ knight: { ac: 15 } })];
    missed.attack({ ...strike("rider", 0, 15), damage: [] });
    hit.attack(strike("rider", 5, 16));
    expect([missed.fliers.knight.hp, hit.fliers.knight.hp, hit.fliers.griffon.hp]).toEqual([100, 95, 100]);
  });

  it("gives the bonus against missiles too", () => {
    const fight = ridden();
    fight.attack({ location: [1], attack: [10] }, withBow);
    expect(fight.one("attack")).toMatchObject({ target: "knight", check: { target: 11, success: false } });
  });

  it("attacks any other location against the mount, even when the rider was the one targeted", () => {
    const fight = ridden({ knight: { ac: 20 } });
    fight.attack(strike("tail", 5, 10), { target: "knight" });
    expect([fight.fliers.knight.hp, fight.fliers.griffon.hp]).toEqual([100, 95]);
  });
});

describe("A12: Mighty Deeds", () => {
  const warrior = () => ridden({ harpy: { deedDie: 4 } });

  it.each(["spear", "bow"])("declares the location of a %s, and adds the deed die to attack and damage", (weapon) => {
    const fight = warrior();
    fight.attack({ aim: ["head"], deed: [2], attack: [8], damage: [5] }, { weapon });
    expect(fight.one("damage")).toMatchObject({ locations: ["head"], amount: 7 });
  });

  it("rolls the location after a failed Deed, if the setting says so", () => {
    const locationAfter = (deed: number, location: number[]) => {
      const fight = warrior();
      fight.options.failedDeedRolls = true;
      fight.attack({ aim: ["head"], deed: [deed], location, attack: [2] });
      return fight.all("located").at(-1)?.location;
    };
    expect([locationAfter(2, [10]), locationAfter(3, [])]).toEqual(["tail", "head"]);
  });

  it.each([
    ["front", "tail"],
    ["below", "rider"],
    ["rear", "head"],
  ])("cannot choose from the %s the %s", (direction, location) => {
    expect(() => warrior().attack({ direction: [direction], aim: [location] })).toThrow("notAnOption");
  });

  it("cannot choose a rider who is not there, and may leave it to the dice", () => {
    expect(() => dogfight({ harpy: { deedDie: 4 } }).attack({ aim: ["rider"] })).toThrow("notAnOption");
    const fight = warrior();
    fight.attack({ aim: ["roll"], deed: [1], location: [3], attack: [2] });
    expect(fight.one("located")).toMatchObject({ location: "head", aim: "rolled" });
  });
});

describe("A13: the Luck check", () => {
  it.each([
    [null, 9, false, true],
    [null, 10, false, false],
    [14, 13, false, true],
    [14, 14, false, false],
    [14, 14, true, true],
    [14, 15, true, false],
  ])("with Luck %s, a roll of %i (equal counts: %s) lets the attacker choose: %s", (luck, face, equal, chooses) => {
    const fight = dogfight({ harpy: { luck } });
    fight.options.equalLuckSucceeds = equal;
    fight.attack({ luckCheck: [face], attack: [2], ...(chooses ? { aim: ["tail"] } : { location: [3] }) });
    expect(fight.one("located").aim).toBe(chooses ? "luck" : "rolled");
  });

  it("is made once a round", () => {
    const fight = dogfight();
    fight.attack({ luckCheck: [1], attack: [2] });
    fight.attack({ attack: [2] });
    fight.sky.fight = newFight();
    fight.attack(miss);
    expect(fight.all("located").map(({ aim }) => aim)).toEqual(["luck", "luck", "rolled"]);
  });
});

describe("A14: missiles", () => {
  it.each([
    [[50, 0, 100], 20, 0],
    [[30, 0, 141], 20, -2],
    [[100, 0, 100], 20, -2],
    [[0, 0, 250], 16, 0],
  ])("from %j roll a d%i %i, with no Luck check", (at, die, bonus) => {
    const fight = dogfight({ harpy: { at: at as [number, number, number] } });
    fight.attack(shot, withBow);
    expect(fight.one("attack").check.roll.formula).toEqual(dice(1, die, bonus));
  });

  it("do not carry past long range", () => {
    expect(() => dogfight({ harpy: { at: [100, 0, 220] } }).attack({}, withBow)).toThrow(/outOfRange.*"feet":157/);
  });

  it("cannot be loosed by someone in melee, but can by the rider of a mount that is", () => {
    const fight = ridden();
    fight.attack(miss);
    expect(() => fight.attack({}, withBow)).toThrow("inMelee");
    expect(() => fight.attack({}, { ...withBow, attacker: "griffon", target: "harpy" })).toThrow("inMelee");
    fight.attack(shot, { ...withBow, attacker: "knight", target: "harpy" });
  });

  it("lose 1 for each full 10 feet of wind, which melee does not (A27)", () => {
    const fight = dogfight({ archer: { at: [0, 0, 160] } });
    fight.sky.weather = WEATHER_PRESETS.gale;
    fight.attack(shot, withBow);
    fight.attack(shot, { ...withBow, attacker: "archer" });
    fight.attack(miss);
    const winds = fight.all("attack").map(({ modifiers }) => modifiers.find(({ source }) => source === "wind")?.value);
    expect(winds).toEqual([-2, -3, undefined]);
  });
});

describe("A15: the attack", () => {
  it("goes location, attack, damage, table 2-3, table 2-4", () => {
    const fight = dogfight();
    fight.attack({ ...strike("tail", 26, 20), crit: [1] });
    const order = "engaged swing luckCheck located attack damage consequence crit ruling";
    expect(fight.events.map(({ type }) => type).join(" ")).toBe(order);
  });

  it.each([
    [{ critRange: 19 }, 20, 19, 10, "crit"],
    [{ critRange: 19 }, 20, 19, 25, "miss"],
    [{ critRange: 19 }, 20, 18, 10, "hit"],
    [{}, 20, 20, 40, "crit"],
    [{}, 14, 14, 40, "crit"],
    [{}, 24, 20, 10, "hit"],
    [{ critRange: 21 }, 20, 20, 10, "hit"],
    [{ attack: 30 }, 20, 1, 10, "fumble"],
  ])("with %j and a d%i, %i against AC %i is a %s", (changes, die, face, ac, outcome) => {
    const fight = dogfight({ harpy: { weapons: [weapon(changes)], actionDice: [die] }, griffon: { ac } });
    const lands = outcome === "hit" || outcome === "crit";
    fight.attack({ ...strike("tail", 1, face), damage: lands ? [1] : [], crit: outcome === "crit" ? [1] : [] });
    expect(fight.one("attack").outcome).toBe(outcome);
  });

  it("adds a situational modifier, and deals at least 1", () => {
    const fight = dogfight({ harpy: { weapons: [weapon({ damage: dice(1, 4, -3) })] } });
    fight.attack(strike("body", 1, 7), { modifier: 3 });
    expect(fight.fliers.griffon.hp).toBe(99);
  });

  it("lets a player burn Luck on a miss, and never offers it to an NPC", () => {
    const fight = dogfight({ harpy: { played: true, luck: 12 } });
    fight.attack({ ...strike("body", 4, 7), luck: [3] });
    expect([fight.fliers.harpy.luck, fight.fliers.griffon.hp, fight.one("attack").outcome]).toEqual([9, 96, "hit"]);
    expect(() => dogfight({ harpy: { luck: 12 } }).attack({ ...miss, luck: [8] })).toThrow("Never asked");
  });

  const claws = [
    weapon({ count: 2, natural: true, name: "Claw" }),
    weapon({ id: "bite", natural: true, name: "Bite" }),
  ];

  it("gives claw, claw and bite a location each, on one Luck check", () => {
    const fight = dogfight({ harpy: { weapons: claws } });
    fight.attack({ luckCheck: [20], location: [3, 4, 10], attack: [2, 2, 2] });
    expect(fight.all("swing").map(({ weapon }) => weapon)).toEqual(["Claw", "Claw", "Bite"]);
    expect(fight.all("located").map(({ location }) => location)).toEqual(["head", "wing", "tail"]);
  });

  it("uses a second action die, unless told to attack once", () => {
    const fight = dogfight({ harpy: { actionDice: [20, 14] } });
    fight.attack({ luckCheck: [20], location: [3, 4], attack: [2, 2] });
    fight.attack(shot, { single: true });
    expect(fight.all("attack").map(({ check }) => check.roll.formula.dice)).toEqual([[20], [14], [20]]);
  });

  it("breaks off once the target has crashed", () => {
    const fight = dogfight({ harpy: { weapons: claws } });
    fight.attack({ ...strike("wing", 80), crash: [ones(10)] });
    expect([fight.all("swing").length, fight.events.at(-1)?.type]).toEqual([1, "brokenOff"]);
  });

  it("turns on the mount once the targeted rider has fallen", () => {
    const fight = ridden({ harpy: { weapons: claws } });
    const script = { luckCheck: [20], location: [1, 1, 1], attack: [15, 2, 2], damage: [30] };
    fight.attack({ ...script, stayMounted: [1], crash: [ones(10)] }, { target: "knight" });
    expect(fight.all("attack").map(({ target }) => target)).toEqual(["knight", "griffon", "griffon"]);
  });

  it("keeps a total and damage that the host rolled, and compares it with the AC of the location", () => {
    const hostRoll = { die: 20, face: 12, total: 15, crit: false, deed: null, damage: dice(0, 6, 7) };
    const fight = ridden({ knight: { ac: 15 } });
    fight.attack({ luckCheck: [20], location: [1] }, { hostRoll });
    fight.attack({ location: [9] }, { hostRoll });
    expect([fight.fliers.knight.hp, fight.fliers.griffon.hp]).toEqual([100, 93]);
  });
});

describe("A16: ground fire", () => {
  it("takes a creature with no flying speed to be standing while rounds are flown, and in the air otherwise", () => {
    const [tower, spell] = [0, 1].map(() => dogfight({ griffon: { flySpeed: null } }));
    tower.sky.phase = "act";
    tower.attack({ attack: [15], damage: [100] });
    expect(tower.fliers.griffon).toMatchObject({ hp: 0, injuries: [], position: { z: 100 } });
    spell.attack(strike("wing", 30));
    expect(spell.fliers.griffon.injuries).toMatchObject([{ location: "wing" }]);
  });

  it("uses the tables against a flier", () => {
    const fight = dogfight({ harpy: { at: [10, 0, 0] }, griffon: { at: [0, 0, 40] } });
    fight.attack({ location: [2], attack: [15], damage: [30] }, withBow);
    expect([fight.one("engaged").direction?.value, fight.limits().speed.value]).toEqual(["below", 0.75]);
  });

  it("uses none against someone on the ground, wherever the GM has put it", () => {
    const fight = dogfight({ harpy: { at: [0, 0, 130] } });
    fight.sky.ground = 100;
    fight.attack({ attack: [20], damage: [90] }, withBow);
    expect(fight.fliers.griffon).toMatchObject({ hp: 10, injuries: [] });
    expect(fight.events.map(({ type }) => type)).toEqual(["engaged", "swing", "attack", "damage"]);
  });
});

describe("injuries", () => {
  it("register below a threshold and not at it, on the location that took HP there", () => {
    const fight = dogfight();
    fight.attack(strike("wing", 25));
    fight.attack({ ...strike("tail", 1), luckCheck: [] });
    fight.attack({ ...strike("head", 1), luckCheck: [] });
    expect(fight.fliers.griffon.injuries.map(({ location }) => location)).toEqual(["tail"]);
  });

  it("register every threshold that one hit crosses, and lift as each is healed", () => {
    const fight = dogfight();
    fight.attack(strike("wing", 60));
    const speeds = [49, 50, 74, 75].map((hp) => ((fight.fliers.griffon.hp = hp), fight.limits().speed.value));
    expect(speeds).toEqual([0.5, 0.75, 0.75, 1]);
  });

  it("from a crit last until full HP", () => {
    const fight = dogfight();
    fight.attack({ ...strike("wing", 5, 20), crit: [4] });
    expect([99, 100].map((hp) => ((fight.fliers.griffon.hp = hp), fight.limits().speed.value))).toEqual([0.5, 1]);
  });

  it("do not come back with a new wound elsewhere once healed", () => {
    const fight = dogfight();
    fight.attack(strike("wing", 30));
    fight.fliers.griffon.hp = 80;
    fight.attack({ ...strike("tail", 10), luckCheck: [] });
    expect(fight.limits()).toMatchObject({ speed: { value: 1 }, turns: { value: 3 } });
  });

  it("do not multiply: the worst holds, and names its cause", () => {
    const fight = dogfight();
    fight.attack({ ...strike("wing", 30, 20), crit: [4] });
    expect(fight.limits().speed).toMatchObject({ value: 0.5, cause: { location: "wing", below: null } });
  });

  it("count a crit's extra dice towards table 2-3", () => {
    const fight = dogfight();
    fight.attack({ ...strike("body", 48, 20), crit: [1], extraDamage: [3] });
    expect(fight.limits().speed.cause).toMatchObject({ location: "body", below: 50 });
  });

  it("bind the mount's attacks and not its rider's", () => {
    const fight = ridden();
    const back = (attacker: string) => fight.attack({ ...miss, luckCheck: [20] }, { attacker, target: "harpy" });
    fight.attack(strike("head", 30));
    back("griffon");
    fight.attack({ ...strike("head", 30), luckCheck: [] });
    expect(() => back("griffon")).toThrow("attackerWithdraws");
    back("knight");
    const own = fight.all("attack").filter(({ target }) => target === "harpy");
    expect(own.map(({ check }) => check.roll.total)).toEqual([0, 2]);
  });
});
