import { members } from "../../data/documents";
import type { Host, RawWeapon } from "../host";
import {
  abilityModifiers,
  bestAttack,
  damageOf,
  flightIn,
  GOLD_SILVER_COPPER,
  greatest,
  itemsOf,
  stacksAt,
  systemOf,
  text,
} from "../reading";

/** The game gives near as 30 feet; far is our figure. */
const FEET: Record<string, number> = { close: 5, near: 30, doubleNear: 60, tripleNear: 90, far: 120 };

/** There are no range penalties, so all of a weapon's reach is short range. */
function rangeOf(bands: unknown[]): { range: unknown[] } {
  const reach = greatest(bands.map((band) => FEET[text(band)]));
  return { range: [reach, reach, reach] };
}

export const shadowdark: Host = {
  systems: ["shadowdark"],
  initiativeDie: 20,
  advantage: true,
  coins: GOLD_SILVER_COPPER,
  stacks: stacksAt("system.coins", GOLD_SILVER_COPPER),

  paths: () => ({
    hp: "system.attributes.hp.value",
    strength: ["system.abilities.str.value"],
    agility: ["system.abilities.dex.value"],
  }),

  read(actor) {
    const get = systemOf(actor);
    const modifiers = abilityModifiers(actor);

    const attacks = itemsOf(actor, "NPC Attack").map((item): RawWeapon => {
      const attack = systemOf(item);
      const bands = members(attack("ranges"));
      return {
        item,
        attack: attack("bonuses.attackBonus"),
        damage: damageOf(attack("damage.value"), attack("bonuses.damageBonus")),
        count: attack("attack.num"),
        critRange: attack("bonuses.critical.successThreshold"),
        ...(bands.length > 0 && !bands.includes("close") && rangeOf(bands)),
      };
    });
    const weapons = itemsOf(actor, "Weapon").map((item): RawWeapon => {
      const weapon = systemOf(item);
      const damage = weapon("damage.oneHanded") || weapon("damage.twoHanded");
      if (weapon("type") === "ranged")
        return { item, damage, attack: modifiers.dexterity, ...rangeOf([weapon("range")]) };
      return { item, damage, attack: greatest([modifiers.strength, weapon("isFinesse") && modifiers.dexterity]) };
    });

    return {
      hp: get("attributes.hp.value"),
      maxHp: get("attributes.hp.max"),
      ac: get("attributes.ac.value"),
      initiative: modifiers.dexterity,
      meleeAttack: bestAttack(attacks, "melee") ?? modifiers.strength,
      missileAttack: bestAttack(attacks, "missile") ?? modifiers.dexterity,
      // Strength adds nothing to damage in this game.
      meleeDamage: 0,
      poisonSave: modifiers.stamina,
      reflexSave: modifiers.dexterity,
      willSave: modifiers.wits,
      flySpeed: flightIn(get("moveNote")) && (FEET[text(get("move"))] ?? get("moveNote")),
      weapons: [...attacks, ...weapons],
      modifiers,
    };
  },
};
