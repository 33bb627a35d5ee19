import { describe, expect, it } from "vitest";
import { readCreature } from "../../module/hosts/creature";
import { readStatSources } from "../../module/hosts/statSources";
import { defend } from "../../module/rules/damage";
import { formatFormula } from "../../module/rules/dice/formula";
import { actorOf, assign, character } from "../support/actors";

const typed = (parts) => parts.map(({ formula, type }) => `${formatFormula(formula)} ${type}`);

/** An NPC's attack. Each roll is its formula, its type and perhaps a category. */
const melee = (name: string, rolls: string[][], traits: string[] = [], system = {}) => ({
  name,
  type: "melee",
  system: {
    bonus: { value: 9 },
    damageRolls: { ...rolls.map(([damage, damageType, category = null]) => ({ damage, damageType, category })) },
    traits: { value: traits },
    ...system,
  },
});

const npc = async (items, changes = {}) => assign(actorOf({ ...(await character("pf2e")), items }), changes);

/** A rule element's bonus, which is made anew for each roll and holds if the roll has all that its predicate names. */
const rule =
  ({ predicate = [], ...bonus }) =>
  ({ test }) => ({ type: "untyped", ...bonus, predicate, enabled: predicate.every((option) => test.has(option)) });

const weapon = (name: string, traits: string[] = [], system = {}) => ({
  id: name,
  name,
  type: "weapon",
  system: { damage: { dice: 1, die: "d6", damageType: "slashing" }, traits: { value: traits }, ...system },
});

const strike = (item, rest = {}) => ({ type: "strike", item, totalModifier: 8, ready: true, ...rest });

/** The weapons of a character with Strength +3, whose strikes exist only as prepared data. */
async function armed(actions, synthetics = {}, rest = {}) {
  return readCreature(await npc([], { type: "character", "system.actions": actions, synthetics, ...rest })).weapons;
}

describe("a Pathfinder NPC's strike", () => {
  it("deals each type of its damage, and flags what goes on after the hit", async () => {
    const rolls = [
      ["1d4", "fire", "persistent"],
      ["2d8+4", "piercing"],
      ["1d6", "electricity"],
      ["2", "piercing", "splash"],
    ];
    const jaws = melee("Jaws", rolls, ["primal", "cold-iron", "agile"], { attackEffects: { value: ["grab"] } });
    const [read] = readCreature(await npc([jaws])).weapons;
    expect(typed(read.parts)).toEqual(["2d8+6 piercing", "1d6 lightning"]);
    expect(read).toMatchObject({
      qualities: ["magical", "cold-iron", "primal"],
      unread: ["SWV.pf2e.persistent", "grab"],
    });
  });

  it("may deal no damage, and never joins a claw, claw and bite", async () => {
    const creature = readCreature(await npc([melee("Web", []), melee("Claw", [["1d6", "slashing"]])]));
    expect([formatFormula(creature.weapons[0].damage), creature.routines]).toEqual(["0", []]);
  });

  it.for([
    [["range-increment-40"], {}, [40, 80, 120]],
    [["thrown-20"], {}, [20, 40, 60]],
    [["range-30"], {}, [30, 30, 30]],
    [[], { range: { increment: 60, max: null } }, [60, 120, 180]],
    [[], { range: { increment: null, max: 15 } }, [15, 15, 15]],
    [["reach-10"], { range: null }, null],
  ])("has the range of %j and %j", async ([traits, system, range]) => {
    const actor = await npc([melee("Spine", [["1d6", "piercing"]], traits, system)]);
    expect(readCreature(actor).weapons[0].range).toEqual(range);
  });

  it("takes the prepared bonus, and loses damage to being enfeebled unless it is shot", async () => {
    const actor = await npc([
      melee("Beak", [["1d8+5", "piercing"]]),
      melee("Quill", [["1d6", "piercing"]], ["range-30"]),
    ]);
    actor.system.actions = actor.items.map((item) => strike(item, { totalModifier: 7 }));
    actor.synthetics = { modifiers: { "str-damage": [rule({ type: "status", modifier: -2 })] } };
    expect(readCreature(actor).weapons).toMatchObject([{ attack: 7, damage: { bonus: 3 } }, { damage: { bonus: 0 } }]);
  });

  it("is flagged if it covers an area", async () => {
    const actor = await npc([melee("Flame Jet", [["2d6", "fire"]], [], { action: "area-fire" })]);
    expect(readStatSources(actor)).toMatchObject({ weapons: [], unread: [{ about: "attacks", found: "Flame Jet" }] });
  });
});

describe("a Pathfinder character's strike", () => {
  it("adds Strength in the hand and when thrown, half with a propulsive bow and none with another", async () => {
    const thrown = strike(weapon("Hatchet", ["thrown"], { range: 10 }), { totalModifier: 6 });
    const weapons = await armed([
      strike(weapon("Hatchet", ["thrown-10"]), { altUsages: [thrown] }),
      strike(weapon("Composite Bow", ["propulsive"], { range: 100 })),
      strike(weapon("Crossbow", [], { range: 120 }), { ready: false }),
    ]);
    expect(weapons).toMatchObject([
      { attack: 8, damage: { bonus: 3 }, range: null },
      { attack: 6, damage: { bonus: 3 }, range: [10, 20, 30] },
      { damage: { bonus: 1 } },
      { damage: { bonus: 0 }, stowed: true },
    ]);
    expect(new Set(weapons.map(({ id }) => id)).size).toBe(4);
  });

  it("counts its runes and material, and flags a rune that it does not know", async () => {
    const system = { runes: { property: ["greaterFrost", "ghostTouch", "vorpal"] }, material: { type: "dawnsilver" } };
    const striking = { "strike-damage": [{ bonus: 1, predicate: { test: () => true } }] };
    const [sword] = await armed([strike(weapon("Sword", ["magical"], system))], { striking });
    expect(typed(sword.parts)).toEqual(["2d6+3 slashing", "1d6 cold"]);
    expect(sword).toMatchObject({ qualities: ["magical", "silver", "ghost-touch"], unread: ["vorpal"] });
  });

  it("takes the best bonus of each type, and none that its damage or the roll does not fit", async () => {
    const bonuses = [
      rule({ type: "status", modifier: 1 }),
      rule({ type: "status", modifier: 2 }),
      rule({ modifier: 4 }),
      rule({ type: "circumstance", modifier: 8, damageType: "fire" }),
      rule({ modifier: 16, predicate: ["self:effect:rage"] }),
      rule({ modifier: 32, critical: true }),
    ];
    const damageDice = { "Sword-damage": [rule({ diceNumber: 1, dieSize: null })] };
    const [sword] = await armed([strike(weapon("Sword"))], {
      modifiers: { "melee-strike-damage": bonuses },
      damageDice,
    });
    expect(typed(sword.parts)).toEqual(["2d6+9 slashing"]);
  });

  it("uses a thief's Dexterity in place of Strength, which being enfeebled does not lessen", async () => {
    const modifiers = {
      "strike-damage": [rule({ type: "ability", ability: "dex", modifier: 4 })],
      "str-damage": [rule({ type: "status", modifier: -2 })],
    };
    expect((await armed([strike(weapon("Rapier"))], { modifiers }))[0].damage.bonus).toBe(4);
  });

  it("offers a sneak attack with the weapons that can make one", async () => {
    const predicate = ["agile", "target:condition:off-guard"];
    const sneak = rule({ label: "Sneak Attack", diceNumber: 2, dieSize: "d6", category: "precision", predicate });
    const actions = [strike(weapon("Knife", ["agile"])), strike(weapon("Maul"))];
    const [knife, maul] = await armed(actions, { damageDice: { "strike-damage": [sneak] } });
    expect([typed(knife.parts), typed(knife.conditional)]).toEqual([["1d6+3 slashing"], ["2d6 precision"]]);
    expect(maul.conditional).toBeUndefined();
  });

  it("flags a rule that changes the weapon's own dice", async () => {
    const alteration = { key: "DamageAlteration", label: "Bigger Dice", slug: "base", selectors: ["weapon-damage"] };
    const rules = [{ ...alteration, test: () => true, resolveInjectedProperties: (value) => value }];
    expect((await armed([strike(weapon("Mace"))], {}, { rules }))[0].unread).toEqual(["Bigger Dice"]);
  });
});

describe("Pathfinder's defences", () => {
  const guarded = async (attributes, rest = {}) => {
    const actor = await npc([], rest);
    Object.assign(actor.system.attributes, attributes);
    return readCreature(actor);
  };
  const taken = ({ defences }, type, ...qualities) =>
    defend(defences, { amounts: [{ amount: 20, type }], qualities }).amount;

  it("take off and add their amounts, but for their exceptions", async () => {
    const fiend = await guarded({
      immunities: [{ type: "electricity" }],
      resistances: [{ type: "physical", value: 5, exceptions: ["silver"] }],
      weaknesses: [{ type: "holy", value: 3 }],
    });
    const blows = [["lightning"], ["slashing"], ["slashing", "silver"], ["piercing", "holy"], ["fire"]];
    expect(blows.map((blow) => taken(fiend, ...blow))).toEqual([0, 15, 20, 18, 20]);
  });

  it("are doubled against what is not magical", async () => {
    const resistances = [
      { type: "all-damage", value: 4, exceptions: ["force", "ghost-touch"], doubleVs: ["non-magical"] },
    ];
    const ghost = await guarded({ resistances });
    const blows = [["slashing"], ["slashing", "magical"], ["slashing", "ghost-touch"], ["force"]];
    expect(blows.map((blow) => taken(ghost, ...blow))).toEqual([12, 16, 20, 20]);
  });

  it("include immunity to poison, sleep and paralysis, and damage that passes a creature by", async () => {
    const immunities = ["poison", "unconscious", "paralyzed", "disease"].map((type) => ({ type }));
    const undead = await guarded({ immunities }, { isAffectedBy: (type) => type !== "void" });
    expect([undead.immunities, undead.unreadDefences]).toEqual([["poison", "paralysis", "unconsciousness"], undefined]);
    expect([taken(undead, "necrotic"), taken(undead, "vitality")]).toEqual([0, 20]);
  });

  it("are flagged where the games cannot tell when they hold", async () => {
    const odd = await guarded({
      immunities: [{ type: "critical-hits" }],
      resistances: [{ type: "physical", value: 9, label: "physical 9 (except oak)", exceptions: [{ definition: [] }] }],
      weaknesses: [{ type: "area-damage", value: 5 }],
      hardness: { value: 4 },
    });
    expect(odd.unreadDefences).toEqual([
      "critical-hits",
      "physical 9 (except oak)",
      "area-damage",
      "SWV.pf2e.hardness",
    ]);
    expect(odd.defences).toBeUndefined();
  });
});
