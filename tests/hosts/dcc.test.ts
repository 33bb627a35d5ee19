import { describe, expect, it } from "vitest";
import { readCreature } from "../../module/hosts/creature";
import { readStatSources } from "../../module/hosts/statSources";
import { imported, type StatLine } from "../../sandbox/hosts/dccImport";
import { actorOf, character, useSystem } from "../support/actors";

describe("a DCC character", () => {
  it("keeps the deed die out of attack and damage, even when the weapon has the same die", async () => {
    const warrior = await character("dcc", { className: "warrior", level: 4 });
    expect(readCreature(warrior)).toMatchObject({
      deedDie: 6,
      meleeAttack: 2,
      weapons: [{ damage: { dice: [8], bonus: 2 } }, { attack: 1, damage: { dice: [6], bonus: 0 } }],
    });
  });

  it.for([
    ["1d8+@ab", [8], 0],
    ["(1d12)*2+d4+1", [12], 1],
    ["1d4[cold damage]", [4], 0],
  ])("reads the damage %s", async ([damage, dice, bonus]) => {
    const warrior = await character("dcc", { className: "warrior" }, { "items.0.system.damage": damage });
    expect(readCreature(warrior).weapons[0]!.damage).toEqual({ dice, bonus });
  });

  it("S7: gives the luck die to thieves alone, and doubles a halfling's Luck", async () => {
    const luck = async (className) => readCreature(await character("dcc", { className }));
    expect(await luck("thief")).toMatchObject({ luckDie: 3, luckFactor: 1 });
    expect(await luck("halfling")).toMatchObject({ luckDie: null, luckFactor: 2 });
    expect(await luck("wizard")).toMatchObject({ luckDie: null, luckFactor: 1 });
  });

  it.for([
    ["1d20", "1d20,1d14", [20, 14]],
    ["2d20", "2d20", [20, 20]],
    ["1d16", "1d20", [16]],
    ["1d14", "1d20,1d14", [20, 14]],
    ["1d20", "1d20,1d14*spell", [20]],
    ["1d20", "1d20+1d20+1d14", [20, 20, 14]],
  ])("reads the action dice %s of %s", async ([die, listed, dice]) => {
    const changes = { "system.attributes.actionDice.value": die, "system.config.actionDice": listed };
    expect(readCreature(await character("dcc", {}, changes)).actionDice).toEqual(dice);
  });

  it("keeps a wizard's second die for spells", async () => {
    const wizard = await character("dcc", { className: "wizard" }, { "system.config.actionDice": "1d20,1d14" });
    expect(readCreature(wizard).actionDice).toEqual([20]);
  });

  it("knows an imported thief whose sheet has never been opened", async () => {
    const thief = await character("dcc", {}, { "system.details.sheetClass": "", "system.class.className": "Thief" });
    expect(readCreature(thief).luckDie).toBe(3);
  });

  it("A15: fumbles on the die of their armour, and worse for bad Luck", async () => {
    const unlucky = await character("dcc", { luck: 5 });
    unlucky.system.attributes.fumble.die = "1d12";
    expect(readCreature(unlucky).fumble).toEqual({ formula: { dice: [12], bonus: 2 }, table: "Table 4-2: Fumbles" });
  });

  const armed = async (system, changes = {}) => {
    const fighter = await character("dcc", {}, changes);
    Object.assign(fighter.items[0].system, system);
    return readCreature(fighter);
  };

  it.for([
    ["an untrained weapon", { actionDie: "1d16[untrained]" }, { actionDie: 16 }],
    ["a lance", { damage: "(1d12)*2+2" }, { damage: { dice: [12], bonus: 2 }, doubleIfMounted: true }],
    ["a weapon that is not equipped", { equipped: false }, { stowed: true }],
    ["a weapon in a sack", { container: "sack" }, { stowed: true }],
    ["an enchanted weapon", { attackBonusWeapon: "+1", damageWeaponBonus: "+1" }, { qualities: ["magical"] }],
    ["a flaming weapon", { damage: "1d8+2+1d6[fire]" }, { parts: [{ type: null }, { type: "fire" }] }],
    ["a crit on a d16's 16", { actionDie: "1d16", critRange: 16, twoWeaponCritOnMaxDie: true }, { critRange: 20 }],
  ])("reads %s", async ([, system, weapon]) => {
    expect((await armed(system)).weapons[0]).toMatchObject(weapon);
  });

  it("throws a spear with Agility in place of Strength", async () => {
    expect((await armed({ thrown: true, range: "20/40/60" })).weapons.slice(0, 2)).toMatchObject([
      { kind: "melee", attack: 4, damage: { dice: [8], bonus: 2 } },
      { kind: "missile", attack: 3, damage: { dice: [8], bonus: 0 }, range: [20, 40, 60] },
    ]);
  });

  it("offers a thief's backstab, and never takes it in one click", async () => {
    const thief = { "system.config.showBackstab": true, "system.class.backstab": "+5" };
    expect((await armed({ backstabDamage: "1d10" }, thief)).weapons.slice(0, 2)).toMatchObject([
      { attack: 4, damage: { dice: [8], bonus: 2 }, critRange: 20 },
      { attack: 9, damage: { dice: [10], bonus: 2 }, critRange: 2, situational: true },
    ]);
  });

  it("strikes with a weapon in each hand", async () => {
    const offHand = { "items.1.system": { melee: true, toHit: "+0", damage: "1d4", twoWeaponSecondary: true } };
    expect((await armed({ twoWeaponPrimary: true }, offHand)).routines).toEqual([
      [
        { weapon: "item0", count: 1 },
        { weapon: "item1", count: 1 },
      ],
    ]);
  });
});

describe("a monster from DCC's importer", () => {
  const monster = (line: Partial<StatLine>, changes = {}) => {
    useSystem("dcc");
    return actorOf(imported(line), changes);
  };
  const read = (line: Partial<StatLine>, changes = {}) => readCreature(monster(line, changes));

  it.for([
    ["30’ or fly 70’", 70],
    ["20', fly 50'", 50],
    ["10’ or climb 10’ or fly 40’ (clumsy)", 40],
    ["30’ or swim 30’", null],
  ])("moves at %s", ([MV, flySpeed]) => {
    expect(read({ MV }).flySpeed).toBe(flySpeed);
  });

  it.for([
    ["2d20", [20, 20], []],
    ["2d20 + 1d20 (spells)", [20, 20], []],
    ["attacks 3d20, spells 1d24", [20, 20, 20], []],
    ["1d24+1d16", [24, 16], []],
    ["1d20 per head", [20], ["1d20 per head"]],
    ["special", [20], ["special"]],
  ])("acts with %s", ([Act, dice, unread]) => {
    expect(read({ Act }).actionDice).toEqual(dice);
    expect(readStatSources(monster({ Act })).unread.map(({ found }) => found)).toEqual(unread);
  });

  it("adds the judge's adjustments, as DCC does when it rolls", () => {
    const adjusted = {
      "system.details.attackHitBonus.melee.adjustment": "+2",
      "system.details.attackDamageBonus.melee.adjustment": "-1",
      "system.details.attackHitBonus.missile.adjustment": "-3",
    };
    const Atk = "bite +4 melee (1d6+2) or quill +1 missile fire (range 60’, 1d4+1)";
    expect(read({ Atk }, adjusted)).toMatchObject({
      meleeAttack: 6,
      meleeDamage: -1,
      weapons: [
        { attack: 6, damage: { dice: [6], bonus: 1 } },
        { attack: -2, damage: { dice: [4], bonus: 1 }, range: [60, 60, 60] },
      ],
    });
  });

  it.for(["claw (x2)", "claw x2", "2 claw"])("takes the count out of the name %s", (name) => {
    expect(read({ Atk: `${name} +4 melee (1d4)`, Act: "2d20" }).weapons).toMatchObject([{ name: "claw", count: 2 }]);
  });

  it.for([
    ["claw (x2) +4 melee (1d4) and bite +6 melee (1d8)", "3d20", [[2, 1]]],
    ["bite +6 melee (1d8) and claw +4 melee (1d4) or tail +2 melee (1d6)", "3d20", [[1, 2]]],
    ["claw +4 melee (1d4) or bite +6 melee (1d8)", "1d20", []],
    ["claw +4 melee (1d4) or bite +6 melee (1d8) or tail +2 melee (1d6)", "2d20", [[1, 1]]],
    ["axe +4 melee (1d6) or club +4 melee (1d4)", "2d20", undefined],
  ])("attacks with %s on %s", ([Atk, Act, counts]) => {
    expect(read({ Atk, Act }).routines?.map((routine) => routine.map(({ count }) => count))).toEqual(counts);
  });

  it.for([
    ["M", "Fumble Table M"],
    ["III", "Fumble Table H"],
    ["EL", "Crit/Fumble Table EL"],
  ])("A15: with crit table %s, fumbles on %s", ([crits, table]) => {
    const { fumble } = read({}, { "system.attributes.critical.table": crits });
    expect(fumble).toEqual({ formula: { dice: [10], bonus: 0 }, table });
  });

  it.for([
    ["fire immunity", { defences: [{ kind: "immune", to: "fire" }] }],
    ["takes 2x damage from electricity", { defences: [{ kind: "vulnerable", to: "lightning" }] }],
    ["un-dead traits", { immunities: ["poison", "sleep", "paralysis"] }],
    ["half damage from slashing weapons", { unreadDefences: ["half damage from slashing weapons"] }],
  ])("has %s", ([SP, creature]) => {
    expect(read({ SP })).toMatchObject(creature);
  });

  it("does not take a save against its own attack for a defence", () => {
    expect(read({ SP: "acid spit (DC 12 Ref save, half damage on success)" }).unreadDefences).toBeUndefined();
  });

  it("finds a deed die among its special properties", () => {
    expect(read({ Atk: "axe +2+deed die melee (1d8+1+deed die)", SP: "deed die (+d5)" })).toMatchObject({
      deedDie: 5,
      weapons: [{ attack: 2, damage: { dice: [8], bonus: 1 } }],
    });
  });

  it("flags what it cannot count, and gives a snare no damage", () => {
    const Atk = "sting +3 melee (1d4 plus venom) or snare +2 ranged (held fast, 20’ range) or breath (see below)";
    expect(read({ Atk }).weapons).toMatchObject([
      { damage: { dice: [4], bonus: 0 }, unread: ["plus venom"] },
      { parts: [], range: [20, 20, 20], unread: ["held fast"] },
    ]);
    expect(readStatSources(monster({ Atk })).unread).toEqual([{ about: "attacks", found: "breath (see below)" }]);
  });

  it("reads the defences among its special properties, and flags the rest", () => {
    const SP = "immune to fire, cold and sleep, poison, half damage from non-magical weapons, vulnerable to salt";
    const { defences, immunities, unreadDefences } = read({ SP });
    expect(defences).toMatchObject([
      { kind: "immune", to: "fire" },
      { kind: "immune", to: "cold" },
      { kind: "resistant", to: "all", unless: expect.arrayContaining(["magical", "fire"]) },
    ]);
    expect([immunities, unreadDefences]).toEqual([["sleep"], ["vulnerable to salt"]]);
  });
});
