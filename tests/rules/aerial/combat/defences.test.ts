import { describe, expect, it } from "vitest";
import { act } from "../../../../module/rules/aerial/combat/actions";
import { coachAttack } from "../../../../module/rules/aerial/combat/coach";
import { routineOf } from "../../../../module/rules/aerial/combat/routine";
import { defend } from "../../../../module/rules/damage";
import { dice, joinFormulas } from "../../../../module/rules/dice/formula";
import { replay } from "../../../../module/rules/steps/replay";
import { bomb, bow, dogfight, ones, ridden, strike, weapon } from "./dogfights";

const immune = (to, more = {}) => ({ kind: "immune", to, ...more });
const resistant = (to, more = {}) => ({ kind: "resistant", to, ...more });
const vulnerable = (to, more = {}) => ({ kind: "vulnerable", to, ...more });
const typed = (...parts) => ({
  parts: parts.map(([formula, type]) => ({ formula, type })),
  damage: joinFormulas(parts.map(([formula]) => formula)),
});
const flameTongue = weapon(typed([dice(1, 8, 3), "slashing"], [dice(2, 6), "fire"]));
const hit = (...faces) => ({ ...strike("body", 0), damage: [faces] });

describe("defences", () => {
  const dealt = {
    amounts: [
      { amount: 7, type: "slashing" },
      { amount: 5, type: "fire" },
    ],
  };
  it.for([
    ["halves one type, rounding down", [resistant("slashing")], [], 8],
    ["does not halve twice", [resistant("fire"), resistant("all")], [], 5],
    ["halves before it doubles", [vulnerable("fire"), resistant("fire")], [], 11],
    [
      "adds a weakness before it takes off a resistance",
      [resistant("fire", { amount: 10 }), vulnerable("fire", { amount: 6 })],
      [],
      8,
    ],
    ["takes the strongest resistance", [resistant("fire", { amount: 1 }), resistant("fire", { amount: 4 })], [], 8],
    ["holds against an ordinary weapon", [immune("all", { unless: ["magical", "silver"] })], [], 0],
    ["lets silver through", [immune("all", { unless: ["magical", "silver"] })], ["silver"], 12],
    ["counts a weakness to silver once", [vulnerable("silver", { amount: 5 })], ["silver"], 17],
  ])("%s", ([, defences, qualities, amount]) => {
    expect(defend(defences, { ...dealt, qualities }).amount).toBe(amount);
  });

  it("apply to each part of a weapon's damage, and are reported", () => {
    const fight = dogfight({ harpy: { weapons: [flameTongue] }, griffon: { defences: [resistant("fire")] } });
    fight.attack(hit(4, 3, 4));
    expect(fight.fliers.griffon.hp).toBe(100 - 7 - 3);
    expect(fight.all("defended")).toMatchObject([{ kind: "resistant", to: "fire", from: 7, into: 3 }]);
  });

  it("spare the immune the crit table", () => {
    const fight = dogfight({ griffon: { defences: [immune("all", { unless: ["magical"] })] } });
    fight.attack(strike("wing", 60, 20));
    expect(fight.fliers.griffon).toMatchObject({ hp: 100, injuries: [] });
  });

  it("apply to a bomb, a spell and a crash", () => {
    const defences = [resistant("fire"), resistant("bludgeoning")];
    const bombed = dogfight({
      harpy: { at: [0, 0, 150], bombs: [bomb({ damageType: "fire" })] },
      griffon: { defences },
    });
    bombed.play(
      { type: "bomb", attacker: "harpy", target: "griffon", bomb: "rock", part: "body" },
      { bombing: [20], damage: [9] },
    );
    expect(bombed.fliers.griffon.hp).toBe(91);

    const burnt = dogfight({ griffon: { at: [0, 0, 0], defences } });
    burnt.play(spell({ damage: dice(0, 6, 21), damageType: "fire" }));
    expect(burnt.fliers.griffon.hp).toBe(90);

    const crashed = dogfight({ griffon: { defences } });
    crashed.play({ type: "disable", target: "griffon" }, { crash: [ones(10)] });
    expect(crashed.fliers.griffon.hp).toBe(95);
  });

  it("against ordinary weapons do not soften a crash", () => {
    const fight = dogfight({ griffon: { defences: [immune("all", { unless: ["magical"] })] } });
    fight.play({ type: "disable", target: "griffon" }, { crash: [ones(10)] });
    expect(fight.fliers.griffon.hp).toBe(90);
  });

  it("that damage of no type leaves undecided, or that could not be read, are flagged", () => {
    const fight = dogfight({
      griffon: { defences: [resistant("piercing"), immune("fire")], unreadDefences: ["Stone hide"] },
    });
    fight.attack(hit(5));
    expect(fight.one("untyped").types).toEqual(["piercing"]);
    expect(fight.one("uncounted")).toMatchObject({ who: "griffon", found: ["Stone hide"] });
  });

  it.for([
    ["sleep", 100],
    ["paralysis", 0],
    [true, 0],
  ])("leave a flier that is immune to sleep, under %s, at %i feet", ([disables, z]) => {
    const fight = dogfight({ griffon: { immunities: ["sleep"] } });
    fight.play(spell({ disables }), z ? {} : { crash: [ones(10)] });
    expect(fight.fliers.griffon.position.z).toBe(z);
    expect(fight.all("immune")).toHaveLength(z ? 1 : 0);
  });
});

function spell(changes) {
  const plain = { name: "", area: null, damage: null, save: null, disables: false };
  return { type: "spell", attacker: "harpy", targets: ["griffon"], ...plain, ...changes };
}

it("shows no fewer hit points than the host's sheet can hold", () => {
  const fight = dogfight({ griffon: { hp: 5, leastHp: 0 } });
  fight.play(spell({ damage: dice(0, 6, 40), area: { shape: "cone", length: 60, width: 30 } }), { crash: [ones(10)] });
  expect(fight.all("damage").map(({ hp }) => hp)).toEqual([0, 0]);
});

describe("a host's weapons", () => {
  it("multiply their dice before the bonus, and a lance only from the saddle", () => {
    const lance = weapon({ damage: dice(1, 12, 2), doubleIfMounted: true });
    const afoot = dogfight({ harpy: { weapons: [lance] } });
    afoot.attack(hit(5));
    const mounted = ridden({ knight: { weapons: [lance] } });
    mounted.attack(hit(5), { attacker: "knight", target: "harpy" });
    const bitten = dogfight({ harpy: { weapons: [weapon({ damage: dice(1, 6), multiplier: 10 })] } });
    bitten.attack(hit(2));
    expect([afoot, mounted, bitten].map((fight) => fight.one("damage").amount)).toEqual([7, 12, 20]);
  });

  it("deal nothing if they have no damage", () => {
    const fight = dogfight({ harpy: { weapons: [weapon(typed())] } });
    fight.attack({ luckCheck: [1], aim: ["body"], attack: [20] });
    expect(fight.fliers.griffon.hp).toBe(100);
  });

  it("roll their own action die, and any dice that are added to it", () => {
    const fight = dogfight({ harpy: { weapons: [weapon({ actionDie: 16, attackDice: [4] })] } });
    fight.attack({ ...hit(1), attack: [[7, 3]] });
    expect(fight.one("attack").check).toMatchObject({ success: true, roll: { formula: { dice: [16, 4] } } });
    const dice = routineOf({ weapons: [], actionDice: [20, 14] }, weapon({ actionDie: 24 })).map(({ die }) => die);
    expect(dice).toEqual([24, 14]);
  });

  it("offer conditional damage, and never assume it", () => {
    const dagger = weapon({ conditional: [{ name: "Sneak Attack", formula: dice(2, 6), type: null }] });
    const [coached, claimed] = [0, 1].map(() => dogfight({ harpy: { weapons: [dagger] } }));
    coached.attack(hit(4));
    claimed.attack({ ...hit(4), conditional: [true], conditionalDamage: [[5, 6]] });
    expect([coached, claimed].map((fight) => fight.one("damage").amount)).toEqual([4, 15]);
  });

  it("keep alternative routines apart", () => {
    const weapons = ["claw", "bite", "spike", "sting"].map((id) => weapon({ id, natural: true }));
    const routines = [
      [
        { weapon: "claw", count: 2 },
        { weapon: "bite", count: 1 },
      ],
      [{ weapon: "spike", count: 3 }],
    ];
    const strikes = weapons.map((one) =>
      routineOf({ weapons, routines, actionDice: [20] }, one)
        .map((swing) => swing.weapon.id)
        .join(),
    );
    expect(strikes).toEqual(["claw,claw,bite", "claw,claw,bite", "spike,spike,spike", "sting"]);
  });

  it("are passed over by a one-click attack while they are stowed, unless all are", () => {
    const crossbow = { ...bow, id: "crossbow", damage: dice(2, 100), stowed: true };
    const chosen = (weapons) => {
      const fight = dogfight({ harpy: { at: [60, 0, 100], weapons, bombs: [] } });
      return coachAttack(fight, fight.fliers.harpy, [fight.fliers.griffon]).weapon;
    };
    expect([chosen([bow, crossbow]), chosen([{ ...bow, stowed: true }, crossbow])]).toEqual(["bow", "crossbow"]);
  });
});

describe("advantage", () => {
  async function attackWith(mode, answers = {}, faces = [4, 17]) {
    const fight = dogfight({ griffon: { at: [0, 0, 0] }, harpy: { at: [10, 0, 0] } });
    const action = { type: "attack", attacker: "harpy", target: "griffon", weapon: "spear", mode };
    const roll = async ({ purpose }) => [purpose === "attack" ? faces.shift() : 1];
    const played = await replay(act(fight, action), { answers, waits: () => false, roll });
    return { ...played, ...fight.one("attack").check };
  }

  it("keeps the higher d20, and disadvantage the lower", async () => {
    expect(await attackWith("advantage")).toMatchObject({
      success: true,
      roll: { faces: [17], twice: { faces: [4, 17] } },
    });
    expect(await attackWith("disadvantage")).toMatchObject({ success: false, roll: { total: 4 } });
  });

  it("can be given or taken away afterwards, and the first die stays as it fell", async () => {
    const { roll } = await attackWith(undefined);
    const given = await attackWith(undefined, { [roll.key]: { faces: roll.faces, mode: "advantage" } }, [12]);
    expect(given.roll.twice.faces).toEqual([4, 12]);
    const taken = await attackWith("advantage", { [roll.key]: { ...given.answers[roll.key], mode: "normal" } }, []);
    expect(taken.roll).toEqual(roll);
  });
});
