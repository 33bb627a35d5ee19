import type { Character, Data, StandInHost } from "../standInHost";
import { asValues, fillIn, isModuleType, mapValues, oldModifier, reach, resetDataModels, signed } from "./common";
import { automate } from "./dccAutomation";

const ABILITIES = ["str", "agl", "sta", "per", "int", "lck"];
const DEED_DICE = ["d3", "d4", "d5", "d6", "d7", "d8"];

function character({
  player,
  hp,
  ac,
  attack,
  level,
  luck,
  save,
  strength,
  agility,
  coins,
  flySpeed,
  className,
}: Character): ReturnType<StandInHost["character"]> {
  const deed = ["warrior", "dwarf"].includes(className) ? `+${DEED_DICE[level - 1] ?? "d10"}` : "";
  const bonus = (flat: number): string => deed + (deed && !flat ? "" : signed(flat));
  const [might, aim] = [oldModifier(strength), oldModifier(agility)];
  const base = deed ? 0 : attack;
  const totals = (melee: number, missile: number): Data => ({
    melee: { value: player ? bonus(melee) : "+0" },
    missile: { value: player ? bonus(missile) : "+0" },
  });
  const wielded = (damageWeapon: string, modifier: number): Data => ({
    ...{ damageWeapon, damage: damageWeapon + bonus(modifier) },
    ...{ actionDie: "1d20", critRange: 20, equipped: true },
  });
  const scores = { str: strength, agl: agility, sta: 10, per: 10, int: 10, lck: luck };
  return {
    type: player ? "Player" : "NPC",
    system: {
      abilities: mapValues(scores, (value) => ({ value, max: value })),
      attributes: {
        hp: { value: hp, max: hp, temp: 0 },
        ac: { value: ac },
        init: { die: "1d20", value: player ? aim : signed(aim) },
        speed: { value: "30'", fly: player && flySpeed ? `${flySpeed}'` : "" },
        actionDice: { value: "1d20" },
      },
      config: { actionDice: "1d20" },
      class: { luckDie: "1d3" },
      details: {
        level: { value: level },
        // DCC's importer leaves a monster's flying speed only in its notes.
        notes: { value: !player && flySpeed ? `MV 30’ or fly ${flySpeed}’; Act 1d20; AL N.` : "" },
        sheetClass: className.replace(/^./, (first) => first.toUpperCase()) || "Unknown",
        attackBonus: deed || signed(attack),
        attackHitBonus: totals(base + might, base + aim),
        attackDamageBonus: totals(might, 0),
      },
      saves: asValues({ frt: save, ref: save, wil: save }),
      currency: { pp: 0, ep: 0, ...coins },
    },
    items: [
      {
        name: "Spear",
        type: "weapon",
        system: { ...wielded("1d8", might), melee: true, toHit: bonus(base + might), range: "" },
      },
      {
        name: "Shortbow",
        type: "weapon",
        system: { ...wielded("1d6", 0), melee: false, toHit: bonus(base + aim), range: "50/100/150" },
      },
    ],
  };
}

const BLANK: Character = {
  ...{ name: "", player: false, className: "", level: 0, hp: 10, ac: 10, attack: 0, save: 0 },
  ...{ luck: 10, strength: 10, agility: 10, flySpeed: 0, coins: { gp: 0, sp: 0, cp: 0 } },
};

/** DCC reads its own fields on every actor, a module's included, without checking that they exist. */
export default {
  id: "dcc",
  title: "Dungeon Crawl Classics",
  version: "0.70.46",
  actorTypes: ["Player", "NPC", "Party"],
  itemTypes: ["weapon", "ammunition", "armor", "equipment", "mount", "spell", "treasure", "skill"],

  init(globals) {
    resetDataModels(globals.CONFIG);
    automate(globals);
  },

  prepareBaseData(actor) {
    // DCC's own types have data models, which fill in whatever is missing.
    if (!isModuleType(actor)) fillIn(actor.system, character(BLANK).system);
    for (const id of ABILITIES) {
      const ability = reach(actor.system, `abilities.${id}`);
      ability.mod = oldModifier(Number(ability.value));
    }
    reach(actor.system, "attributes").fumble = { die: "1d4" };
    actor.system.config ??= {};
  },

  prepareDerivedData({ system }) {
    for (const path of ["attributes.speed", "attributes.actionDice", "details.level"]) reach(system, path);
    for (const kind of ["melee", "missile"]) {
      reach(system, `details.attackHitBonus.${kind}`);
      reach(system, `details.attackDamageBonus.${kind}`);
    }
  },

  // A character's saves are stored as numbers and prepared as signed strings.
  prepared: (actor) =>
    isModuleType(actor) || actor.type === "NPC"
      ? {}
      : Object.fromEntries(
          ["frt", "ref", "wil"].map((id) => [
            `saves.${id}.value`,
            signed(Number(reach(actor.system, `saves.${id}`).value)),
          ]),
        ),

  actorMethods: {
    /** DCC writes its short names into the live data, over whatever a module keeps there. */
    getRollData(): Data {
      const value = (path: string): unknown => reach(this.system, path).value;
      return Object.assign(this.system, {
        ...Object.fromEntries(ABILITIES.map((id) => [id, reach(this.system, `abilities.${id}`).mod])),
        ...Object.fromEntries(["frt", "ref", "wil"].map((id) => [id, value(`saves.${id}`)])),
        ...Object.fromEntries(["ac", "hp", "speed"].map((id) => [id, value(`attributes.${id}`)])),
        initiative: value("attributes.init"),
        level: value("details.level"),
      });
    },
  },

  character,
} satisfies StandInHost;
