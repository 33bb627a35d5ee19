import { describe, expect, it } from "vitest";
import { coachAction, enemiesOf } from "../../../../module/rules/aerial/combat/coach";
import { actionsIn } from "../../../../module/rules/aerial/combat/events";
import type { FlightContext } from "../../../../module/rules/aerial/flight/events";
import { playNpcTurns } from "../../../../module/rules/aerial/flight/npcTurns";
import type { Power } from "../../../../module/rules/creature";
import { dice } from "../../../../module/rules/dice/formula";
import { scripted } from "../../../support/script";
import { bow, dogfight, weapon, type Script } from "./dogfights";

const power = (changes: Partial<Power> = {}): Power => ({
  ...{ id: "fire", name: "Fire", kind: "breath", area: { shape: "cone", length: 60, width: 30 }, range: null },
  ...{ damage: dice(6, 6), damageType: "fire", save: { kind: "reflex", dc: 14, halves: true }, disables: null },
  ...{ uses: { left: 1, max: 1 }, recharge: null },
  ...changes,
});

describe("the coach's choice of a power", () => {
  /** The harpy is south of the griffon, and faces it. */
  function choice(powers: Power[], more = {}, griffon = {}) {
    const harpy = { at: [0, 15, 100], side: -1, powers, bombs: [], weapons: [weapon({ damage: dice(2, 8) })] };
    const fight = dogfight({ harpy, griffon: { side: 1, ...griffon }, ...more } as never);
    return coachAction(fight, fight.fliers.harpy, [fight.fliers.griffon]).type;
  }

  it("takes one that does more harm than the weapon", () => {
    expect(choice([power()])).toBe("power");
    expect(choice([power({ damage: null, disables: "sleep" })])).toBe("power");
    expect(choice([power({ damage: dice(1, 6) })])).toBe("attack");
  });

  it("counts everyone whom an area catches", () => {
    const weak = [power({ damage: dice(1, 8) })];
    expect(choice(weak)).toBe("attack");
    expect(choice(weak, { eagle: { at: [0, -20, 100], side: 1 } })).toBe("power");
  });

  it("passes over one that is spent, would catch a friend, or cannot hurt its target", () => {
    expect(choice([power({ uses: { left: 0, max: 1 } })])).toBe("attack");
    expect(choice([power()], { imp: { at: [0, -20, 100], side: -1 } })).toBe("attack");
    expect(choice([power()], {}, { immunities: ["fire"] })).toBe("attack");
  });
});

it("leaves bystanders alone, and neutrals while there is an enemy", () => {
  const fight = dogfight({ harpy: { side: -1 }, griffon: { side: 1 }, gull: { side: 0 }, grocer: { side: 1 } });
  const foes = (...among: string[]) => enemiesOf(fight, fight.fliers.harpy, new Set(among)).map(({ id }) => id);
  expect(foes("griffon", "gull")).toEqual(["griffon"]);
  expect(foes("gull")).toEqual(["gull"]);
});

describe("the NPCs' turns", () => {
  const archer = (x: number) => ({ at: [x, 0, 0], side: -1, weapons: [bow], bombs: [], flySpeed: null });
  function volley(script: Script, change?: (fight: ReturnType<typeof dogfight>) => void) {
    const [griffon, harpy] = [30, 45].map((x) => ({ at: [x, 0, 0], side: 1, hp: 5 }));
    const fight = dogfight({ first: archer(0), second: archer(5), far: archer(900), griffon, harpy } as never);
    change?.(fight);
    const order = { type: "npcs" as const, crews: [["first"], ["second"], ["far"]], targets: ["griffon", "harpy"] };
    scripted(playNpcTurns(fight as unknown as FlightContext, order), script);
    return fight;
  }

  it("turn to the next foe once one is down, and say who had no attack", () => {
    const fight = volley({ attack: [15, 2], damage: [9] });
    expect(fight.all("attack").map(({ who, target }) => `${who} ${target}`)).toEqual(["first griffon", "second harpy"]);
    expect(actionsIn(fight.events).map(([{ type, who }]) => `${type} ${who}`)).toEqual([
      "engaged first",
      "engaged second",
      "turn far",
    ]);
    expect(fight.sky.fight).toMatchObject({ first: { acted: true }, far: { passed: true } });
  });

  it("pass over one that is down or has attacked already", () => {
    const fight = volley({}, ({ fliers, sky }) => {
      fliers.first.hp = 0;
      sky.fight.second = { inMelee: false, lucky: null, acted: true };
    });
    expect(fight.events).toEqual([{ type: "turn", who: "far", acts: false }]);
  });
});

describe("the coach's choice of a missile", () => {
  const spear = weapon({ damage: dice(1, 6) });
  const thrown = weapon({ id: "thrown", kind: "missile", damage: dice(1, 6), range: [20, 20, 60] });
  const shortbow = { ...thrown, id: "shortbow", name: "Shortbow", range: [80, 80, 320] };
  function choice(feet: number, weapons: object[]) {
    const fight = dogfight({ harpy: { at: [feet, 0, 100], width: 0, weapons }, griffon: { width: 0 } } as never);
    return coachAction(fight, fight.fliers.harpy, [fight.fliers.griffon]);
  }

  it("counts the penalty for range", () => {
    const javelin = { ...thrown, name: "Javelin", damage: dice(1, 7) };
    expect(choice(15, [shortbow, javelin])).toMatchObject({ weapon: "thrown" });
    expect(choice(29, [javelin, shortbow])).toMatchObject({ weapon: "shortbow" });
  });

  it("keeps a spear in hand when a bow is as good", () => {
    for (const feet of [15, 29]) expect(choice(feet, [spear, thrown, shortbow])).toMatchObject({ weapon: "shortbow" });
  });
});

describe("an NPC whom a player has attacked in melee", () => {
  function resume(acted: boolean, powers: Power[] = []) {
    const fight = dogfight({
      harpy: { played: true, side: 1 },
      griffon: { side: -1, powers },
      imp: { at: [900, 0, 0] },
    });
    fight.sky.npcsResume = true;
    if (acted) fight.sky.fight.griffon = { inMelee: false, lucky: null, acted };
    fight.attack({ luckCheck: [20], location: [8], attack: [2] });
    const order = { type: "npcs" as const, crews: [["imp"]], targets: ["harpy", "griffon", "imp"] };
    const script = acted || powers.length > 0 ? {} : { luckCheck: [20], location: [8], attack: [2] };
    scripted(playNpcTurns(fight as unknown as FlightContext, order), script);
    return fight;
  }

  it("strikes back when the NPCs resume, as its attack for the round", () => {
    const fight = resume(false);
    expect(fight.all("attack").map(({ who }) => who)).toEqual(["harpy", "griffon"]);
    expect(fight.sky.fight.griffon.acted).toBe(true);
  });

  it("keeps its turn for a power that should do more harm", () => {
    const fight = resume(false, [power({ kind: "spell", area: null, damage: dice(40, 6) })]);
    expect(fight.sky.fight.griffon.acted).toBeUndefined();
  });

  it("is not said to be able to if it has attacked already", () => {
    const fight = resume(true);
    expect(fight.one("ruling")).toMatchObject({ ruling: "strikeBack", choice: { value: false } });
    expect(fight.all("attack")).toHaveLength(1);
  });
});
