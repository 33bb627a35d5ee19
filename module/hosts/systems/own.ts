import { getPath } from "../../data/documents";
import { dataPath, getTypeData } from "../../data/typeData";
import { parseFormula } from "../../rules/dice/formula";
import { sum } from "../../rules/lists";
import type { Host } from "../host";

/** An unsaved key of `system`, which is there while the host's effects change the AC. */
export const AC_UNDER_EFFECTS = "swvAcUnderEffects";

/** Reads the module's own actor types, whose fields are mostly named after the stats that they give. */
export const ownTypes: Host = {
  systems: [],

  paths(actor) {
    const path = dataPath(actor);
    // Fifth Edition and Pathfinder grant temporary hit points to our actors as to their own.
    const tempHp = "system.attributes.hp.temp";
    return {
      hp: `${path}.hp.value`,
      tempHp,
      luck: `${path}.luck`,
      motes: [`${path}.motes`],
      willpower: `${path}.willpower`,
      bashing: `${path}.wounds`,
      lethal: `${path}.wounds`,
    };
  },

  read(actor) {
    const changedAc = getPath(actor.system, AC_UNDER_EFFECTS);
    const scorpion = getTypeData(actor, "scorpion");
    if (scorpion) {
      // The circle rolls its hit dice each inning. Anywhere else it has their average.
      const { dice, bonus } = parseFormula(scorpion.hitDice);
      const { ac, initiative, attack, sting } = scorpion;
      const maxHp = Math.floor((sum(dice) + dice.length) / 2) + bonus;
      const weapons = [{ item: actor, attack, damage: sting, natural: true }];
      return { maxHp, ac: changedAc ?? ac, initiative, size: "tiny", meleeAttack: attack, weapons };
    }
    const stored = getPath(actor, dataPath(actor));
    return {
      ...getTypeData(actor, "mount"),
      ...getTypeData(actor, "vinesPlayer"),
      ...Object(stored),
      ...(changedAc !== undefined && { ac: changedAc }),
      hp: getPath(stored, "hp.value"),
      maxHp: getPath(stored, "hp.max"),
    };
  },
};
