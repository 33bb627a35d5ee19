import type { StandInHost } from "../standInHost";
import { asValues, boxes, dotsOf, isModuleType, reach, statuses } from "./common";

/** This system cannot prepare a module's actors, its statuses replace Foundry's, and it has no bashing damage. */
export default {
  id: "exaltedessence",
  title: "Exalted Essence",
  version: "2.0.11",
  actorTypes: ["character", "npc"],
  itemTypes: ["item", "weapon", "armor", "charm"],

  init({ CONFIG }) {
    CONFIG.statusEffects = statuses("incapacitated", "prone");
  },

  needsOwnActors: true,
  prepareDerivedData: (actor) => void (isModuleType(actor) && reach(actor.system, "motes")),

  character(numbers) {
    const { strength, dexterity, skill } = dotsOf(numbers);
    const [damage, soak] = [{ lethal: 0, aggravated: 0 }, { value: 1 }];
    const items = [{ name: "Spear", type: "weapon", system: { weapontype: "melee", accuracy: 1, damage: 1 } }];
    if (numbers.player) {
      const levels = boxes({ zero: [1, 0], one: [2, 1], two: [2, 2], inc: [1, "inc"] });
      const attributes = asValues({ force: strength, finesse: dexterity, fortitude: 3 });
      const abilities = asValues({ athletics: 3, close: skill, ranged: skill, physique: 2 });
      return { type: "character", system: { health: { levels, ...damage }, soak, attributes, abilities }, items };
    }
    const pools = {
      primary: { value: dexterity + skill + 1, actions: "Combat and Athletics" },
      secondary: { value: 6, actions: "Stealth" },
      tertiary: { value: 4, actions: "" },
    };
    // The system's importer leaves the maximum at 0.
    return { type: "npc", system: { health: { levels: 5, max: 0, ...damage }, soak, pools }, items };
  },
} satisfies StandInHost;
