import { describe, expect, it } from "vitest";
import { meleeBetween } from "../../../module/rules/aerial/combat/reach";
import { envelopeOf } from "../../../module/rules/aerial/flight/envelope";
import { carryOutOrder } from "../../../module/rules/aerial/flight/orders";
import { nearestFoe, pilot } from "../../../module/rules/aerial/flight/pilot";
import { orderBands, WEATHER_PRESETS, windAt, windPenalty } from "../../../module/rules/aerial/sky/weather";
import { scripted } from "../../support/script";
import { flier, legs, flightContext } from "./fliers";

const run = (air, order, script = {}) => scripted(carryOutOrder(air, order), script);
const plan = (...list) => ({ legs: legs(...list), bombingRun: false });
const declare = (air, who, flight, changes = {}) =>
  (air.sky.plans[who] = { by: "user", plan: flight, faults: [], allowed: false, ...changes });
const move = (air, who, flight, allowed = false) => run(air, { type: "move", who, plan: flight, allowed });
const placeOf = (air, id) => Object.values(air.fliers[id].position).map((feet) => Math.round(feet) + 0);
const knight = (at = [0, 0, 100], changes = {}) =>
  flier("knight", at, { flySpeed: null, mount: "griffon", width: 5, ...changes });
const wounded = (...effects) => ({ hp: 39, injuries: [{ location: "wing", below: null, effects }] });
const sixes = (count, face = 1) => [new Array(count).fill(face)];

describe("speed and turns", () => {
  const bombs = (quantity) => [{ speedPenalty: 15, quantity }];
  const envelope = (changes, ...others) => {
    const air = flightContext([flier("griffon", undefined, changes), ...others]);
    return envelopeOf(air, air.fliers.griffon);
  };

  it.each([
    ["darting", 5, 5],
    ["nimble", 4, 10],
    ["swift", 6, 15],
    ["flapping", 3, 15],
    ["steady", 4, 20],
    ["heavy", 3, 25],
    ["ponderous", 2, 30],
  ])("table 2-1: a %s flier has %i turns, %i feet apart", (turnClass, turns, turnSpacing) => {
    expect(envelope({ flight: { ...flier("").flight, turnClass } })).toMatchObject({ turns, turnSpacing });
  });

  it("A8: the GM's figures stand in for the table's", () => {
    expect(envelope({ flight: { ...flier("").flight, turns: 1, turnSpacing: 0 } })).toMatchObject({
      turns: 1,
      turnSpacing: 0,
    });
  });

  it("A9: bombs slow the mount whoever carries them, but never below half", () => {
    expect(envelope({ bombs: bombs(1) }, knight(undefined, { bombs: bombs(1) })).speed).toBe(50);
    expect(envelope({ bombs: bombs(5) }).speed).toBe(40);
  });

  it("a wound multiplies the loaded speed", () => {
    expect(envelope({ bombs: bombs(1), ...wounded({ kind: "speed", value: 0.5 }) }).speed).toBe(32.5);
  });
});

describe("A2: flying together", () => {
  it("moves everyone, and a rider with their mount", () => {
    const air = flightContext([flier("griffon"), knight(), flier("wyvern", [100, 0, 50])]);
    declare(air, "griffon", plan([0, 40, 20], [60, 20, 0]));
    declare(air, "wyvern", plan([0, 80, -40]));
    run(air, { type: "fly" });
    expect([placeOf(air, "griffon"), placeOf(air, "knight"), placeOf(air, "wyvern")]).toEqual([
      [17, -50, 120],
      [17, -50, 120],
      [100, -80, 10],
    ]);
    expect(air.fliers.knight.heading).toBe(60);
    expect(air.sky).toMatchObject({ phase: "act", plans: {} });
  });

  it("gives an NPC no sight of anyone's plan", () => {
    const chase = (flight) => {
      const air = flightContext([flier("griffon"), flier("wyvern", [40, 60, 100], { side: -1 })]);
      declare(air, "griffon", flight);
      run(air, { type: "fly" });
      return placeOf(air, "wyvern");
    };
    expect(chase(plan([60, 80, 0]))).toEqual(chase(plan([-60, 30, 30])));
  });

  it("holds course for a player who made no plan", () => {
    const air = flightContext([flier("griffon"), knight(undefined, { played: true })]);
    run(air, { type: "fly" });
    expect(air.events).toMatchObject([{ note: "unplanned", forward: 40, turns: 0 }]);
  });

  it.each([
    [{}, "illegal", -40],
    [{ faults: ["tooFar"] }, "illegal", -40],
    [{ faults: ["turnTooWide"], allowed: true }, "illegal", -40],
    [{ faults: ["tooFar"], allowed: true }, "allowed", -100],
  ])("flies an illegal plan only as far as the GM allowed it (%j)", (leave, note, y) => {
    const air = flightContext([flier("griffon")]);
    declare(air, "griffon", plan([0, 100, 0]), leave);
    run(air, { type: "fly" });
    expect(air.events).toMatchObject([{ note, problem: { rule: "A3" } }]);
    expect(placeOf(air, "griffon")).toEqual([0, y, 100]);
  });
});

describe("A7: the ground", () => {
  it("ends a shallow dive in a landing, at the GM's ground level", () => {
    const air = flightContext([flier("griffon", [0, 0, 70])], { ground: 50 });
    move(air, "griffon", plan([0, 80, -40]));
    expect(placeOf(air, "griffon")).toEqual([0, -40, 50]);
    expect(air.fliers.griffon.hp).toBe(40);
  });

  it("ends a steep dive in a crash from its starting height", () => {
    const air = flightContext([flier("griffon")]);
    declare(air, "griffon", plan([0, 8, -120]));
    run(air, { type: "fly" }, { crash: sixes(10, 2) });
    expect(air.fliers.griffon).toMatchObject({ hp: 20, position: { z: 0 } });
  });
});

describe("turn order", () => {
  it("adds up a flier's drags over the round, and starts afresh in the next", () => {
    const air = flightContext([flier("griffon")], { movement: "inTurn" });
    move(air, "griffon", plan([0, 50, 0]));
    expect(() => move(air, "griffon", plan([0, 35, 0]))).toThrow(/illegalFlight.*A3/);
    expect(placeOf(air, "griffon")).toEqual([0, -50, 100]);
    run(air, { type: "round", round: 2 });
    move(air, "griffon", plan([0, 35, 0]));
    expect(placeOf(air, "griffon")).toEqual([0, -85, 100]);
  });

  it("A8: carries the distance since the last turn into the next round", () => {
    const air = flightContext([flier("griffon")], { movement: "inTurn" });
    move(air, "griffon", plan([0, 30, 0], [60, 15, 0]));
    run(air, { type: "round", round: 2 });
    expect(() => move(air, "griffon", plan([60, 30, 0]))).toThrow(/A8/);
    move(air, "griffon", plan([0, 5, 0], [60, 30, 0]));
    expect(air.fliers.griffon.heading).toBe(120);
  });

  it("brings down at the round's end one who must land, by what it still owes", () => {
    const air = flightContext([flier("griffon", undefined, wounded({ kind: "mustLand" }))], { movement: "inTurn" });
    move(air, "griffon", plan([0, 20, -10]));
    run(air, { type: "round", round: 2 });
    expect(placeOf(air, "griffon")).toEqual([0, -20, 60]);
  });

  it("drops at the round's end one who was struck down from its own sheet", () => {
    const air = flightContext([flier("griffon", undefined, { hp: 0 })], { movement: "inTurn" });
    run(air, { type: "round", round: 2 }, { crash: [Array(10).fill(1)] });
    expect(placeOf(air, "griffon")).toEqual([0, 0, 0]);
  });

  it("refuses a flier with no speed", () => {
    const air = flightContext([flier("griffon", undefined, { hp: 0 }), flier("ogre", undefined, { flySpeed: null })]);
    expect(() => move(air, "griffon", plan())).toThrow("zeroSpeed");
    expect(() => move(air, "ogre", plan())).toThrow("noFlySpeed");
  });
});

describe("A27: weather", () => {
  const weather = [
    { floor: 0, direction: 90, speed: 10, gust: 0 },
    { floor: 50, direction: 180, speed: 25, gust: 30 },
  ];
  const windy = () =>
    flightContext(
      [
        flier("griffon"),
        knight(),
        flier("harpy", [0, 0, 20]),
        flier("ox", [0, 0, 0]),
        flier("archer", [0, 0, 60], { flySpeed: null }),
      ],
      { weather },
    );

  it("drifts each flier by its own band, and nobody who stands", () => {
    const air = windy();
    run(air, { type: "wind" }, { gust: [31] });
    expect(["knight", "harpy", "ox", "archer"].map((id) => placeOf(air, id))).toEqual([
      [0, 25, 100],
      [10, 0, 20],
      [0, 0, 0],
      [0, 0, 60],
    ]);
    expect(air.sky.tracks.griffon.legs).toEqual([]);
  });

  it("doubles the drift in a gust, and a rider checks for a slip", () => {
    const air = windy();
    run(air, { type: "wind" }, { gust: [30], stayMounted: [9], crash: sixes(10) });
    expect([placeOf(air, "griffon"), placeOf(air, "knight")]).toEqual([
      [0, 50, 100],
      [0, 50, 0],
    ]);
  });

  it("blows once in a round", () => {
    const air = windy();
    air.sky.phase = "act";
    run(air, { type: "round", round: 2 });
    expect(placeOf(air, "harpy")).toEqual([0, 0, 20]);
    run(air, { type: "round", round: 3 }, { gust: [100] });
    expect(placeOf(air, "harpy")).toEqual([10, 0, 20]);
  });

  it("gives −1 for each full 10 feet of wind, measuring bands from the ground", () => {
    const penalties = [30, 79, 80].map((z) => windPenalty(windAt({ weather, ground: 30 }, z)));
    expect(penalties).toEqual([-1, -1, -2]);
    expect(windPenalty(windAt({ weather: WEATHER_PRESETS.calm, ground: 0 }, 500))).toBe(0);
  });

  it("orders bands, and refuses two with one floor", () => {
    expect(orderBands(weather.toReversed())).toEqual(weather);
    expect(() => orderBands([weather[0], weather[0]])).toThrow("bandsShareFloor");
  });
});

describe("riding", () => {
  it("puts a rider within reach in the mount's space", () => {
    const air = flightContext([flier("griffon", [0, 0, 0]), knight([17.5, 0, 0], { mount: null })]);
    run(air, { type: "mount", who: "knight", mount: "griffon" });
    expect(placeOf(air, "knight")).toEqual([0, 0, 0]);
    expect(air.sky.tracks.knight.mount).toBe("griffon");
  });

  it.each([
    ["squire", "griffon", "mountOutOfReach"],
    ["knight", "squire", "alreadyRiding"],
    ["griffon", "squire", "stackedRiders"],
    ["squire", "knight", "stackedRiders"],
  ])("refuses %s on %s: %s", (who, mount, reason) => {
    const air = flightContext([flier("griffon"), knight(), flier("squire", [0, 0, 0])]);
    expect(() => run(air, { type: "mount", who, mount })).toThrow(reason);
  });

  it.each([
    ["stepping down", 0, {}, { type: "dismount", who: "knight", to: null }, {}, [0, 0, 0], 40],
    [
      "a drag in the air",
      30,
      {},
      { type: "dismount", who: "knight", to: { x: 20, y: 0 } },
      { crash: sixes(3) },
      [20, 0, 0],
      37,
    ],
    ["their own wings", 30, { flySpeed: 30 }, { type: "dismount", who: "knight", to: null }, {}, [0, 0, 30], 40],
    ["a lost mount", 30, {}, { type: "setDown", who: ["knight"] }, {}, [0, 0, 0], 40],
    ["the end of the fight", 30, {}, { type: "land" }, {}, [0, 0, 0], 40],
  ])("parts by %s", (_way, z, changes, order, script, place, hp) => {
    const air = flightContext([flier("griffon", [0, 0, z]), knight([0, 0, z], changes)]);
    run(air, order, script);
    expect([placeOf(air, "knight"), air.fliers.knight.hp]).toEqual([place, hp]);
    expect([air.fliers.knight.mount, air.sky.tracks.knight?.mount ?? null, air.fliers.griffon.riders]).toEqual([
      null,
      null,
      [],
    ]);
  });
});

describe("an NPC's choice", () => {
  it("goes for an enemy in the air before a nearer neutral or one on the ground", () => {
    const others = [
      flier("gull", [10, 0, 100], { side: 0 }),
      flier("ox", [0, 0, 0]),
      flier("griffon", [300, 0, 100], { side: 0 }),
      knight(),
    ];
    const air = flightContext([flier("wyvern", undefined, { side: -1 }), ...others]);
    expect(nearestFoe(air, air.fliers.wyvern)?.id).toBe("griffon");
  });

  it("flees when a wound makes it withdraw", () => {
    const air = flightContext([
      flier("wyvern", undefined, { side: -1, ...wounded({ kind: "withdraws" }) }),
      flier("griffon", [0, 50, 100]),
    ]);
    expect(pilot(air, air.fliers.wyvern, null).legs).toEqual(legs([0, 80, 0]));
  });

  it.each([
    ["head-on", [0, -70, 100], 180],
    ["side by side, facing opposite ways", [35, 0, 100], 180],
  ])("brings two NPCs that start %s to blows, round after round", (_how, at, heading) => {
    const air = flightContext([flier("griffon"), flier("wyvern", at, { side: -1, heading, flySpeed: 70 })]);
    for (let round = 2; round <= 7; round++) {
      run(air, { type: "fly" });
      expect(() => meleeBetween(air.fliers.griffon, air.fliers.wyvern), `before round ${round}`).not.toThrow();
      run(air, { type: "round", round });
      for (const each of Object.values(air.fliers)) each.path = [];
    }
  });

  it("cannot pursue nobody", () => {
    const air = flightContext([flier("wyvern")]);
    expect(() => pilot(air, air.fliers.wyvern, "pursue")).toThrow("noQuarry");
  });
});
