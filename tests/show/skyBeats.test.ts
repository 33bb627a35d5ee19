import { describe, expect, it } from "vitest";
import { skyScript } from "../../module/games/aerial/canvas/beats/script";
import { liftAt } from "../../module/games/aerial/canvas/height";
import { skyReport } from "../../module/games/aerial/referee/report";
import { act } from "../../module/rules/aerial/combat/actions";
import { carryOutOrder } from "../../module/rules/aerial/flight/orders";
import { dice } from "../../module/rules/dice/formula";
import { seededRoller } from "../../module/rules/dice/seeded";
import { simulate } from "../../module/rules/steps/simulate";
import { finalPose } from "../../module/show/poses";
import { schedule, visibleBeats } from "../../module/show/timeline";
import { bow, dogfight, ridden, weapon } from "../rules/aerial/combat/dogfights";
import { flightContext } from "../rules/aerial/fliers";
import { scripted } from "../support/script";

const scale = { pixelsPerFoot: 10, feetPerUnit: 1 };
const FULL = { shown: 0, isStretch: false, brief: false, still: false };

/** Plays an order or an action, with scripted dice or from a seed, and returns its script for a user. */
function show(fight, order, rolls: object | number = 1, hidden: string[] = []) {
  const [before, found] = structuredClone([fight.sky, fight.fliers]);
  const context = { ...fight, field: flightContext([]).field };
  const isAction = "attacker" in order;
  const rule = isAction ? act(context, order) : carryOutOrder(context, order);
  if (typeof rolls === "number") simulate(rule, seededRoller(rolls));
  else scripted(rule, rolls);
  const input = { order: isAction ? { type: "act" } : order, fliers: fight.fliers, found, scale };
  const report = skyReport({ before, input, events: fight.events } as never);
  const canSee = (id: string) => !hidden.includes(id);
  const step = { report, before, after: fight.sky, waiting: false, t: (key: string) => key.split(".").at(-1) };
  const script = skyScript(step, { cell: 50, canSee, length: String });
  const beats = visibleBeats(script.beats, canSee);
  const cues = (name: string) => beats.flatMap((beat) => beat.cues).filter(({ cue }) => cue === name);
  return { ...script, beats, cues, types: beats.map(({ type }) => type) };
}

const SHOT = { location: [5], attack: [15], damage: [7] };
const BLOW = { ...SHOT, luckCheck: [20] };
const ATTACK = { type: "attack", attacker: "harpy", target: "griffon", weapon: "spear" };
const SPELL = { type: "spell", name: "Fire", attacker: "harpy", area: null, damage: null, save: null, disables: false };
const BREATH = { ...SPELL, breath: true, damageType: "fire", area: { shape: "cone", length: 60, width: 30 } };

describe("the sky's beats", () => {
  it("show a blow, an arrow and a miss, and float the damage", () => {
    const blow = show(dogfight(), ATTACK, BLOW);
    expect(blow.types).toEqual(["melee", "hit", "damage"]);
    expect(blow.cues("float")).toMatchObject([{ text: "−7", tone: "harm" }]);
    const shot = show(
      dogfight({ harpy: { at: [40, 0, 100] } }),
      { ...ATTACK, weapon: "bow" },
      { location: [5], attack: [2] },
    );
    expect(shot.types).toEqual(["arrow", "miss"]);
  });

  it("put ghosts where two fliers passed", () => {
    const across = (from: number, y: number) => [from, -from].map((x) => ({ x, y, z: 100, heading: 90 }));
    const fight = dogfight({
      harpy: { at: [-40, 10, 100], path: across(40, 10) },
      griffon: { at: [40, 0, 100], path: across(-40, 0) },
    });
    const { types, cues } = show(fight, ATTACK, BLOW);
    expect(types[0]).toBe("passing");
    expect(cues("ghost").map(({ who }) => who)).toEqual(["harpy", "griffon"]);
    for (const { at } of cues("ghost")) expect(Math.abs(at.x)).toBeLessThan(100);
  });

  it("bring down together all whom a breath kills, under one banner, before the damage of the fall", () => {
    const fight = dogfight({ harpy: { at: [0, 30, 100] }, griffon: { hp: 1 }, eagle: { at: [0, -15, 100], hp: 1 } });
    const { types, cues } = show(fight, { ...BREATH, targets: ["griffon"], damage: dice(6, 6) });
    expect(types.join(" ")).toBe("windUp breath damage damage fall fall crash crash damage damage");
    expect(cues("banner")).toHaveLength(1);
  });

  it("have a loyal mount dive under its rider", () => {
    const fight = ridden();
    fight.fliers.griffon.flight.loyal = true;
    const sleep = { ...SPELL, targets: ["knight"], disables: "sleep" };
    const { types, places, beats } = show(fight, sleep, { stayMounted: [1], catch: [20] });
    expect(types.slice(-3)).toEqual(["tumble", "dive", "caught"]);
    expect(finalPose(places.griffon, beats, "griffon")).toMatchObject({ x: 0, y: 0, lift: expect.closeTo(liftAt(50)) });
    expect(finalPose(places.knight, beats, "knight")).toMatchObject({ x: 0, y: 0 });
  });

  it("bring a rider who is not caught down where the rules leave them", () => {
    const fight = ridden();
    fight.fliers.griffon.flight.loyal = false;
    // As one who sits behind another is.
    fight.fliers.knight.position = { ...fight.fliers.knight.position, x: -2 };
    const sleep = { ...SPELL, targets: ["knight"], disables: "sleep" };
    const { types, places, beats } = show(fight, sleep, { stayMounted: [1], crash: [Array(10).fill(1)] });
    expect(types.slice(-4)).toEqual(["tumble", "fall", "crash", "damage"]);
    const { x, y } = fight.fliers.knight.position;
    expect(finalPose(places.knight, beats, "knight")).toMatchObject({
      x: expect.closeTo(x * 10),
      y: expect.closeTo(y * 10),
    });
    expect(beats.at(-2).at).toEqual({ x: x * 10, y: y * 10 });
  });

  it("follow a bomb and a stone to where they strike", () => {
    const bomb = { type: "bomb", attacker: "harpy", target: "griffon", bomb: "rock", part: "body" };
    const dropped = show(dogfight({ harpy: { at: [0, 0, 150] } }), bomb, { bombing: [20], damage: [2] });
    expect(dropped.types).toEqual(["bomb", "blast", "damage"]);
    const weapons = [weapon({ kind: "catapult", range: [100, 200, 300] })];
    const thrown = show(dogfight({ harpy: { at: [100, 0, 50], weapons } }), ATTACK, SHOT);
    expect(thrown.types).toEqual(["stone", "hit", "damage"]);
  });

  it("end every flight, in a gale too, where the rules leave the flier", () => {
    const fight = dogfight({ harpy: { at: [90, 40, 30], side: -1 }, griffon: { side: 1 } });
    Object.assign(fight.sky, { phase: "declare", weather: [{ floor: 0, direction: 90, speed: 20, gust: 0 }] });
    for (const type of ["fly", "wind"]) {
      fight.events.length = 0;
      const { types, places, beats } = show(fight, { type });
      expect(types).toEqual([type === "fly" ? "flight" : "wind"]);
      for (const { id, position } of Object.values(fight.fliers)) {
        const { x, y, lift } = finalPose(places[id], beats, id);
        expect(Math.hypot(x - position.x * 10, y - position.y * 10)).toBeLessThan(1);
        expect(lift).toBeCloseTo(liftAt(position.z));
      }
    }
  });

  it("call a gust only for those in the band that gusts", () => {
    const fight = dogfight({ harpy: { at: [90, 40, 30] } });
    fight.sky.weather = [0, 50].map((floor) => ({ floor, direction: 90, speed: 20, gust: floor ? 0 : 100 }));
    const { cues } = show(fight, { type: "wind" });
    expect(
      cues("move")
        .filter(({ shake }) => shake)
        .map(({ who }) => who),
    ).toEqual(["harpy"]);
    expect(cues("float")).toMatchObject([{ text: "gust" }]);
  });

  it("play twelve NPCs' turns within six seconds, and keep every wound", () => {
    const ids = Array.from({ length: 12 }, (_, index) => `imp${index}`);
    const imp = (index: number) => ({
      at: [30, index * 5, 100],
      side: -1,
      bombs: [],
      weapons: [{ ...bow, damage: dice(1, 2) }],
    });
    for (let seed = 1; seed <= 10; seed++) {
      const fight = dogfight({ ...Object.fromEntries(ids.map((id, index) => [id, imp(index)])), griffon: { side: 1 } });
      const { beats, isStretch } = show(
        fight,
        { type: "npcs", crews: ids.map((id) => [id]), targets: ["griffon"] },
        seed,
      );
      const timeline = schedule(beats, { ...FULL, isStretch });
      expect(timeline.end).toBeGreaterThan(2500);
      expect(timeline.end).toBeLessThanOrEqual(6000);
      expect(timeline.beats.filter(({ beat }) => beat.type === "damage")).toHaveLength(fight.all("damage").length);
    }
  });

  it("are the same wherever a hidden flier is, and whatever it strikes with", () => {
    const seen = ({ places, beats }) => JSON.stringify({ places, beats });
    const attack = (at: number[], id: string) =>
      show(dogfight({ harpy: { at } }), { ...ATTACK, weapon: id }, id === "bow" ? SHOT : BLOW, ["harpy"]);
    expect(attack([10, 0, 100], "spear").types).toEqual(["hit", "damage"]);
    expect(seen(attack([-40, 20, 100], "bow"))).toBe(seen(attack([10, 0, 100], "spear")));

    const flight = (flySpeed: number) => {
      const fight = dogfight({ harpy: { at: [200, flySpeed, 50], flySpeed } });
      fight.sky.phase = "declare";
      return seen(show(fight, { type: "fly" }, 1, ["harpy"]));
    };
    expect(flight(240)).toBe(flight(30));
    expect(flight(30)).toContain("griffon");
  });
});
