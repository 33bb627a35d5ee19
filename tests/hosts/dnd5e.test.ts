import { describe, expect, it } from "vitest";
import { readCreature } from "../../module/hosts/creature";
import { readStatSources } from "../../module/hosts/statSources";
import { formulaOf, resolve } from "../../module/hosts/systems/dnd5e/formulas";
import { planHarm } from "../../module/hosts/writes";
import { defend } from "../../module/rules/damage";
import { formatFormula } from "../../module/rules/dice/formula";
import { prepareActivities } from "../../sandbox/hosts/dnd5eActivities";
import { actorOf, apply, assign, character } from "../support/actors";

const part = (formula: string, ...types: string[]) => ({ custom: { enabled: true, formula }, types });
const attack = (parts = [], rest = {}) => ({
  type: "attack",
  attack: { type: { value: "" } },
  damage: { parts },
  ...rest,
});

/** A natural weapon, unless `system` says otherwise. */
const weapon = (name: string, base, system = {}) => ({
  name,
  type: "weapon",
  system: { type: { value: "natural" }, damage: { base }, activities: { first: attack() }, ...system },
});

const feature = (name: string, description = "", system = {}) => ({
  name,
  type: "feat",
  system: { description: { value: `<p>${description}</p>` }, ...system },
});

/** Strength +3, Dexterity +1 and proficiency +2. Without items, it has the stand-in's spear and bow. */
async function sheet(items?, changes = {}) {
  const fighter = await character("dnd5e");
  const actor = actorOf({ ...fighter, items: items ?? fighter.items }, changes);
  prepareActivities(actor);
  return actor;
}

const creature = async (items?, changes = {}) => readCreature(await sheet(items, changes));
const typed = (parts) => parts.map(({ formula, type }) => `${formatFormula(formula)} ${type}`);
const unreadOf = (actor) => readStatSources(actor).unread.map(({ found }) => found);

describe("Fifth Edition's formulas", () => {
  const data = { mod: -1, level: 5, bonus: "1d4 + @mod", scale: { die: { toString: () => "2d6" } } };

  it.for([
    ["1d8 + @mod", "1d8-1"],
    ["(@level - 3)d12 + @nothing", "2d12"],
    ["(floor(@level / 2))d8 + max(1, @mod)", "2d8+1"],
    ["@scale.die + 2 * 3", "2d6+6"],
    ["-@bonus", "-1d4+1"],
    ["+d4", "1d4"],
  ])("works out %s", ([formula, plain]) => {
    const { terms, unread } = resolve([formula], data);
    expect([formulaOf(terms), unread]).toEqual([plain, []]);
  });

  it.for([
    ["2d6min3", "2d6"],
    ["1d6 * 2", "0"],
    ["(1d4)d6", "0"],
    ["2 +", "0"],
    ["1 / 0", "0"],
  ])("flags %s", ([formula, plain]) => {
    const { terms, unread } = resolve([formula]);
    expect([formulaOf(terms), unread]).toEqual([plain, [formula]]);
  });
});

describe("a Fifth Edition attack", () => {
  it("deals every part of its damage, each with its type", async () => {
    const activities = { first: attack([part("2d4", "radiant")]) };
    const [hooves] = (await creature([weapon("Hooves", part("1d6", "bludgeoning"), { activities })])).weapons;
    expect(hooves).toMatchObject({ attack: 5, damage: { dice: [6, 4, 4], bonus: 3 } });
    expect(typed(hooves.parts)).toEqual(["1d6+3 bludgeoning", "2d4 radiant"]);
  });

  it("adds no modifier to flat damage, and none to an attack that deals no damage", async () => {
    const { weapons } = await creature([weapon("Peck", part("1", "piercing")), weapon("Snare", {})]);
    expect(weapons.map(({ damage }) => formatFormula(damage))).toEqual(["1", "0"]);
    expect(weapons[1].unread).toBeUndefined();
  });

  it("may be a feature's, with its own ability and range", async () => {
    const rest = { attack: { ability: "wis", type: { value: "ranged" } }, range: { value: 36, units: "m" } };
    const bolt = feature("Hail Bolt", "", { activities: { first: attack([part("3d8 + @mod", "cold")], rest) } });
    expect((await creature([bolt], { "system.abilities.wis.mod": 4 })).weapons).toMatchObject([
      { attack: 6, damage: { dice: [8, 8, 8], bonus: 4 }, range: [120, 120, 120] },
    ]);
  });

  it("is made in one hand, in two or thrown, and only in one beside a shield", async () => {
    expect((await creature()).weapons).toMatchObject([
      { name: "Spear", attack: 5, damage: { dice: [6], bonus: 3 }, range: null },
      { name: "Spear (Two-Handed)", damage: { dice: [8], bonus: 3 }, stowed: true },
      { name: "Spear", attack: 5, damage: { dice: [6], bonus: 3 }, range: [20, 20, 60] },
      { name: "Shortbow", attack: 3, damage: { dice: [6], bonus: 1 }, range: [80, 80, 320] },
    ]);
    const gripped = await creature(undefined, { "items.0.flags.dnd5e.last.first.attackMode": "twoHanded" });
    expect(gripped.weapons[1].stowed).toBeUndefined();
    expect((await creature(undefined, { "system.attributes.ac.equippedShield": {} })).weapons).toHaveLength(3);
  });

  it("takes the global bonuses of its kind, dice and all", async () => {
    const bonuses = { mwak: { attack: "+1d4 + 1", damage: "2 + 1d8[radiant]" }, rwak: { attack: "2" } };
    const { weapons, meleeAttack, meleeDamage } = await creature(undefined, { "system.bonuses": bonuses });
    expect(weapons[0]).toMatchObject({ attack: 6, attackDice: [4] });
    expect(typed(weapons[0].parts)).toEqual(["1d6+5 piercing", "1d8 radiant"]);
    expect(weapons[2]).toMatchObject({ attack: 7, damage: { dice: [6], bonus: 3 } });
    expect([meleeAttack, meleeDamage]).toEqual([6, 5]);
  });

  it("is magical or silvered by its weapon, its ammunition or its monster's trait", async () => {
    const arrows = {
      _id: "arrows",
      name: "Arrows",
      type: "consumable",
      system: { properties: ["sil"], magicalBonus: "2" },
    };
    const bow = weapon("Bow", part("1d8", "piercing"), {
      ...{ type: { value: "martialR" }, properties: ["mgc"], magicalBonus: "1", range: { value: 150, units: "ft" } },
      ammunitionOptions: [{ value: "spent", disabled: true }, { value: "arrows" }],
    });
    expect((await creature([bow, arrows])).weapons).toMatchObject([
      { attack: 6, damage: { bonus: 4 }, qualities: ["magical", "silver"] },
    ]);
    const trait = feature("Starlit Claws", "The beast's weapon attacks are magical.");
    expect((await creature([weapon("Claw", part("1d4")), trait])).weapons[0].qualities).toEqual(["magical"]);
  });

  it("is not ready when its ammunition has run out", async () => {
    const bow = weapon("Bow", part("1d6"), { ammunitionOptions: [{ value: "spent", disabled: true }] });
    expect((await creature([bow])).weapons).toMatchObject([{ stowed: true }]);
  });

  it("is not ready when unequipped, recharging or made out of turn", async () => {
    const { weapons } = await creature([
      weapon("Fist", part("1"), { equipped: false }),
      weapon("Maul", part("2d6"), { type: { value: "martialM" }, equipped: false }),
      weapon("Spit", part("6d6"), { uses: { recovery: [{ period: "recharge" }] } }),
      weapon("Swat", part("1d6"), { activities: { first: attack([], { activation: { type: "legendary" } }) } }),
    ]);
    expect(weapons.map(({ stowed }) => stowed)).toEqual([undefined, true, true, true]);
  });

  it("is read from its labels where the system's methods fail", async () => {
    const actor = await sheet([weapon("Bite", part("1d10", "piercing"))]);
    for (const method of ["getAttackData", "getDamageConfig"]) {
      Object.defineProperty(actor.items[0].system.activities.first, method, { value: () => actor.no.such });
    }
    expect(readCreature(actor).weapons).toMatchObject([{ attack: 5, damage: { dice: [10], bonus: 3 } }]);
  });
});

describe("Fifth Edition's conditional damage", () => {
  const bite = (system = {}) => weapon("Bite", part("1d6", "piercing"), system);
  const offers = ({ conditional }) => conditional.map((offer) => `${offer.name}: ${typed([offer])}`);

  it("is offered from features, in the weapon's type unless it has its own", async () => {
    const activities = { first: { type: "damage", damage: { parts: [part("@scale.sneak")] } } };
    const items = [
      bite(),
      feature("Attaque sournoise", "", { identifier: "sneak-attack", activities }),
      feature("Stoop", "If it dives and then hits, the target takes an extra 9 (2d8) thunder damage."),
      feature("Hot Teeth", "When it hits, it deals an extra 3 (1d6) fire damage (included in the attack)."),
      feature("Grudge", "When it hits an old foe, it deals an extra die of damage."),
    ];
    const actor = await sheet(items, { "system.scale.sneak": "3d6" });
    const [read] = readCreature(actor).weapons;
    expect(formatFormula(read.damage)).toBe("1d6+3");
    expect(offers(read)).toEqual(["Attaque sournoise: 3d6 piercing", "Stoop: 2d8 thunder"]);
    expect(unreadOf(actor)).toEqual(["Grudge"]);
  });

  it("is what a second attack activity adds to the first", async () => {
    const activities = { first: attack(), second: attack([part("2d6", "piercing")], { name: "At a Run" }) };
    expect((await creature([bite({ activities })])).weapons.map(offers)).toEqual([["Bite (At a Run): 2d6 piercing"]]);
  });

  it("is never a one-click attack where it replaces the usual damage", async () => {
    const second = attack([], { name: "Enraged", damage: { includeBase: false, parts: [part("4d6", "piercing")] } });
    expect((await creature([bite({ activities: { first: attack(), second } })])).weapons).toMatchObject([
      { name: "Bite", unread: ["Enraged"] },
      { name: "Bite: Enraged", damage: { dice: [6, 6, 6, 6] }, stowed: true },
    ]);
  });

  it("is the poison of a failed save, which is flagged as not rolled", async () => {
    const venom = {
      type: "save",
      save: { ability: ["con"], dc: { value: 13 } },
      damage: { parts: [part("5d6", "poison")] },
    };
    const [read] = (await creature([bite({ activities: { first: attack(), venom } })])).weapons;
    expect([typed(read.parts), typed(read.conditional)]).toEqual([["1d6+3 piercing"], ["5d6 poison"]]);
    expect(read.unread).toEqual(["SWV.dnd5e.save"]);
  });

  it("is flagged where only the weapon's text has it", async () => {
    const description = { value: "Hit: 6 (1d6 + 3) piercing damage, or [[/damage 1d4 piercing]] damage in daylight." };
    expect((await creature([bite({ description })])).weapons[0].unread).toEqual(["1d4"]);
  });
});

describe("a Fifth Edition action", () => {
  const range = { value: 30, units: "ft" };
  const arms = [
    weapon("Beak", part("1d8")),
    weapon("Talons (Bird Form Only)", part("1d6")),
    weapon("Quill", part("1d4"), {
      range,
      activities: { first: attack([], { attack: { type: { value: "ranged" } } }) },
    }),
    feature("Shriek"),
  ];

  async function read(...features) {
    const actor = await sheet([...arms, ...features]);
    const { weapons, routines } = readCreature(actor);
    const name = (id) => weapons.find((one) => one.id === id).name.split(" ")[0];
    const spelt = routines.map((routine) => routine.map(({ weapon, count }) => `${count} ${name(weapon)}`).join(", "));
    return { weapons, routines: spelt, unread: unreadOf(actor) };
  }

  it("is one attack without Multiattack, however many natural weapons there are", async () => {
    expect((await read()).routines).toEqual([]);
  });

  it.for([
    ["The [[lookup @name]]{monster} makes two [[/item .item0]] attacks.", ["2 Beak"]],
    ["It makes 3 [[/item Quill]] attacks.", ["3 Quill"]],
    ["The bird makes three attacks: one with its beak and two with its talons.", ["1 Beak, 2 Talons"]],
    ["It makes one Beak attack and one Talon attack, or it makes four Quill attacks.", ["1 Beak, 1 Talons", "4 Quill"]],
    ["It makes two attacks, using Beak or Quill in any combination.", ["2 Beak", "2 Quill"]],
    ["It makes two melee attacks. Alternatively, it can use Quill twice.", ["2 Beak", "2 Talons", "2 Quill"]],
    ["It makes two attacks, only one of which can be a beak attack.", ["2 Talons", "2 Quill"]],
  ])("is read from “%s”", async ([words, routines]) => {
    expect(await read(feature("Multiattack", words))).toMatchObject({ routines, unread: [] });
  });

  it.for([
    ["It makes two Beak attacks and uses [[/item Shriek]].", "uses Shriek"],
    ["It makes two Beak attacks. If both hit, it makes one Quill attack.", "If both hit, it makes one Quill attack"],
    ["It makes two Beak attacks, or it makes three Beak attacks at night.", "it makes three Beak attacks at night"],
  ])("flags the rest of “%s”", async ([words, rest]) => {
    expect(await read(feature("Multiattack", words))).toMatchObject({
      routines: ["2 Beak"],
      unread: [`Multiattack: ${rest}`],
    });
  });

  it.for([
    "It makes as many Beak attacks as it has necks",
    "It makes five attacks: one with its Beak and one with its Quill",
    "Der Vogel greift zweimal an",
  ])("says on each weapon that “%s” was not read", async (words) => {
    const { routines, weapons } = await read(feature("Mehrfachangriff", words, { identifier: "multiattack" }));
    expect([routines, weapons[0].unread]).toEqual([[], [`Mehrfachangriff: ${words}`]]);
  });

  it("counts Extra Attack, by a fighter's level, but not with a weapon that must be loaded", async () => {
    const fighter = { name: "Fighter", type: "class", system: { levels: 11 } };
    const arbalest = weapon("Arbalest", part("1d10"), { properties: ["lod"] });
    expect((await read(feature("Extra Attack"), arbalest)).routines).toEqual(["2 Beak", "2 Talons", "2 Quill"]);
    expect((await read(feature("Extra Attack"), fighter)).routines[0]).toBe("3 Beak");
  });
});

describe("Fifth Edition's defences", () => {
  const traits = {
    di: { value: ["poison"] },
    dr: { value: ["fire", "slashing"], bypasses: ["mgc", "sil"] },
    dv: { value: ["cold"] },
    dm: { amount: { acid: "-3" } },
  };
  const taken = ({ defences }, type, ...qualities) =>
    defend(defences, { amounts: [{ amount: 9, type }], qualities }).amount;

  it("are bypassed only by physical damage", async () => {
    const read = await creature([], { "system.traits": traits });
    const types = ["poison", "fire", "slashing", "cold", "acid", "piercing"];
    expect(types.map((type) => taken(read, type))).toEqual([0, 4, 4, 18, 6, 9]);
    expect(types.map((type) => taken(read, type, "silver"))).toEqual([0, 4, 9, 18, 6, 9]);

    const all = await creature([], { "system.traits.dr": { value: ["ALL"], bypasses: ["mgc"] } });
    expect([taken(all, "piercing"), taken(all, "piercing", "magical"), taken(all, "fire", "magical")]).toEqual([
      4, 9, 4,
    ]);
  });

  it("include immunity to poison, sleep and paralysis", async () => {
    const changes = { "system.traits.ci.value": ["poisoned", "paralyzed", "unconscious", "prone"] };
    expect((await creature([], changes)).immunities).toEqual(["poison", "paralysis", "unconsciousness"]);
  });

  it("are flagged where they are only words, a threshold or dice on a save", async () => {
    const changes = {
      "system.traits.dv.custom": "oak stakes; holy water",
      "system.attributes.hp.dt": 10,
      "system.bonuses.abilities.save": "1d4 + 1",
    };
    expect(await creature([], changes)).toMatchObject({
      unreadDefences: ["oak stakes", "holy water", "SWV.dnd5e.threshold", "SWV.dnd5e.saveDice"],
      poisonSave: { bonus: 2 },
    });
  });
});

describe("a Fifth Edition sheet", () => {
  it("keeps its flying speed while prone", async () => {
    const flier = await character("dnd5e", { flySpeed: 60 });
    const prone = actorOf({ ...flier, _source: structuredClone(flier) }, { "system.attributes.movement.fly": 0 });
    expect(readCreature(prone).flySpeed).toBe(60);
  });

  it("is read from where version 6 keeps speeds and bonuses", async () => {
    const changes = { "system.attributes.movement.speeds.fly": 50, "system.rolls.attack.mwak.bonus": "2" };
    expect(await creature([], changes)).toMatchObject({ flySpeed: 50, meleeAttack: 7 });
  });

  it("loses what exhaustion takes from each d20", async () => {
    const addRollExhaustion = (parts, data) => parts.push("@exhaustion") && assign(data, { exhaustion: -4 });
    expect(await creature([], { addRollExhaustion })).toMatchObject({
      meleeAttack: 1,
      initiative: -3,
      willSave: { bonus: -3 },
    });
  });

  it("counts the coins in containers, and spends them after the loose ones", async () => {
    const chest = { name: "Chest", type: "container", system: { currency: { gp: 50, sp: 9 } } };
    const actor = await sheet([chest], { "system.currency": { gp: 2 } });
    expect(readCreature(actor).purse).toBe(5290);
    apply(actor, planHarm(actor, { coins: -1050 }));
    expect([actor.system.currency, actor.items[0].system.currency]).toEqual([{ gp: 0 }, { gp: 42, sp: 4 }]);
  });
});
