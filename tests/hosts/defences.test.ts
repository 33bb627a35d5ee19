import { expect, it } from "vitest";
import { defenceList } from "../../module/data/defences";
import { readCreature } from "../../module/hosts/creature";
import { registerHost } from "../../module/hosts/registry";
import { readStatSources } from "../../module/hosts/statSources";
import { statsOf } from "../../module/rules/scorpion/entrants";
import { actorOf, ourDocument, profile, useSystem } from "../support/actors";

registerHost({ systems: ["told"], read: ({ system }) => system });
function actorWith(system, changes) {
  useSystem("told");
  return actorOf({ system }, changes);
}

const defences = [
  { kind: "immune", to: "slashing", unless: ["magical", "cold-iron"] },
  { kind: "resistant", to: "piercing", amount: 5 },
  { kind: "vulnerable", to: "fire" },
];

it("passes a host's defences through the profile's lists unchanged, and into all three games", () => {
  const creature = readCreature(actorWith({ defences, immunities: ["poison"] }));
  expect(creature).toMatchObject({ defences, immunities: ["poison"], vines: { immune: true } });
  expect(statsOf(creature, 12)).toMatchObject({ defences: [defences[1]], immuneTo: "poison" });
});

it("takes the GM's list in place of the sheet's, and stops flagging what it could not read", () => {
  const system = { defences, unread: [{ about: "defences", found: "Stone hide" }] };
  expect(readCreature(actorWith(system)).unreadDefences).toEqual(["Stone hide"]);
  const overridden = actorWith(
    system,
    profile({ overrides: { immuneTo: " Cold and Poison; sleep, ", resistantTo: "–" } }),
  );
  expect(readCreature(overridden)).toMatchObject({
    defences: [{ kind: "immune", to: "cold" }, { kind: "immune", to: "poison" }, defences[2]],
    immunities: ["poison", "sleep"],
  });
  expect(readStatSources(overridden).unread).toEqual([]);
});

it("lets the scorpion's venom knock out an elf, who is immune only to sleep spells", () => {
  const immuneTo = (immunity) => statsOf(readCreature(actorWith({ immunities: [immunity] })), 12).immuneTo;
  expect(["sleep", "unconsciousness"].map(immuneTo)).toEqual([undefined, "unconsciousness"]);
});

it("keeps the module's own claws together on a creature whose host has routines", () => {
  const items = ["Claw", "Bite"].map((name) => ourDocument("aerialWeapon", { natural: true }, { id: name, name }));
  const { routines } = readCreature(actorWith({ routines: [] }, { items }));
  expect(routines).toMatchObject([[{ weapon: "Claw" }, { weapon: "Bite" }]]);
});

it.for([
  ["immune", "fire, 5", "badDefence"],
  ["immune", "fire 5", "immunityHasAmount"],
  ["resistant", "sleep", "onlyAnImmunity"],
])("refuses as %s “%s”", ([kind, typed, reason]) => {
  expect(() => defenceList(kind).read(typed)).toThrow(reason);
});

const BLOWS = "bludgeoning!magical piercing!magical slashing!magical";

it.for([
  ["bludgeoning, piercing, slashing unless magical", BLOWS],
  ["Cold; Bludgeoning, Piercing, and Slashing from nonmagical attacks.", `cold ${BLOWS}`],
  ["fire, slashing unless magic", "fire slashing!magical"],
  ["piercing; slashing unless magical", "piercing slashing!magical"],
  ["all unless magical, silvered", "all!magical!silver"],
  ["slashing from nonmagical attacks that aren't silvered", "slashing!magical!silver"],
  ["non-magical weapons", "all!magical"],
  ["fire damage/cold\nacid", "fire cold acid"],
])("reads “%s” as people type it", ([resistantTo, expected]) => {
  const { defences, unreadDefences } = readCreature(actorWith({}, profile({ overrides: { resistantTo } })));
  expect(defences.map(({ to, unless = [] }) => [to, ...unless].join("!")).join(" ")).toBe(expected);
  expect(unreadDefences).toBeUndefined();
});

it("flags a misspelt defence for the card", () => {
  const creature = readCreature(actorWith({}, profile({ overrides: { immuneTo: "fier, poisoned" } })));
  expect(creature).toMatchObject({ unreadDefences: ["fier"], immunities: ["poison"] });
});

it("says which numbers a weapon's sheet leaves blank", () => {
  const weapons = [{ item: { id: "spear", name: "Spear" }, attack: 1, damage: "1d6", range: ["-"] }];
  const [spear] = readCreature(actorWith({ weapons })).weapons;
  expect([spear.missing, spear.unread]).toEqual([["shortRange", "mediumRange", "longRange"], undefined]);
});

it.for([
  ["1d6*10", { damage: { dice: [6], bonus: 0 }, multiplier: 10 }],
  ["1d6 × 10 + 2", { damage: { dice: [6], bonus: 2 }, multiplier: 10 }],
  ["(1d6+1)x10", { damage: { dice: [6], bonus: 10 }, multiplier: 10 }],
  [null, { parts: [] }],
  ["1d6+1*10", { unread: ["1d6+1*10"] }],
  [
    [
      { formula: "1d8", type: "piercing" },
      { formula: "@scale", type: "fire" },
    ],
    { unread: ["@scale"], damage: { dice: [8] } },
  ],
])("reads the damage %j", ([damage, expected]) => {
  const weapons = [{ item: { id: "bite", name: "Bite" }, attack: "+3+1d4", damage }];
  expect(readCreature(actorWith({ weapons })).weapons[0]).toMatchObject({ attack: 3, attackDice: [4], ...expected });
});
