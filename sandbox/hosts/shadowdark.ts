import type { StandInHost } from "../standInHost";
import { mapValues, newModifier, scoresOf } from "./common";

/** No saves, and distances in bands. */
export default {
  id: "shadowdark",
  title: "Shadowdark",
  version: "4.0.4",
  actorTypes: ["Player", "NPC", "Light"],
  itemTypes: ["Weapon", "Armor", "Basic", "NPC Attack", "NPC Feature"],

  character(numbers) {
    const { player, hp, ac, attack, coins, flySpeed } = numbers;
    const attributes = { hp: { value: hp, max: hp }, ac: { value: ac } };
    const abilities = mapValues(scoresOf(numbers), (value) => ({ mod: newModifier(value), ...(player && { value }) }));
    if (player && !flySpeed) {
      return {
        type: "Player",
        system: { attributes, abilities, coins, luck: { available: true } },
        items: [{ name: "Spear", type: "Weapon", system: { type: "melee", damage: { oneHanded: "d6" } } }],
      };
    }
    const spear = { attack: { num: 1 }, bonuses: { attackBonus: attack }, damage: { value: "1d6" }, ranges: ["close"] };
    return {
      type: "NPC",
      system: { attributes, abilities, move: flySpeed > 30 ? "doubleNear" : "near", moveNote: flySpeed ? "fly" : "" },
      items: [{ name: "Spear", type: "NPC Attack", system: spear }],
    };
  },
} satisfies StandInHost;
