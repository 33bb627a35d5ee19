import type { StandInHost } from "../standInHost";
import { asValues, dotsOf } from "./common";

/** Exalted 2e has no Brawl, and its characters and NPCs keep their health boxes, soak and attacks in different places. */
export default {
  id: "exalted2e",
  title: "Exalted Second Edition",
  version: "1.0.0",
  actorTypes: ["character", "npc", "unit", "vehicle"],
  itemTypes: ["weapon", "armor", "charm"],

  character(numbers) {
    const { strength, dexterity, skill } = dotsOf(numbers);
    const attributes = asValues({ strength, dexterity, stamina: 3, wits: 2 });
    const abilities = asValues({ athletics: 3, thrown: skill, melee: skill, martialArts: 2, dodge: 2, resistance: 2 });
    const damage = { bashing: 0, lethal: 0, aggravated: 0 };
    const soak = { bashing: 3, lethal: 1 };
    const own = numbers.player
      ? { health: { ...damage, bonus: { zero: 0, one: 0, two: 0 } }, totalSoak: soak }
      : { health: { ...damage, levels: { zero: 1, one: 2, two: 2, four: 1 } }, combat: { soak } };
    const system = { attributes, abilities, ...own };
    if (!numbers.player) {
      const notes = `<p><strong>Spear</strong>: Speed 5, Accuracy ${dexterity + skill + 1}, Damage ${strength + 4}L, Rate 2</p>`;
      return { type: "npc", system: { ...system, notes } };
    }
    const modes = [0, 10].map((range) => ({ accuracy: 1, damage: 4, range, tags: range ? ["Thrown"] : [] }));
    return { type: "character", system, items: [{ name: "Spear", type: "weapon", system: { modes, equipped: true } }] };
  },
} satisfies StandInHost;
