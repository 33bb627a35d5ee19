import type { HostDocument, StandInHost } from "../standInHost";
import { asValues, mapValues, newModifier, scoresOf, statuses } from "./common";

const TYPES = {
  Actor: ["character", "npc", "familiar", "hazard", "loot", "party", "vehicle"],
  Item: ["weapon", "armor", "equipment", "treasure", "melee", "condition"],
};

interface Afflicted {
  items: { find(test: (item: HostDocument) => boolean): { delete(): Promise<unknown> } | undefined };
  createEmbeddedDocuments(name: string, data: object[]): Promise<unknown>;
}

/** pf2e refuses every type but its own, and keeps its statuses in a plain object. */
export default {
  id: "pf2e",
  title: "Pathfinder Second Edition",
  version: "8.0.0",
  actorTypes: TYPES.Actor,
  itemTypes: TYPES.Item,

  init({ CONFIG }) {
    const effects = statuses("dead", "unconscious", "prone", "stunned");
    CONFIG.statusEffects = Object.fromEntries(effects.map((effect) => [effect.id, effect]));
  },

  actorMethods: {
    /** Vitality damage does not harm the living, though no list on the sheet says so. */
    isAffectedBy: (type: string): boolean => type !== "vitality",

    /** In pf2e a condition is an item, and need not show in `actor.statuses`. */
    async toggleStatusEffect(this: Afflicted, slug: string, { active }: { active?: boolean } = {}) {
      const held = this.items.find(({ type, system }) => type === "condition" && system.slug === slug);
      if (held && !active) await held.delete();
      else if (!held && active !== false) {
        await this.createEmbeddedDocuments("Item", [{ name: slug, type: "condition", system: { slug } }]);
      }
    },
  },

  construct(documentName, type) {
    if (!TYPES[documentName].includes(type)) throw new Error(`PF2e System | ${documentName} type ${type} is unknown`);
  },

  // Always an NPC, whose numbers are stored. A character's exist only as objects that the real system builds.
  character(numbers) {
    const { hp, ac, attack, save, strength, agility, coins, flySpeed } = numbers;
    const otherSpeeds = flySpeed ? [{ type: "fly", value: flySpeed }] : [];
    return {
      type: "npc",
      system: {
        abilities: mapValues(scoresOf(numbers), (score) => ({ mod: newModifier(score) })),
        attributes: { hp: { value: hp, max: hp, temp: 0 }, ac: { value: ac }, speed: { value: 25, otherSpeeds } },
        saves: asValues({ fortitude: save, reflex: save, will: save }),
        perception: { mod: newModifier(agility) },
        skills: { athletics: { base: newModifier(strength) } },
      },
      items: [
        {
          name: "Spear",
          type: "melee",
          system: {
            bonus: { value: attack + newModifier(strength) },
            damageRolls: { first: { damage: "1d6", damageType: "piercing", category: null } },
            traits: { value: [] },
            attackEffects: { value: [] },
          },
        },
        ...Object.entries(coins)
          .filter(([, quantity]) => quantity > 0)
          .map(([id, quantity]) => ({
            name: id,
            type: "treasure",
            system: { category: "coin", quantity, price: { value: { [id]: 1 } } },
          })),
      ],
    };
  },
} satisfies StandInHost;
