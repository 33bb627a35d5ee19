import type { StandInHost } from "../standInHost";
import { asValues, mapValues, oldModifier, scoresOf } from "./common";

const GOLD_VALUE: Record<string, number> = { gp: 1, sp: 0.1, cp: 0.01 };

/** Saves are rolls needed, coins are items, and only a monster's prose says that it flies. */
export default {
  id: "ose",
  title: "Old-School Essentials",
  version: "2.2.2",
  actorTypes: ["character", "monster"],
  itemTypes: ["item", "weapon", "armor", "spell", "ability", "container"],

  character(numbers) {
    const { player, hp, ac, attack, save, coins, flySpeed } = numbers;
    const scores = mapValues(scoresOf(numbers), (value) => ({
      value,
      mod: oldModifier(value),
      init: Math.sign(oldModifier(value)),
    }));
    return {
      type: player ? "character" : "monster",
      system: {
        hp: { value: hp, max: hp },
        aac: { value: ac },
        ac: { value: 19 - ac },
        thac0: { value: 19 - attack, bba: attack, mod: { melee: 0, missile: 0 } },
        saves: asValues({ death: 12 - save, breath: 15 - save }),
        initiative: { value: 0, mod: 0 },
        details: { movement: `120’ (40’)${flySpeed ? ` / ${flySpeed * 3}’ (${flySpeed}’) flying` : ""}` },
        ...(player && { scores }),
      },
      items: [
        {
          name: "Spear",
          type: "weapon",
          system: { damage: "1d6", bonus: 0, melee: true, missile: true, range: { short: 20, medium: 40, long: 60 } },
        },
        ...Object.entries(coins)
          .filter(([, count]) => count > 0)
          .map(([id, value]) => ({
            name: id.toUpperCase(),
            type: "item",
            system: { treasure: true, cost: GOLD_VALUE[id], quantity: { value } },
          })),
      ],
    };
  },
} satisfies StandInHost;
