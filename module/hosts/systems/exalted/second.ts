import type { Readable } from "../../../data/documents";
import { toNumber } from "../../../data/fields";
import type { Host, RawStats } from "../../host";
import { systemOf, total } from "../../reading";
import { reservesOf, secondCharms, WILLPOWER_PATH } from "./charms";
import { ABILITIES, ATTRIBUTES, healthLevels, markedLevels, signsOfFlight, JADE } from "./common";
import { exalted2eWeapons } from "./secondWeapons";

/** A mortal's rows of boxes: name, count and penalty. */
const ROWS = [
  ["zero", 1, 0],
  ["one", 2, 1],
  ["two", 2, 2],
  ["four", 1, 4],
] as const;

/** An extra has only these, and Incapacitated. */
const EXTRA_LEVELS = "0 1";

function poolsOf(actor: Readable): RawStats {
  const get = systemOf(actor);
  const [physical, combat] = [get("pools.physical"), get("pools.combat")];
  return {
    athleticsPool: physical,
    grabPool: physical,
    resistancePool: physical,
    orderPool: get("combat.joinBattle") ?? combat,
    thrownPool: combat,
    meleePool: combat,
    brawlPool: combat,
    // A defence value is half a pool.
    dodgePool: toNumber(get("combat.dodgeDV")) * 2 || combat,
  };
}

/** Personal motes come first, because they do not light the anima, which the module does not track. */
const motePaths = ({ type }: Readable): string[] =>
  type === "npc" ? ["system.motes.value"] : ["system.motes.personal.value", "system.motes.peripheral.value"];

export const exalted2e: Host = {
  systems: ["exalted2e"],
  coins: JADE,
  paths: (actor) => ({
    bashing: "system.health.bashing",
    lethal: "system.health.lethal",
    motes: motePaths(actor),
    willpower: WILLPOWER_PATH,
  }),

  read(actor) {
    const get = systemOf(actor);
    const martialArts = get("abilities.martialArts.value");
    const soak = (kind: string): unknown => get(`totalSoak.${kind}`) ?? get(`combat.soak.${kind}`);
    // Some NPCs have only pools, and load with every attribute at 1.
    const onlyPools = get("pools") && ATTRIBUTES.every((name) => (get(`attributes.${name}.value`) ?? 1) === 1);
    const traits = {
      ...Object.fromEntries(ATTRIBUTES.map((name) => [name, get(`attributes.${name}.value`)])),
      ...Object.fromEntries(ABILITIES.map((name) => [name, get(`abilities.${name}.value`)])),
      martialArts,
      // This edition folds Brawl into Martial Arts.
      brawl: martialArts,
    };
    return {
      ...(onlyPools ? poolsOf(actor) : traits),
      ...reservesOf(actor, motePaths(actor)),
      charms: secondCharms(actor),
      healthLevels: get("isExtra")
        ? EXTRA_LEVELS
        : healthLevels(
            ROWS.map(([row, count, penalty]) => [
              // The prepared counts include the levels that Charms grant.
              get(`health.levelCounts.${row}`) ??
                get(`health.levels.${row}`) ??
                total(count, get(`health.bonus.${row}`)),
              penalty,
            ]),
          ),
      wounds: markedLevels(actor),
      bashingSoak: soak("bashing"),
      lethalSoak: soak("lethal"),
      weapons: exalted2eWeapons(actor),
      unread: signsOfFlight(actor),
    };
  },
};
