import type { Data, StandInHost } from "../standInHost";
import { mapValues, newModifier, resetDataModels, scoresOf, statuses } from "./common";
import { prepareActivities } from "./dnd5eActivities";
import { transformation } from "./dnd5eTransformation";

/** dnd5e accepts a module's types until one rolls initiative. It drops statuses that others added in `init`. */
export default {
  id: "dnd5e",
  title: "Dungeons & Dragons Fifth Edition",
  version: "5.3.3",
  actorTypes: ["character", "npc", "vehicle", "group", "encounter"],
  itemTypes: ["weapon", "equipment", "consumable", "tool", "loot", "container", "feat", "spell", "class", "race"],
  foesBlock: true,

  init({ CONFIG, Hooks }) {
    resetDataModels(CONFIG);
    Hooks.on("i18nInit", () => {
      CONFIG.statusEffects = statuses("dead", "unconscious", "prone", "poisoned", "stunned", "burning", "flying");
    });
  },

  prepareBaseData: prepareActivities,
  prepared({ system }) {
    const { calc, flat } = (system.attributes as { ac?: Data } | undefined)?.ac ?? {};
    return calc === "natural" || calc === "flat" ? { "attributes.ac.value": flat } : {};
  },
  actorMethods: transformation,

  character(numbers) {
    const { player, hp, ac, attack, save, strength, agility, coins, flySpeed } = numbers;
    const weapon = (name: string, type: string, properties: string[], range: Data): Data => ({
      name,
      type: "weapon",
      system: {
        type: { value: type },
        equipped: true,
        properties,
        damage: { base: { number: 1, denomination: 6, bonus: "", types: ["piercing"] } },
        range: { ...range, units: "ft" },
        activities: { first: { type: "attack", attack: { type: { value: "" } }, damage: { parts: [] } } },
      },
    });
    return {
      type: player ? "character" : "npc",
      system: {
        abilities: mapValues(scoresOf(numbers), (value) => ({
          value,
          mod: newModifier(value),
          attack: newModifier(value) + attack,
          save: { value: save },
        })),
        attributes: {
          hp: { value: hp, max: hp, temp: null },
          ac: { value: ac },
          prof: attack,
          init: { mod: newModifier(agility), total: newModifier(agility), prof: {}, roll: {} },
          movement: { fly: flySpeed, units: "ft", hover: false },
        },
        skills: { ath: { total: newModifier(strength) } },
        traits: { size: "med" },
        currency: { pp: 0, ep: 0, ...coins },
      },
      items: [
        weapon("Spear", "simpleM", ["thr", "ver"], { value: 20, long: 60 }),
        weapon("Shortbow", "simpleR", ["amm", "two"], { value: 80, long: 320 }),
      ],
    };
  },
} satisfies StandInHost;
