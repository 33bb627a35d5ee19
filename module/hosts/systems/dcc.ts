import type { Host, RawWeapon } from "../host";
import { bestAttack, coinsWith, flightIn, itemsOf, stacksAt, systemOf, text } from "../reading";

const COINS = coinsWith({ pp: 10_000, ep: 1000 });

/** Takes the deed die out of "+d7+1" or "1d8+@ab". It is the last of its size, since a weapon may use the same. */
function withoutDeed(raw: unknown, base: string, deed: string | undefined): string {
  const formula = text(raw).replace(/\+?\s*@ab/g, base);
  if (!deed || !formula) return formula;
  return formula.replace(new RegExp(String.raw`^(.*)\+\s*1?d${deed}\b`, "i"), "$1") || "0";
}

const withSign = (raw: unknown): string => text(raw).replace(/^\s*(?=[\dd])/i, "+");

export const dcc: Host = {
  systems: ["dcc"],
  initiativeDie: 20,
  negativeHp: true,
  coins: COINS,
  stacks: stacksAt("system.currency", COINS),

  paths: () => ({
    hp: "system.attributes.hp.value",
    luck: "system.abilities.lck.value",
    strength: ["system.abilities.str.value", "system.abilities.str.max"],
    agility: ["system.abilities.agl.value", "system.abilities.agl.max"],
  }),

  read(actor) {
    const get = systemOf(actor);
    const base = withSign(get("details.attackBonus"));
    const deed = /d(\d+)/i.exec(base)?.[1];
    const flat = (raw: unknown): string => withoutDeed(withSign(raw), base, deed);

    const weapons = itemsOf(actor, "weapon").map((item): RawWeapon => {
      const weapon = systemOf(item);
      // A lance's die comes doubled whether or not anyone is mounted.
      const damage = text(weapon("damage")).replace(/\(([^()]*)\)\s*\*\s*2/, "$1");
      return {
        item,
        attack: flat(weapon("toHit")),
        damage: withoutDeed(damage, base, deed),
        critRange: weapon("critRange"),
        ...(!weapon("melee") && { range: text(weapon("range")).split("/") }),
      };
    });
    const attack = (kind: "melee" | "missile"): unknown =>
      (actor.type === "NPC" ? bestAttack(weapons, kind) : undefined) ??
      flat(get(`details.attackHitBonus.${kind}.value`));

    // Every character stores a luck die, but only thieves may use it.
    const sheetClass = text(get("details.sheetClass")).toLowerCase();
    const [firstDie] = text(get("attributes.actionDice.value")).split(/[,+]/);
    const [listedDie, ...laterDice] = text(get("config.actionDice")).split(/[,+]/);
    const speeds = ["speed.value", "speed.special", "speed.other", "special.value"];

    return {
      hp: get("attributes.hp.value"),
      maxHp: get("attributes.hp.max"),
      ac: get("attributes.ac.value"),
      initiative: get("attributes.init.value"),
      actionDice: [firstDie || listedDie, ...laterDice].join(", "),
      deedDie: deed,
      meleeAttack: attack("melee"),
      missileAttack: attack("missile"),
      meleeDamage: flat(get("details.attackDamageBonus.melee.value")),
      poisonSave: get("saves.frt.value"),
      reflexSave: get("saves.ref.value"),
      willSave: get("saves.wil.value"),
      luck: get("abilities.lck.value"),
      luckModifier: get("abilities.lck.mod"),
      luckDie: sheetClass === "thief" ? get("class.luckDie") : undefined,
      luckFactor: sheetClass === "halfling" ? 2 : 1,
      flySpeed: text(get("attributes.speed.fly")) || flightIn(...speeds.map((path) => get(`attributes.${path}`))),
      weapons,
      modifiers: {
        strength: get("abilities.str.mod"),
        dexterity: get("abilities.agl.mod"),
        stamina: get("abilities.sta.mod"),
        wits: get("abilities.int.mod"),
      },
    };
  },
};
