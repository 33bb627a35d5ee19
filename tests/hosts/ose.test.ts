import { describe, expect, it } from "vitest";
import { readCreature } from "../../module/hosts/creature";
import { readStatSources } from "../../module/hosts/statSources";
import { planHarm } from "../../module/hosts/writes";
import { character } from "../support/actors";

const weapon = (name, damage, system = {}) => ({
  name,
  type: "weapon",
  system: { damage, melee: true, pattern: "red", range: { short: 0, medium: 0, long: 0 }, ...system },
});
const ability = (name, description) => ({ name, type: "ability", system: { description: `<p>${description}</p>` } });
const treasure = (name, cost, value, rest = {}) => ({
  name,
  type: "item",
  system: { treasure: true, cost, quantity: { value }, ...rest },
});

const withIds = (items) => items.map((item) => ({ id: item.name, ...item }));
/** Strength 16, Dexterity 13 and a base attack of +2. */
const fighter = (items, changes = {}) => character("ose", {}, { items: withIds(items), ...changes });
const monster = (items, changes = {}) => character("ose", { player: false }, { items: withIds(items), ...changes });
const useSettings = (values) => Object.assign(game, { settings: { get: (_system, key) => values[key] } });

describe("Old-School Essentials", () => {
  it("does not take the zeros of a blank OSE sheet for saves", async () => {
    const blank = await character("ose", {}, { "system.saves.death.value": 0 });
    expect(readCreature(blank).poisonSave).toEqual({ needed: 12 });
    expect(readStatSources(blank).origins.poisonSave).toBe("default");
  });

  it("takes AC and the attack bonus from the way of counting that the world uses", async () => {
    const actor = await monster([], { "system.ac.value": 2, "system.thac0.value": 14 });
    useSettings({ ascendingAC: true });
    expect(readCreature(actor)).toMatchObject({ ac: 15, meleeAttack: 2 });
    useSettings({ ascendingAC: false });
    expect(readCreature(actor)).toMatchObject({ ac: 17, meleeAttack: 5 });
  });

  it("takes the attack bonus from THAC0 where it is blank", async () => {
    const actor = await monster([weapon("Bite", "1d4")], { "system.thac0.bba": null });
    expect(readCreature(actor).weapons[0]!.attack).toBe(2);
  });

  it("adds the resistance bonus to saves against poison and spells, and Wisdom to the second", async () => {
    const saves = { "system.saves.spell.value": 15, "system.details.magic.bonus": 2, "system.scores.wis.mod": 1 };
    expect(readCreature(await fighter([], saves))).toMatchObject({
      poisonSave: { needed: 9 },
      reflexSave: { needed: 14 },
      willSave: { needed: 12 },
    });
  });

  it.for([
    ["120’ (40’) / 210’ (70’) gliding", ["210’ (70’) gliding"]],
    ["90’ (30’) / 180’ (60’) fliegend", ["180’ (60’) fliegend"]],
    ["60’ (20’) / 120’ (40’) in webs", []],
  ])("flags what may be flight in %s", async ([movement, found]) => {
    const { unread } = readStatSources(await monster([], { "system.details.movement": movement }));
    expect(unread).toEqual(found.map((found) => ({ about: "flight", found })));
  });
});

describe("an OSE character's weapons", () => {
  const sword = weapon("Sword +2", "1d8", { bonus: 2 });

  it("add a magic bonus to attack and damage", async () => {
    expect(readCreature(await fighter([sword])).weapons).toMatchObject([
      { attack: 6, damage: { dice: [8], bonus: 4 }, qualities: ["magical"] },
    ]);
  });

  it("leave it off the damage where the actor or the world says so", async () => {
    const bonus = (actor) => readCreature(actor).weapons[0]!.damage.bonus;
    expect(bonus(await fighter([sword], { "system.config.ignoreBonusDamage": true }))).toBe(2);
    const actor = await fighter([sword]);
    useSettings({ ignoreAttackBonusOnDamageRoll: true });
    expect(bonus(actor)).toBe(2);
  });

  it("add the melee tweak to damage, as the system does", async () => {
    const { weapons } = readCreature(await fighter([sword], { "system.thac0.mod.melee": 1 }));
    expect(weapons).toMatchObject([{ attack: 7, damage: { bonus: 5 } }]);
  });

  it("give a spear two ways, and stow what is not equipped", async () => {
    const { weapons } = readCreature(await character("ose"));
    expect(weapons).toMatchObject([
      { name: "Spear", attack: 4, damage: { bonus: 2 }, range: null },
      { name: "Spear", attack: 3, damage: { bonus: 0 }, range: [20, 40, 60] },
      { name: "Heavy crossbow" },
    ]);
    expect(weapons.map(({ stowed }) => stowed)).toEqual([undefined, undefined, true]);
    expect(new Set(weapons.map(({ id }) => id)).size).toBe(3);
  });

  it("are all ready on a sheet that equips none, but for those in a container", async () => {
    const { weapons } = readCreature(await fighter([sword, weapon("Silver knife", "1d4", { containerId: "sack" })]));
    expect(weapons.map(({ stowed }) => stowed)).toEqual([undefined, true]);
    expect(weapons[1]!.qualities).toEqual(["silver"]);
  });

  it("offer a bane, a charge and a back-stab, and assume none", async () => {
    const lance = weapon("Lance +1, +3 vs giants", "1d6", { bonus: 1, tags: [{ value: "Charge" }] });
    const stab = ability("Back-stab", "A blow from hiding doubles damage.");
    const [{ damage, conditional }] = readCreature(await fighter([lance, stab])).weapons;
    expect(damage).toEqual({ dice: [6], bonus: 3 });
    expect(conditional).toMatchObject([
      { name: "+3 vs giants", formula: { dice: [], bonus: 2 } },
      { name: "Charge", formula: damage },
      { name: "Back-stab", formula: damage },
    ]);
  });
});

describe("an OSE monster's attacks", () => {
  const claws = weapon("Claw", "1d4", { counter: { max: 2 } });
  const routines = async (...items) =>
    readCreature(await monster(items)).routines?.map((routine) => routine.map((one) => `${one.count} ${one.weapon}`));

  it("go together by colour, whatever they are called", async () => {
    const others = [weapon("Morsure", "1d6"), weapon("Horn", "2d4", { pattern: "yellow" })];
    expect(await routines(claws, ...others)).toEqual([["2 Claw", "1 Morsure"], ["1 Horn"]]);
  });

  it("keep a volley, a breath and another shape's bite apart, even in the same colour", async () => {
    const quills = [weapon("Tail Quill", "1d6", { counter: { max: 6 } }), ability("Tail quills", "150’ range.")];
    const shapes = [weapon("Bite (hound)", "1d6"), weapon("Bite (owl)", "1d2")];
    expect(await routines(claws, ...quills, ...shapes, weapon("Breath", "5d6"))).toEqual([["2 Claw"]]);
    expect(readCreature(await monster(quills)).weapons).toMatchObject([{ count: 6, range: [150, 150, 150] }]);
  });

  it("are not missiles for a box ticked with no range", async () => {
    const { weapons } = readCreature(await monster([weapon("Paw", "1d4", { missile: true })]));
    expect(weapons).toMatchObject([{ kind: "melee" }]);
  });

  it("multiply “1d6*10”", async () => {
    const [bite] = readCreature(await monster([weapon("Bite", "1d6*10")])).weapons;
    expect(bite).toMatchObject({ damage: { dice: [6], bonus: 0 }, multiplier: 10 });
  });

  it("deal no damage where none is given, and flag what a save would resist", async () => {
    const items = [weapon("Stare", "0"), weapon("Sting", "1d4", { save: "death", description: "Deadly venom" })];
    expect(readCreature(await monster(items)).weapons).toMatchObject([
      { parts: [], unread: ["Stare"] },
      { damage: { dice: [4] }, unread: ["Deadly venom"] },
    ]);
  });

  it("offer extra damage only on the weapon that an ability names", async () => {
    const items = [claws, weapon("Tusk", "2d4"), ability("Rush", "After a run, its tusks do double damage.")];
    const offers = readCreature(await monster(items)).weapons.map(({ conditional }) => conditional?.[0]?.name);
    expect(offers).toEqual([undefined, "Rush"]);
  });
});

describe("defences in prose", () => {
  it.for([
    ["Only harmed by silver or magic.", { immuneTo: "all unless silver or magical" }],
    ["Unharmed by all attacks except acid or cold.", { immuneTo: "all unless acid or cold" }],
    ["Unharmed by acid, cold-based attacks, and electricity.", { immuneTo: "acid, cold, lightning" }],
    ["Unharmed by non-magical&nbsp;cold.", { immuneTo: "cold unless magical" }],
    ["Immune to enchantments (e.g. charm, sleep, hold).", { immuneTo: "sleep, paralysis" }],
    ["Acid immune. Half damage from non-magical weapons.", { immuneTo: "acid", resistantTo: "all unless magical" }],
    ["Takes double damage from fire.", { vulnerableTo: "fire" }],
    ["Immune to morale checks.", { immuneTo: "" }],
  ])("reads “%s”", async ([prose, stats]) => {
    expect(readStatSources(await monster([ability("Hide", prose)]))).toMatchObject({ stats, unread: [] });
  });

  it.for(["Unharmed by the poison of wasps.", "Once a day, becomes immune to fire.", "Healed by acid."])(
    "flags “%s”, and applies nothing",
    async (prose) => {
      const creature = readCreature(await monster([ability("Hide", prose)]));
      expect([creature.defences, creature.immunities, creature.unreadDefences]).toEqual([
        undefined,
        undefined,
        ["Hide"],
      ]);
    },
  );
});

describe("OSE coins", () => {
  it.for([
    ["Goldmünzen", 1, 700],
    ["Monete d'Oro", 1, 700],
    ["Pièces d’argent", 0.1, 70],
    ["Sztuki złota", 1, 700],
    ["金币", 1, 700],
    ["MO", 1, 700],
    ["Old imperial coins", 2, 1400],
    ["[10.00] Platinum (pp)", 10, 7000],
    ["Silver pieces", 0, 70],
    ["Gem (1 gp)", 1, 0],
    ["Gold ring", 25, 0],
    ["Silver (ingot)", 8, 0],
  ])("counts seven of %s at %d gp", async ([name, cost, purse]) => {
    expect(readStatSources(await fighter([treasure(name, cost, 7)]))).toMatchObject({ stats: { purse }, unread: [] });
  });

  it("flags a heap at a coin's price whose name says nothing", async () => {
    expect(readStatSources(await fighter([treasure("Dukaten", 1, 40)]))).toMatchObject({
      stats: { purse: 0 },
      unread: [{ about: "purse", found: "Dukaten" }],
    });
  });

  it("breaks a coin of an unusual price into change", async () => {
    const actor = await fighter([treasure("Platinum", 10, 1), treasure("Guldmynt", 1, 1)]);
    expect(planHarm(actor, { coins: -300 }).items).toEqual({
      Platinum: { "system.quantity.value": 0 },
      Guldmynt: { "system.quantity.value": 8 },
    });
  });
});
