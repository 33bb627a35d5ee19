import { getPath, resultOf, type ReadableActor } from "../../../data/documents";
import { t } from "../../../foundry/i18n";
import type { Host, Stack } from "../../host";
import {
  abilityModifiers,
  coinsWith,
  flagged,
  itemsOf,
  SIZE_CODES,
  stacksAt,
  stored,
  systemOf,
  text,
  total,
} from "../../reading";
import { readAttacks } from "./attacks";
import { featureDamage } from "./damage";
import { traitDefences } from "./defences";
import { flatPart, formulaOf, hasDice, resolve, type Term } from "./formulas";
import { readPowers } from "./powers";
import { readRoutines } from "./routines";

const COINS = coinsWith({ pp: 1000, ep: 50 });

/** Loose coins come first, so that they are spent first and winnings join them. */
function stacks(actor: ReadableActor): Stack[] | null {
  const loose = stacksAt("system.currency", COINS)(actor);
  const packed = itemsOf(actor, "container").flatMap((item) => loose?.map((stack) => ({ ...stack, item })) ?? []);
  return loose && [...loose, ...packed];
}

/** The prepared speed is 0 while a creature is prone or unconscious. Version 6 keeps it under `speeds`. */
function flySpeedOf(actor: ReadableActor, data: unknown): string | undefined {
  const [movement, source] = [
    getPath(actor.system, "attributes.movement"),
    stored(actor, "system.attributes.movement"),
  ];
  const speeds = [movement, source].flatMap((kept) => [getPath(kept, "speeds.fly"), getPath(kept, "fly")]);
  const fly = [...speeds, getPath(movement, "fromSpecies.fly")]
    .map((speed) => (typeof speed === "number" ? speed : flatPart(resolve([speed], data).terms)))
    .find(Boolean);
  return fly ? `${fly} ${text(getPath(movement, "units"))}` : undefined;
}

/** A monster whose stored sheet gives it no flying speed has one from a spell (A29). A character's may be from a species. */
function fliesByEffect(actor: ReadableActor, data: unknown): boolean {
  const own = ["speeds.fly", "fly"].map((path) => text(stored(actor, `system.attributes.movement.${path}`)));
  return actor.type === "npc" && own.every((speed) => !speed || speed === "0") && flySpeedOf(actor, data) !== undefined;
}

/** What exhaustion takes from every d20 roll. The system leaves it out of the totals on the sheet. */
function exhaustionOf(actor: ReadableActor): number {
  const [parts, data] = [[], {}];
  resultOf(actor, "addRollExhaustion", parts, data);
  return flatPart(resolve(parts, data).terms);
}

export const dnd5e: Host = {
  systems: ["dnd5e"],
  agilityName: "dexterity",
  initiativeDie: 20,
  advantage: true,
  savesByAbility: true,
  armour: (ac) => ({ "system.attributes.ac.calc": "natural", "system.attributes.ac.flat": ac }),
  coins: COINS,
  stacks,
  powers: readPowers,
  transformedFrom: ({ flags }) =>
    getPath(flags, "dnd5e.isPolymorphed") ? text(getPath(flags, "dnd5e.originalActor")) : undefined,

  paths: () => ({
    hp: "system.attributes.hp.value",
    tempHp: "system.attributes.hp.temp",
    strength: ["system.abilities.str.value"],
    agility: ["system.abilities.dex.value"],
  }),

  read(actor) {
    const get = systemOf(actor);
    const data = resultOf(actor, "getRollData");
    const exhaustion = exhaustionOf(actor);
    // Version 6 moved the global bonuses from `bonuses` to `rolls`.
    const bonus = (path: string, older: string): Term[] =>
      resolve([get(`rolls.${path}.bonus`) ?? get(`bonuses.${older}`)], data).terms;
    const attack = (ability: string, kind: string): unknown => {
      const base = get(`abilities.${ability}.attack.value`) ?? get(`abilities.${ability}.attack`);
      return total(base, flatPart(bonus(`attack.${kind}`, `${kind}.attack`)), exhaustion);
    };
    // The system's total for a save leaves out the whole of a bonus that has dice in it, as under Bless.
    const saveDice = new Set<string>();
    const save = (ability: string): unknown => {
      const own = resolve([get(`abilities.${ability}.bonuses.save`)], data).terms;
      const leftOut = [bonus("ability.save", "abilities.save"), own].filter(hasDice).flat();
      for (const term of leftOut) if (term.sides) saveDice.add(t("SWV.dnd5e.saveDice", { dice: formulaOf([term]) }));
      return total(get(`abilities.${ability}.save.value`), flatPart(leftOut), exhaustion);
    };
    const saves = { poisonSave: save("con"), reflexSave: save("dex"), willSave: save("wis") };
    const abilitySaves = { strength: save("str"), intelligence: save("int"), charisma: save("cha") };

    const features = featureDamage(actor);
    const weapons = readAttacks(actor, features.offers);
    const { routines, unread: unreadRoutines } = readRoutines(actor, weapons);
    // With no routine at all, each card must say that the creature has more attacks than it made.
    if (routines.length === 0) for (const weapon of weapons) weapon.unread.push(...unreadRoutines.slice(0, 1));
    const { defences, immunities, unread: unreadDefences } = traitDefences(actor);

    return {
      hp: get("attributes.hp.value"),
      maxHp: get("attributes.hp.effectiveMax") ?? get("attributes.hp.max"),
      ac: get("attributes.ac.value"),
      size: SIZE_CODES[text(get("traits.size"))],
      initiative: total(get("attributes.init.total"), exhaustion),
      meleeAttack: attack("str", "mwak"),
      missileAttack: attack("dex", "rwak"),
      meleeDamage: total(get("abilities.str.mod"), flatPart(bonus("damage.mwak", "mwak.damage"))),
      ...saves,
      abilitySaves,
      flySpeed: flySpeedOf(actor, data),
      bodyPlan: fliesByEffect(actor, data) ? "wingless" : undefined,
      hovers: get("attributes.movement.hover"),
      weapons,
      routines,
      defences,
      immunities,
      unread: [
        ...flagged("attacks", [...unreadRoutines, ...features.unread]),
        ...flagged("defences", [...unreadDefences, ...saveDice]),
      ],
      modifiers: { ...abilityModifiers(actor), athletics: get("skills.ath.total") },
    };
  },
};
