import type { Data, StandInHost } from "../standInHost";
import { asValues, boxes, dotsOf, isModuleType, reach, statuses } from "./common";

const spear = (numbers: Data): Data => ({
  name: "Spear",
  type: "weapon",
  system: { weapontype: "melee", range: "short", traits: { weapontags: { value: ["lethal", "thrown"] } }, ...numbers },
});

/** This system cannot prepare a module's actors, its statuses replace Foundry's, and its NPCs have finished pools in place of traits. */
export default {
  id: "exaltedthird",
  title: "Exalted Third Edition",
  version: "5.0.0",
  actorTypes: ["character", "npc"],
  itemTypes: ["item", "weapon", "armor", "charm", "customability", "action"],

  init({ CONFIG }) {
    CONFIG.statusEffects = statuses("incapacitated", "prone", "poisoned", "burning", "grappled");
  },

  needsOwnActors: true,
  prepareDerivedData: (actor) => void (isModuleType(actor) && reach(actor.system, "health.levels")),

  character(numbers) {
    const { strength, dexterity, skill } = dotsOf(numbers);
    const levels = boxes({ temp: [0, 0], zero: [1, 0], one: [2, 1], two: [2, 2], four: [1, 4], inc: [1, "inc"] });
    const shared = { health: { levels, bashing: 0, lethal: 0, aggravated: 0 }, soak: { value: 3 } };
    if (numbers.player) {
      const attributes = asValues({ strength, dexterity, stamina: 3, wits: 2 });
      const abilities = asValues({ athletics: 3, thrown: skill, melee: skill, brawl: 1, dodge: 2, resistance: 2 });
      // A character's accuracy and damage are bonuses, where an NPC's are whole pools.
      const items = [spear({ witheringaccuracy: 2, witheringdamage: 9, attribute: "dexterity", ability: "melee" })];
      return { type: "character", system: { ...shared, attributes, abilities }, items };
    }
    const pools = asValues({ movement: dexterity + 3, grapple: strength + 2, joinbattle: 4, resistance: 5 });
    return {
      type: "npc",
      system: { ...shared, pools, evasion: { value: 2 } },
      items: [spear({ witheringaccuracy: dexterity + skill, witheringdamage: 9 + strength })],
    };
  },
} satisfies StandInHost;
