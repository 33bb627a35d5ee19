import type { Data, StandInHost } from "../standInHost";
import { mapValues, newModifier, scoresOf } from "./common";
import { addRollMethods } from "./shadowdarkRolls";

const weapon = (name: string, system: Data): Data => ({ name, type: "Weapon", system });

/** Shadowdark has no saves, distances in bands, and bonuses that exist only while a roll is made. */
export default {
  id: "shadowdark",
  title: "Shadowdark",
  version: "4.0.4",
  actorTypes: ["Player", "NPC", "Light"],
  itemTypes: ["Weapon", "Armor", "Basic", "Talent", "Effect", "NPC Attack", "NPC Special Attack", "NPC Feature"],

  prepareBaseData: (actor) => void (actor.type === "Player" && addRollMethods(actor)),

  character(numbers) {
    const { player, hp, ac, attack, coins, flySpeed } = numbers;
    const attributes = { hp: { value: hp, max: hp }, ac: { value: ac } };
    const abilities = mapValues(scoresOf(numbers), (value) => ({ mod: newModifier(value), ...(player && { value }) }));
    if (player && !flySpeed) {
      return {
        type: "Player",
        system: { attributes, abilities, coins, luck: { available: true } },
        items: [
          weapon("Spear", {
            type: "melee",
            range: "near",
            damage: { oneHanded: "d6" },
            isThrown: true,
            equipped: true,
          }),
          // The best weapon is not the equipped one, so that tests can tell which is chosen.
          weapon("Longbow", { type: "ranged", range: "far", damage: { twoHanded: "d8" }, equipped: false }),
        ],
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
