import type { Data, StandInHost } from "../standInHost";
import { asValues, mapValues, oldModifier, scoresOf } from "./common";

const GOLD_VALUE: Record<string, number> = { gp: 1, sp: 0.1, cp: 0.01 };

/** Coins are known only by name and price, in whatever language they were typed. */
const COIN_NAMES: Record<string, string> = { gp: "GP", sp: "[00.10] Silver (sp)", cp: "Kupfermünzen" };

const weapon = (name: string, damage: string, [short, medium, long]: number[], rest: Data): Data => ({
  name,
  type: "weapon",
  system: { damage, bonus: null, missile: true, range: { short, medium, long }, counter: { max: 0 }, ...rest },
});

/** In OSE a save is the roll needed, coins are items, and only a monster's prose says that it flies. */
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
        thac0: { value: 19 - attack, bba: attack || null, mod: { melee: 0, missile: 0 } },
        saves: asValues({ death: 12 - save, breath: 15 - save }),
        initiative: { value: 0, mod: 0 },
        details: { movement: `120’ (40’)${flySpeed ? ` / ${flySpeed * 3}’ (${flySpeed}’) flying` : ""}` },
        ...(player && { scores }),
      },
      items: [
        weapon("Spear", "1d6", [20, 40, 60], {
          melee: true,
          equipped: player,
          pattern: player ? "transparent" : "red",
        }),
        ...Object.entries(coins)
          .filter(([, count]) => count > 0)
          .map(([id, value]) => ({
            name: COIN_NAMES[id],
            type: "item",
            system: { treasure: true, cost: GOLD_VALUE[id], quantity: { value } },
          })),
        // The best weapon is not the equipped one, so that tests can tell which is chosen.
        ...(player ? [weapon("Heavy crossbow", "2d8", [80, 160, 240], { melee: false, equipped: false })] : []),
      ],
    };
  },
} satisfies StandInHost;
