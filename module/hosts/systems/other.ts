import { getPath, type Readable } from "../../data/documents";
import type { Host } from "../host";
import { abilityModifiers, systemOf } from "../reading";

// "health" and "wounds" are left out: as many systems count those up as down.
const HP_PATHS = ["attributes.hp", "hp", "hitPoints", "attributes.hitPoints", "stats.hp", "resources.hp"];
const AC_PATHS = ["aac", "attributes.aac", "attributes.ac", "ac", "armorClass"];

const hpPath = ({ system }: Readable): string | undefined =>
  HP_PATHS.find((path) => getPath(system, `${path}.value`) !== undefined);

/** Any system with no adapter: it tries the usual places, and the profile marks what it finds as guessed. */
export const otherSystem: Host = {
  systems: [],

  paths(actor) {
    const path = hpPath(actor);
    return path ? { hp: `system.${path}.value` } : {};
  },

  read(actor) {
    const get = systemOf(actor);
    const hp = hpPath(actor);
    const modifiers = abilityModifiers(actor);
    return {
      hp: hp && get(`${hp}.value`),
      maxHp: hp && get(`${hp}.max`),
      ac: AC_PATHS.map((path) => get(`${path}.value`) ?? get(path)).find((ac) => ac && typeof ac !== "object"),
      initiative: modifiers.dexterity,
      meleeAttack: modifiers.strength,
      missileAttack: modifiers.dexterity,
      meleeDamage: modifiers.strength,
      poisonSave: modifiers.stamina,
      reflexSave: modifiers.dexterity,
      willSave: modifiers.wits,
      modifiers,
    };
  },
};
