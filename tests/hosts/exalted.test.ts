import { describe, expect, it } from "vitest";
import { readCreature } from "../../module/hosts/creature";
import { readStatSources } from "../../module/hosts/statSources";
import { planHarm } from "../../module/hosts/writes";
import { actorOf, character, useSystem } from "../support/actors";

describe("the Exalted systems", () => {
  it.for([
    ["exaltedthird", [0, 1, 1, 2, 2, 4], { athletics: 6, melee: 7, dodge: 4 }],
    ["exaltedessence", [0, 1, 1, 2, 2], { athletics: 8, melee: 8, resistance: 4 }],
    ["exalted2e", [0, 1, 1, 2, 2, 4], {}],
  ])("reads a character's traits and an NPC's pools under %s", async ([system, healthLevels, pools]) => {
    expect(readCreature(await character(system))).toMatchObject({
      hp: healthLevels.length + 1,
      purse: null,
      vines: { healthLevels, traits: { strength: 4, dexterity: 3, stamina: 3, athletics: 3, melee: 4, thrown: 4 } },
    });
    expect(readCreature(await character(system, { player: false })).vines.pools).toMatchObject(pools);
  });

  it("takes the pools of an Exalted 2e NPC that has nothing else", () => {
    useSystem("exalted2e");
    const soldier = actorOf({ system: { health: { lethal: 0 }, pools: { combat: 7, physical: 5 } } });
    expect(readCreature(soldier).vines.pools).toMatchObject({ athletics: 5, melee: 7 });
  });
});

// The stand-ins' characters have Strength 4, Dexterity 3, and Melee and Thrown 4.
describe("Exalted weapons", () => {
  const weapons = async (system, player, changes = {}) =>
    readCreature(await character(system, { player }, changes)).weapons;

  it.for([
    ["exaltedthird", true, 5, 6, 2],
    ["exaltedthird", false, 3, 8, 0],
    ["exaltedessence", true, 6, 6, 0],
    ["exaltedessence", false, 6, 6, 0],
    ["exalted2e", true, 4, 6, 2],
  ])("convert a spear under %s (character: %s)", async ([system, player, attack, die, bonus]) => {
    const [spear] = await weapons(system, player);
    expect(spear).toMatchObject({ name: "Spear", kind: "melee", attack, damage: { dice: [die], bonus } });
  });

  it("are thrown with Thrown, as far as their tag says", async () => {
    const changes = {
      "system.abilities.thrown.value": 1,
      "items.0.system.traits.weapontags.value": ["thrown", "medium"],
    };
    expect((await weapons("exaltedthird", true, changes))[1]).toMatchObject({ attack: 2, range: [30, 100, 100] });
  });

  it("use the martial art that they name, and are magical if they are artifacts", async () => {
    const style = { id: "heron", name: "Heron", type: "customability", system: { points: 5 } };
    const changes = {
      "items.1": style,
      "items.0.system.ability": "heron",
      "items.0.system.witheringdamage": 14,
      "items.0.system.equipped": false,
      "items.0.system.traits.weapontags.value": ["artifact"],
    };
    expect(await weapons("exaltedthird", true, changes)).toMatchObject([
      { attack: 6, damage: { dice: [10], bonus: 2 }, qualities: ["magical"], stowed: true },
    ]);
  });

  it("have a way for each mode in Second Edition, with its prepared numbers and a range in yards", async () => {
    const changes = { "items.0.system.modes.1.name": "hurled", "items.0.system.modes.1.effectiveAccuracy": 3 };
    expect((await weapons("exalted2e", true, changes))[1]).toMatchObject({
      name: "Spear (hurled)",
      attack: 6,
      range: [30, 60, 90],
    });
  });

  it("come from a Second Edition NPC's list, or else from its notes", async () => {
    const attacks = [{ name: "Quills", pool: 9, damage: "3B", range: 20 }];
    expect(await weapons("exalted2e", false, { "system.attacks": attacks })).toMatchObject([
      { name: "Quills", attack: 5, damage: { dice: [4] }, range: [60, 120, 180] },
    ]);
    const notes =
      "Peck: Speed 5, Accuracy 6, Damage 5L/2, Defense 2(1), Rate 1 Wing Slap: Speed 6, Accuracy 4, Damage 17B, Rate 2";
    expect(await weapons("exalted2e", false, { "system.notes": notes })).toMatchObject([
      { name: "Peck", attack: 2, damage: { dice: [6], bonus: 0 } },
      { name: "Wing Slap", attack: 0, damage: { dice: [12], bonus: 3 }, count: 1 },
    ]);
  });
});

describe("other Exalted numbers", () => {
  it.for([
    [true, { "system.health.levelCounts": { zero: 2, one: 2, two: 3 } }, [0, 0, 1, 1, 2, 2, 2, 4]],
    [false, { "system.isExtra": true }, [0, 1]],
  ])("count levels from Charms, and an extra's few, in Second Edition", async ([player, changes, levels]) => {
    expect(readCreature(await character("exalted2e", { player }, changes)).vines.healthLevels).toEqual(levels);
  });

  it("take a Second Edition NPC's own Join Battle and Dodge", () => {
    useSystem("exalted2e");
    const guard = actorOf({ system: { pools: { combat: 7, physical: 5 }, combat: { joinBattle: 4, dodgeDV: 3 } } });
    expect(readCreature(guard).vines.pools).toMatchObject({ order: 4, dodge: 6 });
  });

  it("flag wings, for which no edition has a speed", async () => {
    const actor = await character("exaltedthird", {}, { items: [{ name: "Wings", type: "merit", system: {} }] });
    expect(readStatSources(actor).unread).toEqual([{ about: "flight", found: "Wings" }]);
  });
});

describe("Exalted Charms (V29)", () => {
  const charm = (name, system) => ({ id: name, name, type: "charm", system });
  const vines = async (system, changes, player = true) =>
    readCreature(await character(system, { player }, changes)).vines;
  const pools = { "system.motes.personal": { value: 3, max: 10 }, "system.motes.peripheral": { value: 4, max: 20 } };

  it("reads Third Edition's ticks and fixed Charms, with the cap of the kind of Exalt", async () => {
    const arc = charm("Arc", { ability: "thrown", cost: { motes: 3 }, diceroller: { bonussuccesses: "1" } });
    const dear = charm("Dear", { ...arc.system, cost: { motes: 3, willpower: 1 } });
    const sheet = { ...pools, "system.abilities.thrown.excellency": true, items: [arc, dear] };
    expect(await vines("exaltedthird", { ...sheet, "system.details.exalt": "solar" })).toMatchObject({
      motes: 7,
      charms: [
        { buys: "dice", cost: 1, cap: null, pools: ["thrown"] },
        { name: "Arc", buys: "successes", cost: 3, gives: 1, cap: 2 },
      ],
    });
    expect((await vines("exaltedthird", { ...sheet, "system.details.exalt": "dragonblooded" })).charms[0].cap).toBe(4);
    const quick = { "system.creaturetype": "exalt", "system.details.exalt": "solar" };
    expect((await vines("exaltedthird", quick, false)).charms[0]).toMatchObject({ cap: 5 });
    expect((await vines("exaltedthird", {}, false)).charms).toEqual([]);
  });

  it("reads Essence's and Second Edition's Excellencies", async () => {
    const ranged = { items: [charm("Ranged Combat Excellency", { ability: "ranged" })] };
    expect((await vines("exaltedessence", ranged)).charms).toMatchObject([{ gives: 4, cap: 4, pools: ["thrown"] }]);
    const items = ["first", "second", "third"].map((excellency) =>
      charm(excellency, { excellency, ability: "martialArts" }),
    );
    expect((await vines("exalted2e", { items })).charms).toMatchObject([
      { buys: "dice", cost: 1, pools: ["brawl"] },
      { buys: "successes", cost: 2 },
    ]);
  });

  it("spends one pool of motes and then the other, and refills each to what is not committed", async () => {
    const changes = { ...pools, "system.motes.peripheral.committed": 5, "system.willpower": { value: 2, max: 5 } };
    const actor = await character("exaltedthird", {}, changes);
    const after = (harm) => Object.values(planHarm(actor, harm).actor);
    expect(after({ motes: 5, willpower: 1 })).toEqual([0, 2, 1]);
    expect(after({ motes: -99, willpower: -99 })).toEqual([15, 10, 5]);
  });
});
