import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readCreature } from "../../module/hosts/creature";
import { harmOfWounds, coinage, planHarm, unconsciousId } from "../../module/hosts/writes";
import { actorOf, apply, character, MODULE, ourDocument, profile, SYSTEMS, useSystem } from "../support/actors";

const HP = "system.attributes.hp";
const PROFILE = `flags.${MODULE}.profile`;
const after = (actor, harm) => readCreature(apply(actor, planHarm(actor, harm)));

describe("damage", () => {
  it.for([...SYSTEMS, "unknown"])("is read back, and healed no higher than the maximum, under %s", async (system) => {
    const actor = system === "unknown" ? (useSystem(system), actorOf({})) : await character(system);
    const { maxHp } = readCreature(actor);
    expect(after(actor, { damage: 3 }).hp).toBe(maxHp - 3);
    expect(after(actor, { damage: -50 }).hp).toBe(maxHp);
    expect(after(actor, { damage: 50 }).hp).toBe(system === "dcc" ? maxHp - 50 : 0);
  });

  it.for(["dnd5e", "pf2e"])("takes temporary hit points first under %s", async (system) => {
    const actor = await character(system, {}, { [`${HP}.temp`]: 3 });
    expect(planHarm(actor, { damage: 2 }).actor).toEqual({ [`${HP}.temp`]: 1 });
    expect(planHarm(actor, { damage: 5 }).actor).toEqual({ [`${HP}.temp`]: 0, [`${HP}.value`]: 10 });
  });

  it("comes off the hit points shown, where more are stored than a lowered maximum allows", async () => {
    const actor = await character("dnd5e");
    const aidHasEnded = actorOf({ ...actor, _source: actorOf(actor, { [`${HP}.value`]: 17 }) });
    expect(planHarm(aidHasEnded, { damage: 3 }).actor).toEqual({ [`${HP}.value`]: 9 });
  });

  it("ignores temporary hit points in DCC, as DCC does", async () => {
    const actor = await character("dcc", {}, { [`${HP}.temp`]: 3 });
    expect(planHarm(actor, { damage: 5 }).actor).toEqual({ [`${HP}.value`]: 7 });
  });

  it("leaves the sheet alone where the GM has overridden it", async () => {
    const actor = await character("dcc", {}, profile({ overrides: { hp: "5" } }));
    expect(planHarm(actor, { damage: 2 }).actor).toEqual({ [`${PROFILE}.version`]: 1, [`${PROFILE}.tallies.hp`]: -2 });
    expect(after(actor, { damage: 2 }).hp).toBe(3);
  });

  it("goes to our own data, wherever that lives", async () => {
    const data = { hp: { value: 9, max: 9 } };
    expect(planHarm(ourDocument("mount", data), { damage: 2 }).actor).toEqual({ "system.swv.hp.value": 7 });
    const standIn = await character("pf2e", {}, profile({ type: "mount", data }));
    expect(planHarm(standIn, { damage: 2 }).actor).toEqual({ [`${PROFILE}.data.hp.value`]: 7 });
  });

  it("is refused where it would write over data that cannot be read", () => {
    useSystem("unknown");
    expect(() => planHarm(actorOf({}, profile({ version: 2 })), { damage: 1 })).toThrow("sheetNewer");
    expect(() => planHarm(actorOf({}, profile({ tallies: 4 })), { damage: 1 })).toThrow("sheetDamaged");
    expect(() => planHarm(ourDocument("mount", { version: 2 }), { damage: 1 })).toThrow("sheetNewer");
  });

  it.for([NaN, 1.5, Infinity])("of %d is refused", async (damage) => {
    const actor = await character("dcc");
    expect(() => planHarm(actor, { damage })).toThrow("notWhole");
  });
});

describe("health boxes", () => {
  it.for(["exaltedthird", "exalted2e"])("hold both kinds, and no more than the track, under %s", async (system) => {
    const exalt = await character(system, {}, { "system.health.aggravated": 1 });
    const marked = { "system.health.lethal": 2, "system.health.bashing": 4 };
    expect(planHarm(exalt, { damage: 2, bashing: 9 }).actor).toEqual(marked);
  });

  it("heal lethal damage, then bashing, and never aggravated", async () => {
    const wounds = { "system.health.bashing": 1, "system.health.lethal": 1, "system.health.aggravated": 1 };
    const exalt = await character("exaltedthird", {}, wounds);
    expect(planHarm(exalt, { bashing: -5 }).actor).toEqual({ "system.health.bashing": 0 });
    expect(planHarm(exalt, { damage: -5 }).actor).toEqual({ "system.health.bashing": 0, "system.health.lethal": 0 });
  });

  it("take bashing as lethal in Essence, which has no other kind", async () => {
    const exalt = await character("exaltedessence");
    expect(planHarm(exalt, { damage: 1, bashing: 2 }).actor).toEqual({ "system.health.lethal": 3 });
  });

  it("are sevenths of a d20 character's hit points, rounded down both ways", async () => {
    const fighter = (value: number, max = 12) => character("dcc", {}, { "system.attributes.hp": { value, max } });
    const marked = [];
    for (const hp of [13, 12, 11, 10, 1, 0, -3]) marked.push(after(await fighter(hp), {}).vines.wounds);
    expect(marked).toEqual([0, 0, 0, 1, 6, 7, 7]);
    expect(after(await fighter(0, 0), {}).vines.wounds).toBe(0);
    expect(harmOfWounds(await fighter(12), { bashing: 3, lethal: 2 })).toEqual({ damage: 3 });
    expect(harmOfWounds(await fighter(11), { bashing: 0, lethal: 7 })).toEqual({ damage: 11 });
  });

  it("are a Vines player's hit points", () => {
    expect(after(ourDocument("vinesPlayer", { wounds: 1, healthLevels: "0 1 2" }), { damage: 1 }).hp).toBe(2);
  });
});

it("spends the Willpower of a Vines player who was stored without any", () => {
  expect(after(ourDocument("vinesPlayer"), { willpower: 1 }).vines.willpower).toBe(4);
});

describe("Luck and abilities", () => {
  it("burns Luck from the stored score, not the one that effects have raised", async () => {
    const actor = await character("dcc");
    const blessed = actorOf({ ...actor, _source: structuredClone(actor) }, { "system.abilities.lck.value": 15 });
    expect(planHarm(blessed, { luck: 2 }).actor).toEqual({ "system.abilities.lck.value": 11 });
  });

  it("A20: lowers a DCC score and its maximum for good", async () => {
    const lowered = { "system.abilities.str.value": 15, "system.abilities.str.max": 15 };
    expect(planHarm(await character("dcc"), { strength: 1 }).actor).toEqual(lowered);
  });

  it("notes the loss in the profile where there is no score", async () => {
    expect(planHarm(await character("pf2e"), { agility: 2 }).actor).toMatchObject({
      [`${PROFILE}.tallies.agility`]: -2,
    });
  });
});

describe("coins", () => {
  const MONEYED = ["dcc", "ose", "dnd5e", "shadowdark", "pf2e"];

  it("makes change: 5 gp from 4 gp, 12 sp and 7 cp", async () => {
    const paid = { "system.currency.gp": 0, "system.currency.sp": 2 };
    expect(planHarm(await character("dcc"), { coins: -500 }).actor).toEqual(paid);
  });

  it.for([
    ["dcc", 1000],
    ["dnd5e", 50],
  ])("values electrum as %s does", async ([system, value]) => {
    const actor = await character(system, { coins: { gp: 0, sp: 0, cp: 0 } }, { "system.currency.ep": "1" });
    expect(after(actor, { coins: -1 }).purse).toBe(value - 1);
  });

  it("makes new items for change in OSE, and leaves gems alone", async () => {
    const actor = await character("ose", { coins: { gp: 1, sp: 0, cp: 0 } });
    actor.items.push({
      id: "gem",
      name: "Gem",
      type: "item",
      system: { treasure: true, cost: 1, quantity: { value: 9 } },
    });
    expect(planHarm(actor, { coins: -30 })).toMatchObject({
      items: { item1: { "system.quantity.value": 0 } },
      newItems: [{ name: "SP", system: { quantity: { value: 7 } } }],
    });
    expect(readCreature(actor).purse).toBe(100);
  });

  it.for(MONEYED)("changes a purse by just the amount, and never overdraws it, under %s", async (system) => {
    const count = fc.nat(15);
    const amounts = fc.array(fc.integer({ min: -900, max: 400 }), { maxLength: 6 });
    const property = fc.asyncProperty(
      fc.record({ gp: count, sp: count, cp: count }),
      amounts,
      async (coins, changes) => {
        const actor = await character(system, { coins });
        for (const change of changes) {
          const due = readCreature(actor).purse! + change;
          if (due < 0) {
            expect(() => planHarm(actor, { coins: change })).toThrow("purseTooLight");
            continue;
          }
          const writes = planHarm(actor, { coins: change });
          const counts = [writes.actor, ...Object.values(writes.items)].flatMap(Object.values);
          expect(counts.filter((left) => left < 0 || !Number.isInteger(left))).toEqual([]);
          expect(readCreature(apply(actor, writes)).purse).toBe(due);
        }
      },
    );
    await fc.assert(property, { seed: 12, numRuns: 80 });
  });

  it("keeps winnings in the profile where the system has no money", async () => {
    const exalt = await character("exaltedthird");
    expect(() => planHarm(exalt, { coins: -1 })).toThrow("purseTooLight");
    expect(after(exalt, { coins: 250 }).purse).toBe(250);
    expect(after(exalt, { coins: -250 }).purse ?? 0).toBe(0);
    expect(coinage().map(({ id }) => id)).toEqual(["jade", "chip"]);
  });
});

describe("statuses", () => {
  const list = (...ids) => ids.map((id) => ({ id }));

  it.for([
    ["dcc", list("unconscious", "dead"), "unconscious"],
    ["exaltedthird", list("incapacitated", "prone"), "incapacitated"],
    ["pf2e", { unconscious: { id: "unconscious" } }, "unconscious"],
    ["exalted2e", list("prone"), null],
  ])("are the host's own, and none that it lacks, under %s", ([system, statuses, id]) => {
    useSystem(system, statuses);
    expect(unconsciousId()).toBe(id);
  });
});
