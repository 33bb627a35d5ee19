import { describe, expect, it } from "vitest";
import { fighterStateOf } from "../../../../module/rules/aerial/combat/fighterState";
import { newTrack } from "../../../../module/rules/aerial/sky/sky";
import { WEATHER_PRESETS } from "../../../../module/rules/aerial/sky/weather";
import { bomb, dogfight, type Script } from "./dogfights";

type Cast = NonNullable<Parameters<typeof dogfight>[0]>;

/** The harpy hangs 100 feet over the griffon. */
function raid(cast: Cast = {}) {
  const fight = dogfight({ ...cast, harpy: { at: [0, 0, 200], ...cast.harpy } });
  const drop = (script: Script = {}, part = "wing") =>
    fight.play({ type: "bomb", attacker: "harpy", target: "griffon", bomb: "rock", part: part as "wing" }, script);
  return { ...fight, drop };
}

const wild = { bombing: [2] };
const direct = { bombing: [20], damage: [5] };

describe("A22: the run", () => {
  it("uses up a bomb, and refuses without one", () => {
    const fight = raid({ harpy: { bombs: [bomb({ quantity: 1 })] } });
    fight.drop(wild);
    expect(() => fight.drop()).toThrow("noBombs");
  });

  it("lets go where the path crosses above the target", () => {
    const path = [-40, 40].map((x) => ({ x, y: 3, z: 200 - x, heading: 90 }));
    const fight = raid({ harpy: { at: [40, 3, 160], path } });
    fight.drop(wild);
    expect(fight.one("bombDropped").from).toEqual({ x: 0, y: 3, z: 200 });
  });

  it.each([[[10, 0, 200]], [[0, 0, 100]], [[0, 0, 50]]])("is refused from %j, and keeps the bomb", (at) => {
    const fight = raid({ harpy: { at: at as [number, number, number] } });
    expect(() => fight.drop()).toThrow("notAboveTarget");
    expect(fight.fliers.harpy.bombs[0].quantity).toBe(2);
  });

  it("is refused after a turn (A9), and at a rider who is not there", () => {
    expect(() => raid().drop({}, "rider")).toThrow("noSuchPart");
    const fight = raid();
    fight.sky.tracks.harpy = { ...newTrack(), legs: [{ turn: 30, forward: 10, climb: 0 }] };
    expect(() => fight.drop()).toThrow("runNotStraight");
  });

  it("rolls 1d30 with the missile bonus, deed die, wind and the GM's shift, against the declared part's AC", () => {
    const fight = raid({ harpy: { missileAttack: 4, deedDie: 3 }, knight: { mount: "griffon", ac: 17 } });
    fight.sky.weather = WEATHER_PRESETS.breeze;
    fight.options.bombingShift = -2;
    fight.drop({ deed: [3], bombing: [5] }, "rider");
    expect(fight.one("bombing")).toMatchObject({ margin: 5 + 4 + 3 - 1 - 2 - 18, target: "knight" });
  });

  it("lets a player burn Luck out of a wild miss", () => {
    const fight = raid({ harpy: { played: true, luck: 15 } });
    fight.drop({ bombing: [9], luck: [11], damage: [5] });
    expect(fight.one("bombing")).toMatchObject({ margin: 10, result: "directHit" });
  });
});

describe("table 2-5", () => {
  it.each([
    [9, 10, "wildMiss"],
    [10, 10, 20],
    [12, 10, 20],
    [13, 10, 10],
    [15, 10, 10],
    [16, 10, 4],
    [19, 10, 4],
    [20, 10, "directHit"],
    [1, -20, "wildMiss"],
    [30, 40, "directHit"],
  ])("%i against AC %i gives %s", (face, ac, result) => {
    const fight = raid({ griffon: { ac } });
    const scatter = typeof result === "number" ? [1] : [];
    fight.drop({ bombing: [face], scatter, scatterDirection: [...scatter], damage: result === "wildMiss" ? [] : [1] });
    expect(fight.one("scatter")?.distance.formula.dice[0] ?? fight.one("bombing").result).toBe(result);
  });
});

describe("A25 and table 2-6", () => {
  it.each([
    [1, "head", 1, 0],
    [2, "body", 1, 1],
    [3, "wing", 0, 1],
    [4, "body", -1, 1],
    [5, "tail", -1, 0],
    [6, "body", -1, -1],
    [7, "wing", 0, -1],
    [8, "body", 1, -1],
  ])("%i strikes the %s of a target facing east, unmultiplied", (face, part, east, south) => {
    const fight = raid({ griffon: { heading: 90 } });
    fight.drop({ bombing: [10], scatter: [5], scatterDirection: [face], damage: [7] });
    const { x, y } = fight.one("scatter").to;
    expect([x, y].map((feet) => Math.sign(Math.round(feet)) + 0)).toEqual([east, south]);
    expect(fight.one("damage")).toMatchObject({ locations: [part], amount: 7 });
  });

  it("falls on from outside the token's radius", () => {
    const fight = raid({ goat: { at: [0, 0, 0] } });
    fight.drop({ bombing: [10], scatter: [6], scatterDirection: [1], bombLuck: [5] });
    expect([fight.fliers.griffon.hp, fight.one("save").who]).toEqual([100, "goat"]);
  });
});

describe("A21 and A24: a direct hit", () => {
  it.each([
    ["medium", ["wing"]],
    ["large", ["wing", "body"]],
    ["huge", ["head", "wing", "body", "tail"]],
  ] as const)("by a %s bomb on a large target strikes %j, once, multiplied", (size, locations) => {
    const fight = raid({ harpy: { bombs: [bomb({ size, multiplier: 3 })] } });
    fight.drop({ bombing: [20], damage: [10] });
    expect(fight.all("damage")).toMatchObject([{ locations, amount: 30 }]);
    expect(fight.all("consequence").map(({ location }) => location)).toEqual(locations);
  });

  it("by a larger bomb strikes the rider too", () => {
    const fight = raid({ harpy: { bombs: [bomb({ size: "huge" })] }, knight: { mount: "griffon" } });
    fight.drop(direct);
    expect([fight.fliers.knight.hp, fight.fliers.griffon.hp]).toEqual([90, 90]);
  });

  it("registers nothing on the ground", () => {
    const fight = raid({ griffon: { at: [0, 0, 0] } });
    fight.drop({ bombing: [20], damage: [30] });
    expect(fight.fliers.griffon).toMatchObject({ hp: 40, injuries: [] });
  });
});

describe("A23: a wild miss", () => {
  it("tests those lower and within 20 feet, highest first, each once", () => {
    const fight = raid({
      goat: { at: [20, 0, 0] },
      farGoat: { at: [21, 0, 0] },
      level: { at: [10, 0, 100] },
      eagle: { at: [0, 10, 60] },
      elf: { mount: "eagle" },
    });
    fight.drop({ ...wild, bombLuck: [5, 5, 5] });
    expect(fight.all("save").map(({ who }) => who)).toEqual(["elf", "eagle", "goat"]);
    expect(fight.events.at(-1)?.type).toBe("bombLands");
  });

  it("goes Luck DC 5, Ref DC 10, table 2-5, and stops at the one it strikes", () => {
    const fight = raid({ eagle: { at: [0, 0, 60], luckModifier: -1, ac: 5 }, goat: { at: [0, 0, 0] } });
    fight.drop({ bombing: [2, 15], bombLuck: [5], dodgeBomb: [9], damage: [4] });
    expect([fight.fliers.eagle.hp, fight.fliers.goat.hp]).toEqual([92, 100]);
  });

  it("is dodged on 10, or on 15 in melee", () => {
    const fight = raid({ eagle: { at: [0, 0, 60] }, goat: { at: [0, 0, 0] } });
    fighterStateOf(fight.sky.fight, "goat").inMelee = true;
    fight.drop({ bombing: [2, 2], bombLuck: [4, 4], dodgeBomb: [10, 14] });
    expect(fight.all("bombing").map(({ target }) => target)).toEqual(["griffon", "goat"]);
  });
});

describe("A26", () => {
  it("falls on after a hit only if the GM lets it", () => {
    const cast: Cast = { goat: { at: [0, 0, 0] } };
    const [stops, falls] = [raid(cast), raid(cast)];
    stops.drop(direct);
    falls.drop({ ...direct, fallsOn: [true], bombLuck: [20] });
    expect([stops.all("save").length, falls.all("save").length]).toEqual([0, 1]);
  });

  it("may be caught on a Ref save of 20, if the GM allows", () => {
    const [caught, struck] = [raid(), raid()];
    caught.drop({ bombing: [20], mayIntercept: [true], interceptBomb: [20] });
    struck.drop({ ...direct, mayIntercept: [true], interceptBomb: [19] });
    expect([caught.fliers.griffon.hp, struck.fliers.griffon.hp]).toEqual([100, 90]);
  });
});
