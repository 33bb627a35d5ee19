import type { ReadableActor } from "../../../data/documents";
import { isBreath } from "../../breaths";
import type { Host, RawWeapon, Unread } from "../../host";
import { bestAttackBonus, coinsWith, flightIn, stacksAt, stored, systemOf, text } from "../../reading";
import { ALREADY_LOGGED, logAbilities } from "./abilityLog";
import { attackDice } from "./actionDice";
import { DccBonuses, type Reach } from "./bonuses";
import { classOf } from "./common";
import { specialDefences } from "./defences";
import { feedFleetingLuck } from "./fleetingLuck";
import { fumbleOf, fumbleResult } from "./fumbles";
import { breathOf, readPowers } from "./powers";
import { dccRoutines } from "./routines";
import { watchAttacks } from "./sheetAttacks";
import { listedAttacks, statLineEntry, type ListedAttack } from "./statLine";
import { entryFor, weaponsOf } from "./weapons";

const COINS = coinsWith({ pp: 10_000, ep: 1000 });

function flySpeedOf(actor: ReadableActor): string | undefined {
  const get = (path: string): unknown => systemOf(actor)(`attributes.${path}`);
  // DCC prepares a character's "30' or fly 60'" as 30.
  const speeds = [get("speed.value"), stored(actor, "system.attributes.speed.value"), get("speed.special")];
  const prose = [...speeds, get("speed.other"), statLineEntry(actor, "MV"), get("special.value")];
  return text(get("speed.fly")) || flightIn(...prose);
}

/** The attacks of a stat line that the sheet has no weapon for, such as a breath. */
const missingAttacks = (listed: ListedAttack[], weapons: RawWeapon[]): string[] =>
  listed.filter((attack) => !weapons.some(({ item }) => entryFor(item, [attack]))).map(({ name }) => name);

export const dcc: Host = {
  systems: ["dcc"],
  initiativeDie: 20,
  negativeHp: true,
  coins: COINS,
  stacks: stacksAt("system.currency", COINS),
  // From its death clock, its own marking of dead monsters, and dcc-qol's.
  zeroHpStatuses: ["dying", "dead"],
  updateOptions: ALREADY_LOGGED,
  alongWith: logAbilities,
  fumbles: { of: fumbleOf, result: fumbleResult },
  afterNaturals: feedFleetingLuck,
  watchAttacks,
  powers: readPowers,

  armour: (ac) => ({ "system.attributes.ac.value": ac }),
  paths: () => ({
    hp: "system.attributes.hp.value",
    luck: "system.abilities.lck.value",
    strength: ["system.abilities.str.value", "system.abilities.str.max"],
    agility: ["system.abilities.agl.value", "system.abilities.agl.max"],
  }),

  read(actor) {
    const get = systemOf(actor);
    const bonuses = new DccBonuses(actor);
    const choices = listedAttacks(actor);
    const weapons = weaponsOf(actor, bonuses, choices.flat());
    const ready = weapons.filter(({ stowed, situational }) => !stowed && !situational);
    const attack = (reach: Reach): unknown =>
      (actor.type === "NPC" ? bestAttackBonus(ready, reach) : undefined) ?? bonuses.total("attackHitBonus", reach);
    const actions = attackDice(actor);
    const { defences, immunities, unread } = specialDefences(text(get("attributes.special.value")));
    const unreadAttacks = [actions.unread ?? [], missingAttacks(choices.flat(), weapons)]
      .flat()
      .filter((found) => !isBreath(found) || !breathOf(actor)[0]?.area);

    // Every character stores a luck die, but only thieves may use it.
    const sheetClass = classOf(actor);

    return {
      hp: get("attributes.hp.value"),
      maxHp: get("attributes.hp.max"),
      ac: get("attributes.ac.value"),
      initiative: get("attributes.init.value"),
      actionDice: actions.dice.map((sides) => `1d${sides}`).join(", "),
      deedDie: bonuses.deedDie,
      meleeAttack: attack("melee"),
      missileAttack: attack("missile"),
      meleeDamage: bonuses.total("attackDamageBonus", "melee"),
      poisonSave: get("saves.frt.value"),
      reflexSave: get("saves.ref.value"),
      willSave: get("saves.wil.value"),
      luck: get("abilities.lck.value"),
      luckModifier: get("abilities.lck.mod"),
      luckDie: sheetClass === "thief" ? get("class.luckDie") : undefined,
      luckFactor: sheetClass === "halfling" ? 2 : 1,
      flySpeed: flySpeedOf(actor),
      weapons,
      routines: dccRoutines(weapons, choices, actions.dice.length),
      defences,
      immunities,
      unread: [...unread, ...unreadAttacks.map((found): Unread => ({ about: "attacks", found }))],
      modifiers: {
        strength: get("abilities.str.mod"),
        dexterity: get("abilities.agl.mod"),
        stamina: get("abilities.sta.mod"),
        wits: get("abilities.int.mod"),
      },
    };
  },
};
