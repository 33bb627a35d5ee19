import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readCreature } from "../../module/hosts/creature";
import { defaultInitiativeDie, registerHost } from "../../module/hosts/registry";
import { readStatSources } from "../../module/hosts/statSources";
import { hostWeapons } from "../../module/hosts/weapons";
import { actorOf, assign, character, ourDocument, profile, SYSTEMS, useSystem } from "../support/actors";

describe("each system's adapter", () => {
  it.for([
    ["dcc", { meleeAttack: 4, missileAttack: 3, meleeDamage: 2, poisonSave: { bonus: 1 }, luck: 13, luckModifier: 1 }],
    ["ose", { meleeAttack: 4, missileAttack: 3, meleeDamage: 2, poisonSave: { needed: 11 }, luck: null }],
    ["dnd5e", { meleeAttack: 5, missileAttack: 3, meleeDamage: 3, poisonSave: { bonus: 1 }, luck: null }],
    ["shadowdark", { meleeAttack: 3, missileAttack: 1, meleeDamage: 0, poisonSave: { bonus: 0 }, luck: null }],
    ["pf2e", { meleeAttack: 5, missileAttack: 1, meleeDamage: 3, poisonSave: { bonus: 1 }, luck: null }],
  ])("reads a fighter and a flier under %s", async ([system, numbers]) => {
    const fighter = await character(system);
    expect(readCreature(fighter)).toMatchObject({ hp: 12, maxHp: 12, ac: 15, initiative: 1, purse: 527, ...numbers });
    expect(readCreature(fighter).flySpeed).toBeNull();
    expect(readCreature(fighter).weapons[0]).toMatchObject({ name: "Spear", attack: numbers.meleeAttack });
    expect(readCreature(await character(system, { player: false, flySpeed: 60 })).flySpeed).toBe(60);
  });

  it.for([
    ["dcc", { "system.saves.wil.value": "+7" }, { bonus: 7 }],
    ["ose", { "system.saves.spell.value": 7 }, { needed: 7 }],
    ["dnd5e", { "system.abilities.wis.save": { value: 7 } }, { bonus: 7 }],
    ["shadowdark", { "system.abilities.wis.mod": 7 }, { bonus: 7 }],
    ["pf2e", { "saves.will.mod": 7 }, { bonus: 7 }],
  ])("A28: reads the Will save under %s", async ([system, values, save]) => {
    expect(readCreature(assign(await character(system), values)).willSave).toEqual(save);
  });

  it("S8: gives the initiative die", () => {
    const dice = [...SYSTEMS, "unknown"].map((system) => (useSystem(system), defaultInitiativeDie()));
    expect(dice).toEqual([20, 6, 20, 20, 20, 6, 6, 6, 6]);
  });

  it("gives finite numbers whatever is on the sheet", { timeout: 20_000 }, async () => {
    const leaves = (value, path) =>
      typeof value === "object" && value
        ? [path, ...Object.entries(value).flatMap(([key, child]) => leaves(child, `${path}.${key}`))]
        : [path];
    const numbersIn = (value) =>
      typeof value === "object" && value ? Object.values(value).flatMap(numbersIn) : [value];
    const junk = fc.oneof(fc.constantFrom(null, undefined, "", NaN, Infinity, -5, 1e30, {}, "(", "d0"), fc.string());

    for (const system of SYSTEMS) {
      for (const player of [true, false]) {
        const actor = await character(system, { player, className: "warrior" });
        const items = actor.items.flatMap((item, index) => leaves(item.system, `items.${index}.system`));
        const paths = fc.constantFrom(...leaves(actor.system, "system"), ...items);
        const property = fc.property(paths, junk, (path, value) => {
          const values = numbersIn(readCreature(assign(structuredClone(actor), { [path]: value })));
          return values.every((one) => one !== undefined && (typeof one !== "number" || Number.isFinite(one)));
        });
        await fc.assert(property, { seed: 6, numRuns: 200 });
      }
    }
  });
});

describe("values as people type them", () => {
  const statSources = async (changes) => readStatSources(await character("dcc", {}, changes));

  it.for([
    ["+2", 2],
    ["2", 2],
    [" + 2 ", 2],
    ["−1", -1],
    ["+2+1", 3],
    ["+2+-1", 1],
    [0, 0],
  ])("reads the bonus %j", async ([typed, value]) => {
    const { stats, origins } = await statSources({ "system.attributes.init.value": typed });
    expect([stats.initiative, origins.initiative]).toEqual([value, "sheet"]);
  });

  it.for([
    ["fly 60'", 60],
    ["20' or fly 80'", 80],
    ["Fly: 90 ft.", 90],
    ["climb 20' fly 60' swim 10'", 60],
    ["120’ (40’) / 360’ (120’) flying", 120],
    ["fly 18 m", 60],
    ["120’ (40’)", null],
    ["", null],
  ])("finds the flying speed in %j", async ([typed, feet]) => {
    const { stats, unreadable } = await statSources({ "system.attributes.speed.value": typed });
    expect([stats.flySpeed, unreadable]).toEqual([feet, {}]);
  });

  it("takes the figure for a round from a field that is only about flying", async () => {
    expect((await statSources({ "system.attributes.speed.fly": "120’ (40’)" })).stats.flySpeed).toBe(40);
  });

  it.for([
    ["system.attributes.ac.value", "12 (14 with shield)", "ac"],
    ["system.attributes.hp.max", "1,200", "maxHp"],
    ["system.attributes.speed.value", "flies like the wind", "flySpeed"],
    ["system.attributes.speed.fly", "60 furlongs", "flySpeed"],
    ["system.saves.frt.value", "2 4", "poisonSave"],
    ["system.currency.gp", "lots", "purse"],
  ])("flags %s of %j", async ([path, typed, stat]) => {
    expect((await statSources({ [path]: typed })).unreadable).toEqual({ [stat]: typed });
  });

  it("shows a blank as a default, not as zero", async () => {
    const { stats, origins } = await statSources({ "system.attributes.ac.value": "" });
    expect([stats.ac, origins.ac]).toEqual([10, "default"]);
  });

  it("flags a range such as “2-12”, which is not −10", async () => {
    const { weapons, stats } = await statSources({ "items.0.system.damage": "2-12" });
    expect(hostWeapons({ weapons, stats }).doubts).toMatchObject([{ field: "damage", found: "2-12" }]);
  });

  it("reads a weapon's “1d8 + 2”, and flags one with no damage", async () => {
    const { weapons, stats } = await statSources({ "items.0.system.damage": "1d8 + 2", "items.1.system.damage": "" });
    expect(hostWeapons({ weapons, stats })).toMatchObject({
      weapons: [{ damage: { dice: [8], bonus: 2 } }, { damage: { dice: [6] } }],
      doubts: [{ name: "Shortbow", field: "damage", found: "", used: "1d6" }],
    });
  });
});

describe("conversions", () => {
  it("let a d20 character play Vines", async () => {
    const fighter = await character("dcc");
    const traits = { strength: 4, dexterity: 3, stamina: 2, wits: 2, athletics: 3, melee: 3, thrown: 3, dodge: 2 };
    expect(readCreature(fighter).vines.traits).toMatchObject(traits);
    expect(readStatSources(fighter).origins.athletics).toBe("converted");
  });

  it("let an Exalt club a scorpion", async () => {
    const numbers = { hp: 7, ac: 13, meleeAttack: 3, meleeDamage: 2, initiative: 0, poisonSave: { bonus: 1 } };
    expect(readCreature(await character("exaltedthird"))).toMatchObject(numbers);
  });

  it("follow an override", async () => {
    const exalt = await character("exaltedthird", {}, profile({ overrides: { melee: "5" } }));
    expect(readCreature(exalt).meleeAttack).toBe(4);
  });
});

describe("the profile", () => {
  it("wins over the sheet, and can say that an actor has none of something", async () => {
    const actor = await character("dcc", {}, profile({ overrides: { ac: "18", luck: "–", initiative: null } }));
    expect(readCreature(actor)).toMatchObject({ ac: 18, luck: null, initiative: 1 });
    expect(readStatSources(actor).origins).toMatchObject({ ac: "override", initiative: "sheet" });
  });

  it.for([
    ["newer", { version: 2, overrides: { ac: "18" } }],
    ["damaged", { overrides: { ac: "18" }, tallies: { hp: "some" } }],
  ])("is reported and ignored when it is %s", async ([fault, data]) => {
    expect(readStatSources(await character("dcc", {}, profile(data)))).toMatchObject({
      fault,
      stats: { ac: 15, hp: 12 },
    });
  });
});

describe("our own types", () => {
  const lance = ourDocument("aerialWeapon", { attack: 1, damage: "1d12" });

  it("give the same creature as a sub-type and as the profile of an ordinary actor", async () => {
    const data = { hp: { value: 9, max: 30 }, ac: 14, flySpeed: 120, turnClass: "swift" };
    const standIn = await character("pf2e", {}, { name: "mount", items: [], ...profile({ type: "mount", data }) });
    const mount = readCreature(ourDocument("mount", data));
    expect(mount).toMatchObject({ hp: 9, maxHp: 30, ac: 14, flySpeed: 120, flight: { turnClass: "swift" } });
    expect(readCreature(standIn)).toMatchObject({ hp: 9, maxHp: 30, ac: 14, flight: mount.flight, purse: null });
  });

  it("count as gear on a host's actor, on top of its own bonuses", async () => {
    const torch = ourDocument("club", { kind: "torch", attack: 1 });
    const fighter = await character("dcc", {}, { items: [lance, torch, ourDocument("bomb", { quantity: 3 })] });
    expect(readCreature(fighter)).toMatchObject({
      club: { kind: "torch", attack: 1 },
      weapons: [{ attack: 5, damage: { dice: [12], bonus: 2 } }],
      bombs: [{ quantity: 3, multiplier: 2 }],
    });
  });

  it("V2: lend a kit only to a player who brings none", () => {
    const kit = (...kinds) => {
      const items = kinds.map((kind) => ourDocument("vinesGear", { kind }));
      const { oiled, goggles, claw } = readCreature(ourDocument("vinesPlayer", {}, { items })).vines;
      return [oiled, goggles, claw];
    };
    expect(kit()).toEqual([true, true, true]);
    expect(kit("strap", "oil")).toEqual([true, false, false]);
  });

  it("S4: give a scorpion the average of its hit dice outside the circle", () => {
    expect(readCreature(ourDocument("scorpion"))).toMatchObject({ hp: 13, ac: 15, weapons: [{ attack: 2 }] });
  });
});

describe("a system with no adapter", () => {
  const stranger = actorOf({ system: { hp: { value: 6, max: 9 }, ac: 13, vigour: 21 } });

  it("has its usual places tried, and the rest shown as defaults", () => {
    useSystem("unknown");
    expect(readStatSources(stranger)).toMatchObject({
      stats: { hp: 6, maxHp: 9, ac: 13 },
      origins: { hp: "guessed", ac: "guessed", meleeAttack: "default", strength: "default" },
    });
  });

  it("can be given one", () => {
    useSystem("vigorous");
    registerHost({ systems: ["vigorous"], read: ({ system }) => ({ hp: system.vigour }) });
    expect(readStatSources(stranger)).toMatchObject({ stats: { hp: 21 }, origins: { hp: "sheet" } });
  });

  it("is refused an adapter that could not work", () => {
    expect(() => registerHost({ systems: "one" })).toThrow("badHost");
    const coins = [{ id: "crown", value: 5 }];
    expect(() => registerHost({ systems: ["one"], read: () => ({}), coins })).toThrow("badHostCoins");
  });
});
