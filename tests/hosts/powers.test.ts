import { describe, expect, it } from "vitest";
import { readCreature } from "../../module/hosts/creature";
import { planPowers } from "../../module/hosts/powers";
import { formatFormula } from "../../module/rules/dice/formula";
import { imported } from "../../sandbox/hosts/dccImport";
import { prepareActivities } from "../../sandbox/hosts/dnd5eActivities";
import { actorOf, MODULE, ourDocument, profile, useSystem } from "../support/actors";

function powersOf(system: string, actor) {
  useSystem(system);
  return readCreature(actor).powers.map((power) => ({ ...power, damage: power.damage && formatFormula(power.damage) }));
}

describe("Fifth Edition's powers", () => {
  const activity = (changes = {}) => ({
    type: "save",
    activation: { type: "action" },
    range: { value: 150, units: "ft" },
    target: { template: { type: "sphere", size: 20, units: "ft" } },
    save: { ability: ["dex"], dc: { value: 14 } },
    damage: { onSave: "half", parts: [{ number: 7, denomination: 6, types: ["fire"] }] },
    ...changes,
  });
  const spell = (system = {}, changes = {}) => ({
    name: "Blast",
    type: "spell",
    system: { level: 3, method: "spell", prepared: 1, activities: { a: activity(changes) }, ...system },
  });
  function caster(...items) {
    const actor = actorOf({ type: "character", system: { spells: { spell3: { value: 2, max: 3 } } }, items });
    prepareActivities(actor);
    return actor;
  }

  it.for([
    ["str", "strength"],
    ["int", "intelligence"],
    ["cha", "charisma"],
    ["wis", "will"],
  ])("keep a %s save", ([ability, kind]) => {
    const actor = caster(spell({}, { save: { ability: [ability], dc: { value: 14 } } }));
    expect(powersOf("dnd5e", actor)).toMatchObject([{ save: { kind } }]);
  });

  it("include a spell, which spends a slot", () => {
    const actor = caster(spell());
    expect(powersOf("dnd5e", actor)).toMatchObject([
      {
        kind: "spell",
        area: { shape: "sphere", width: 40 },
        range: 150,
        damage: "7d6",
        damageType: "fire",
        save: { kind: "reflex", dc: 14, halves: true },
        uses: { left: 2, max: 3 },
      },
    ]);
    expect(planPowers(actor, [{ id: "item0-a", spent: 1, waited: 0 }]).actor).toEqual({
      "system.spells.spell3.value": 1,
    });
  });

  it("include a breath in metres, with its item's uses and recharge", () => {
    const cone = activity({
      target: { template: { type: "cone", size: 9, units: "m" } },
      consumption: { targets: [{ type: "itemUses", value: "1", target: "" }] },
    });
    const uses = { spent: 1, max: 1, recovery: [{ period: "recharge", formula: "5" }] };
    const actor = caster({ name: "Fire Breath", type: "feat", system: { uses, activities: { a: cone } } });
    expect(powersOf("dnd5e", actor)).toMatchObject([
      { kind: "breath", area: { shape: "cone", length: 30, width: 30 }, uses: { left: 0 }, recharge: { roll: 5 } },
    ]);
    expect(planPowers(actor, [{ id: "item0-a", spent: -1, waited: 0 }]).items).toEqual({
      item0: { "system.uses.spent": 0 },
    });
  });

  it("charge a monster's spell to the feature that casts it", () => {
    const cast = { type: "cast", uses: { spent: 0, max: 2 }, consumption: { targets: [{ type: "activityUses" }] } };
    const cached = { ...spell(), flags: { dnd5e: { cachedFor: ".Item.item0.Activity.c" } } };
    const actor = caster({ name: "Spellcasting", type: "feat", system: { activities: { c: cast } } }, cached);
    useSystem("dnd5e");
    expect(planPowers(actor, [{ id: "item1-a", spent: 1, waited: 0 }])).toEqual({
      actor: {},
      items: { item0: { "system.activities.c.uses.spent": 1 } },
    });
  });

  it.each([
    ["is not prepared", spell({ prepared: 0 })],
    ["is a reaction", spell({}, { activation: { type: "reaction" } })],
    ["lasts", spell({ duration: { units: "minute" } })],
    ["lists the dice of a mishap", spell({ school: "con" }, { type: "damage" })],
    ["is a wall", spell({}, { target: { template: { type: "wall", size: 60 } } })],
  ])("leave out a spell that %s", (_why, other) => {
    expect(powersOf("dnd5e", caster(spell(), other))).toHaveLength(1);
  });
});

describe("a breath in words", () => {
  const dragon = (line) =>
    actorOf(imported({ name: "Red dragon", hp: 44, ...line }), { "system.attributes.hitDice.value": "8d12" });

  it.each([
    [
      {
        SP: "breath weapon (2/day, cone of fire 30’ wide and 70’ long, damage equal to its hp, DC 17 Ref save for half)",
      },
      {
        area: { shape: "cone", length: 70, width: 30 },
        damage: "44",
        damageType: "fire",
        uses: { max: 2 },
        save: { dc: 17 },
      },
    ],
    [
      { Atk: "bite +9 melee (1d12) or breath (40’ line of acid, 4d6, Fort save for half)" },
      { area: { shape: "line", length: 40 }, damage: "4d6", damageType: "acid", save: { kind: "fortitude", dc: 18 } },
    ],
    [
      { SP: "breathes sleep gas (cloud, radius 20’, aimed up to 60’ away, Will DC 13 negates)" },
      { area: { shape: "sphere", width: 40 }, range: 60, damage: null, disables: "sleep", save: { kind: "will" } },
    ],
    [{ SP: "breath weapon" }, { area: null, damage: "44" }],
  ])("is read from DCC's %j", (line, power) => {
    expect(powersOf("dcc", dragon(line))).toMatchObject([{ kind: "breath", ...power }]);
  });

  it("is not breathing water", () => {
    expect(powersOf("dcc", dragon({ SP: "breathe water" }))).toEqual([]);
  });

  const item = (type: string, description: unknown) => ({ name: "Breath", type, system: { description } });

  it.each([
    [
      "ose",
      [
        item("weapon", "70’ long line of cold."),
        item("ability", "Twice per day. Harm equal to its hit points. Shapes of it: Cone: 30’ wide. Line: 10’ wide."),
      ],
      { area: { shape: "line", length: 70, width: 10 }, damageType: "cold", uses: { max: 2 } },
    ],
    [
      "shadowdark",
      [item("NPC Special Attack", "A double near-sized cube. [[check 12 con]] or [[/r 2d8]] damage.")],
      { area: { length: 60, width: 60 }, damage: "2d8", save: { kind: "fortitude", dc: 12, halves: false } },
    ],
    [
      "pf2e",
      [
        item("action", {
          value:
            "@Damage[9d6[cold]] in a @Template[cone|distance:40] (@Check[reflex|dc:26|basic]). Not again for [[/gmr 1d4 #Wait]]{1d4 rounds}.",
        }),
      ],
      { area: { shape: "cone", length: 40 }, damage: "9d6", save: { dc: 26, halves: true }, recharge: { rounds: 3 } },
    ],
  ])("is read under %s", (system, items, power) => {
    expect(powersOf(system, actorOf({ items }))).toMatchObject([power]);
  });
});

it("lists DCC's harmful spells that are not lost, and leaves their damage to the spell check", () => {
  const spell = (name: string, system = {}) => ({ name, type: "spell", system });
  const items = [spell("Magic Missile", { range: "150’" }), spell("Fireball", { lost: true }), spell("Mending")];
  expect(powersOf("dcc", actorOf({ items }))).toMatchObject([{ name: "Magic Missile", range: 150, damage: null }]);
});

it("plays without powers that cannot be read", () => {
  expect(powersOf("dcc", actorOf({}, { [`flags.${MODULE}.powers`]: "{" }))).toEqual([]);
});

describe("A29: the body plan", () => {
  const flier = (name: string, type = "npc", items = []) =>
    actorOf({ name, type, items }, profile({ overrides: { flySpeed: "60" } }));

  it.each([
    ["wingless", flier("Raven", "character")],
    ["winged", flier("Kree", "character", [{ name: "Aarakocra", type: "race", system: {} }])],
    ["wingless", flier("Hedge wizard")],
    ["wingless", actorOf({ name: "Ogre" })],
    ["wingless", actorOf({ name: "Horse", _source: { system: {} } }, { "system.attributes.movement.fly": 60 })],
    ["winged", flier("Manticore")],
    ["winged", flier("Carpet beetle")],
    ["object", ourDocument("mount", {}, { name: "Flying carpet (2)" })],
    ["winged", actorOf({ type: "character" }, profile({ overrides: { bodyPlan: "winged" } }))],
  ])("is %s in case %#", (plan, actor) => {
    useSystem("dnd5e");
    expect(readCreature(actor).bodyPlan).toBe(plan);
  });
});
