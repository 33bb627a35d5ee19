import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { act, type CombatAction } from "../../../../module/rules/aerial/combat/actions";
import { coachAttack, foesOf } from "../../../../module/rules/aerial/combat/coach";
import { orRefusal } from "../../../../module/rules/orRefusal";
import { dice } from "../../../../module/rules/dice/formula";
import { seededRoller } from "../../../../module/rules/dice/seeded";
import { Refusal } from "../../../../module/rules/refusal";
import { replay, type Answers } from "../../../../module/rules/steps/replay";
import { simulate } from "../../../../module/rules/steps/simulate";
import { bomb, bow, dogfight, ridden, weapon } from "./dogfights";

describe("an NPC's whole action", () => {
  const arms = [bow, weapon({ id: "knife", damage: dice(1, 4) }), weapon({ id: "lance", damage: dice(1, 12) })];
  const choice = (at: [number, number, number], weapons = arms) => {
    const fight = dogfight({ harpy: { at, weapons, side: -1 }, friend: { at, side: -1 }, fallen: { at, hp: 0 } });
    return coachAttack(fight, fight.fliers.harpy, foesOf(fight, fight.fliers.harpy));
  };

  it("is the best melee weapon in reach, else a bomb from overhead, else a missile, on a foe who is still up", () => {
    expect(choice([10, 0, 100])).toMatchObject({ target: "griffon", weapon: "lance" });
    expect(choice([0, 0, 150])).toMatchObject({ target: "griffon", bomb: "rock" });
    expect(choice([60, 0, 100])).toMatchObject({ target: "griffon", weapon: "bow" });
  });

  it("passes over the nearest foe for one that flew by within reach", () => {
    const path = [-80, 80].map((y) => ({ x: 0, y, z: 100, heading: 180 }));
    const fight = dogfight({
      harpy: { side: -1, weapons: [weapon()] },
      eagle: { at: [60, 0, 100] },
      griffon: { at: [0, 80, 100], path },
    });
    expect(coachAttack(fight, fight.fliers.harpy, foesOf(fight, fight.fliers.harpy)).target).toBe("griffon");
  });

  it("says why there is none", () => {
    expect(() => choice([500, 0, 100])).toThrow("outOfRange");
    const fight = dogfight({ griffon: { weapons: [], bombs: [] } });
    expect(() => coachAttack(fight, fight.fliers.harpy, [])).toThrow("noTarget");
    expect(() => coachAttack(fight, fight.fliers.griffon, [fight.fliers.harpy])).toThrow("noWeapons");
  });

  it("is never refused, loses no HP that the card does not show, and leaves nobody dead on the wing", async () => {
    const feet = (most: number) => fc.integer({ min: 0, max: most });
    const place = fc.tuple(feet(25), feet(25), feet(130));
    const catapult = weapon({
      id: "sling",
      kind: "catapult",
      range: [100, 200, 400],
      shot: { radius: 10, peak: null, straightUp: false },
    });
    let played = 0;
    await fc.assert(
      fc.property(place, place, place, fc.nat(), (first, second, third, seed) => {
        const fight = ridden({
          harpy: { at: first, side: -1, weapons: [weapon({ count: 3, critRange: 15 }), bow] },
          griffon: { at: second, bombs: [bomb({ size: "huge" })] },
          giant: { at: third, side: -1, deedDie: 4, weapons: [catapult] },
        });
        const roller = seededRoller(seed);
        for (const attacker of [...Object.values(fight.fliers), ...Object.values(fight.fliers)]) {
          const action = orRefusal(() => coachAttack(fight, attacker, foesOf(fight, attacker)));
          if (action instanceof Refusal) continue;
          simulate(act(fight, action), roller);
          played += 1;
        }
        for (const { id, hp, mount, position } of Object.values(fight.fliers)) {
          const shown = fight.all("damage").filter(({ who }) => who === id);
          expect(shown.reduce((left, { amount }) => left - amount, 100)).toBe(hp);
          if (mount) expect(position).toEqual(fight.fliers[mount].position);
          else if (hp <= 0) expect(position.z).toBe(0);
        }
      }),
      { numRuns: 300 },
    );
    expect(played).toBeGreaterThan(600);
  });
});

describe("waiting and changing", () => {
  const claws: CombatAction = { type: "attack", attacker: "harpy", target: "griffon", weapon: "spear" };
  async function run(harpy: object, answers: Answers, faces: number[], action = claws) {
    const fight = dogfight({ harpy });
    const replayed = await replay(act(fight, action), {
      answers,
      waits: (ask) => ask.waits,
      roll: async () => [faces.shift()!],
    });
    return { ...replayed, hp: fight.fliers.griffon.hp };
  }

  it("leaves the second claw its own damage when the first is changed to a miss", async () => {
    const harpy = { weapons: [weapon({ count: 2 })] };
    const first = await run(harpy, {}, [1, 15, 3, 15, 7]);
    const key = Object.keys(first.answers).find((name) => name.includes("attack"))!;
    const changed = await run(harpy, { ...first.answers, [key]: { faces: [2] } }, []);
    expect([first.hp, changed.hp]).toEqual([90, 93]);
  });

  it("waits for a player to aim, unless they said where in advance", async () => {
    const warrior = { played: true, deedDie: 3 };
    expect((await run(warrior, {}, [])).question?.purpose).toBe("aim");
    expect((await run(warrior, {}, [1, 2], { ...claws, aim: "tail" })).question).toBeNull();
  });

  it("takes a melee weapon that the host says was thrown as a missile", async () => {
    const hostRoll = { die: 20, face: 15, total: 15, crit: false, deed: null, damage: null, thrown: true };
    expect((await run({ at: [40, 0, 100] }, {}, [9, 4], { ...claws, hostRoll })).hp).toBe(96);
  });
});
