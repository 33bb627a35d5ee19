import { describe, expect, it } from "vitest";
import { readCreature } from "../../module/hosts/creature";
import { readStatSources } from "../../module/hosts/statSources";
import { character } from "../support/actors";

const [MULTIPLY, ADD, OVERRIDE] = [1, 2, 5];

const effect = (name, changes, situational = false) => ({
  name,
  flags: { shadowdark: { situational } },
  changes: changes.map(([key, value, mode = ADD]) => ({ key: `system.roll.${key}`, value: `${value}`, mode })),
});
const talent = (name, ...rest) => ({ name, type: "Talent", system: {}, effects: [effect(name, ...rest)] });
const sword = (system = {}, effects = []) => ({
  name: "Sword",
  type: "Weapon",
  system: { type: "melee", damage: { oneHanded: "d8", twoHanded: "d10" }, equipped: true, ...system },
  effects,
});
const described = (type, name, description) => ({ name, type, system: { description: `<p>${description}</p>` } });
const attack = (name, num, value, ranges = ["close"], special = "") => ({
  name,
  type: "NPC Attack",
  system: { attack: { num }, bonuses: { attackBonus: 4, damageBonus: 0 }, damage: { value, special }, ranges },
});

const withIds = (items) => items.map((item) => ({ id: item.name, ...item }));
/** Strength +3 and Dexterity +1. */
const hero = (...items) => character("shadowdark", {}, { items: withIds(items) });
const npc = (items, changes = {}) => character("shadowdark", { player: false }, { items: withIds(items), ...changes });

describe("a Shadowdark character", () => {
  const plusTwo = effect("+2", [
    ["attack.bonus.this", 2],
    ["attack.damage.this", 2],
    ["attack.critical-success.this", 19, OVERRIDE],
  ]);

  it("counts talents and a magic weapon", async () => {
    const mastery = talent("Mastery", [["melee.bonus.sword", 1]]);
    const burly = talent("Burly", [
      ["melee.bonus.all", 1],
      ["melee.damage.all", 1],
      ["stat.bonus.con", 2],
    ]);
    expect(readCreature(await hero(sword({ magicItem: true }, [plusTwo]), mastery, burly))).toMatchObject({
      weapons: [{ attack: 7, damage: { dice: [8], bonus: 3 }, critRange: 19, qualities: ["magical"] }],
      meleeAttack: 4,
      meleeDamage: 1,
      missileAttack: 1,
      poisonSave: { bonus: 2 },
    });
  });

  it("is offered a backstab and a bane, and assumes neither", async () => {
    const bane = effect("Against ogres", [["attack.damage.this", 2, MULTIPLY]], true);
    const backstab = talent("Backstab", [["attack.extra-damage-die.all", 2]], true);
    const [weapon] = readCreature(await hero(sword({}, [bane]), backstab)).weapons;
    expect(weapon).toMatchObject({
      damage: { dice: [8], bonus: 0 },
      conditional: [
        { name: "Backstab", formula: { dice: [8, 8], bonus: 0 } },
        { name: "Against ogres", formula: { dice: [8], bonus: 0 } },
      ],
    });
    expect(weapon!.unread).toBeUndefined();
  });

  it.for([true, false])("has advantage on a weapon flagged (situational: %s)", async (situational) => {
    const keen = talent("Keen", [["melee.advantage.all", 1]], situational);
    expect(readCreature(await hero(sword(), keen)).weapons).toMatchObject([{ attack: 3, unread: ["Keen"] }]);
  });

  it("has the bare weapon, and its effects flagged, where the system will not add them up", async () => {
    const actor = await hero(sword({}, [plusTwo]));
    delete actor.system._calcDamageConfig;
    expect(readCreature(actor).weapons).toMatchObject([{ attack: 3, damage: { bonus: 0 }, unread: ["+2"] }]);
  });

  it("is still read when a weapon's property has been deleted", async () => {
    const actor = await hero(sword());
    const get = () => {
      throw new TypeError("Cannot read properties of null");
    };
    Object.defineProperties(actor.items[0].system, { isThrown: { get }, isFinesse: { get } });
    expect(readCreature(actor).weapons).toMatchObject([{ attack: 3, unread: ["Sword"] }]);
  });

  it("throws a spear with Dexterity, and has its bow stowed", async () => {
    expect(readCreature(await character("shadowdark")).weapons).toMatchObject([
      { name: "Spear", attack: 3, range: null },
      { name: "Spear", attack: 1, range: [30, 30, 30] },
      { name: "Longbow", stowed: true },
    ]);
  });

  it("rolls the die of the grip in use", async () => {
    expect(readCreature(await hero(sword({ handedness: "2h" }))).weapons[0]!.damage.dice).toEqual([10]);
  });

  it("flies, and is immune, by spells and talents", async () => {
    const items = [
      described("Effect", "Updraught", "You can fly double near, and hover."),
      described("Effect", "Ward", "For the spell's duration, the target is immune to acid."),
      { name: "Immunity to Poison", type: "Talent", system: {} },
    ];
    expect(readCreature(await hero(...items))).toMatchObject({
      flySpeed: 60,
      flight: { hovers: true },
      defences: [{ to: "poison" }, { to: "acid" }],
      immunities: ["poison"],
    });
  });
});

describe("a Shadowdark NPC", () => {
  const attacks = [attack("Claws", 2, "1d6"), attack("Tail", 1, "1d8"), attack("Tail Dart", 3, "1d4", ["far"])];
  const routines = async (line) =>
    readCreature(await npc(attacks, { "system.notes": `<p><b>AC</b> 12, <b>ATK</b> ${line}, <b>MV</b> near</p>` }))
      .routines;

  it("joins attacks where its stat line says “and”, and not where it says “or”", async () => {
    expect(await routines("2 claw +4 (1d6) or 1 tail +4 (1d8)")).toEqual([]);
    expect(await routines("2 claw +4 (1d6 or grab) and 1 tail +4 (1d8) or 3 tail dart (far) +4 (1d4)")).toEqual([
      [
        { weapon: "Claws", count: 2 },
        { weapon: "Tail", count: 1 },
      ],
    ]);
  });

  it("can throw what is listed at close and near", async () => {
    const { weapons } = readCreature(await npc([attack("Axe", 1, "1d6", ["close", "near"])]));
    expect(weapons.map(({ range }) => range)).toEqual([null, [30, 30, 30]]);
  });

  it("has its special attacks and riders flagged", async () => {
    const actor = await npc([attack("Touch", 1, "0", ["close"], "Chill"), described("NPC Special Attack", "Howl", "")]);
    expect(readCreature(actor).weapons).toMatchObject([{ parts: [], unread: ["Chill"] }]);
    expect(readStatSources(actor).unread).toEqual([{ about: "attacks", found: "Howl" }]);
  });

  it("has the defences and extra damage that its features describe", async () => {
    const features = [
      described("NPC Feature", "Spectral", "Only damaged by silver or magic."),
      described("NPC Feature", "Fury", "Twice a day, +[[/r 1d6]] damage."),
    ];
    expect(readCreature(await npc([attacks[0], ...features]))).toMatchObject({
      defences: [{ kind: "immune", to: "all", unless: ["silver", "magical"] }],
      weapons: [{ conditional: [{ name: "Fury", formula: { dice: [6] } }] }],
    });
  });

  it.for([
    ["near", "swim, Fly", 30],
    ["near", "fly double near", 60],
    ["doubleNear", "climb", null],
  ])("moving %s (%s) flies %s feet", async ([move, note, feet]) => {
    expect(readCreature(await npc([], { "system.move": move, "system.moveNote": note })).flySpeed).toBe(feet);
  });
});
