import type { ReadableActor } from "../data/documents";
import { carried, completeData } from "../data/ours";
import { parseActionDice, parseHealthLevels, type Stats } from "../data/stats";
import { VINES_POOLS, VINES_TRAITS, type Athlete, type Creature, type Save } from "../rules/creature";
import { parseFormula } from "../rules/dice/formula";
import { readDossier } from "./dossier";
import { hostWeapons, ourWeapons } from "./weapons";

const pick = <K extends keyof Stats>(stats: Stats, keys: readonly K[]): Pick<Stats, K> =>
  Object.fromEntries(keys.map((key) => [key, stats[key]])) as Pick<Stats, K>;

function athleteOf(stats: Stats): Athlete {
  const pools: Athlete["pools"] = {};
  for (const pool of VINES_POOLS) {
    const dice = stats[`${pool}Pool`];
    if (dice !== null) pools[pool] = dice;
  }
  return {
    ...pick(stats, ["role", "wounds", "euphoria", "immune", "charmRank", "oiled", "goggles", "claw"]),
    traits: pick(stats, VINES_TRAITS),
    pools,
    healthLevels: parseHealthLevels(stats.healthLevels),
    soak: { bashing: stats.bashingSoak, lethal: stats.lethalSoak },
  };
}

/** All that the games read from an actor of any type under any system. `readDossier` says where each number is from. */
export function readCreature(actor: ReadableActor): Creature {
  const { stats, weapons } = readDossier(actor);
  const save = (value: number): Save => (stats.saveStyle === "needed" ? { needed: value } : { bonus: value });
  const club = carried(actor, "club")[0] ?? completeData("club", {});
  return {
    name: actor.name,
    ...pick(stats, ["hp", "maxHp", "ac", "size", "initiative", "deedDie", "purse"]),
    ...pick(stats, ["meleeAttack", "missileAttack", "meleeDamage", "luck", "luckModifier", "luckDie", "luckFactor"]),
    actionDice: parseActionDice(stats.actionDice),
    poisonSave: save(stats.poisonSave),
    reflexSave: save(stats.reflexSave),
    willSave: save(stats.willSave),
    club: { kind: club.kind, attack: club.attack, damage: parseFormula(club.damage) },
    weapons: [...ourWeapons(actor, stats), ...hostWeapons(weapons, stats).weapons],
    bombs: carried(actor, "bomb").map(({ id, name, damage, multiplier, size, speedPenalty, quantity }) => ({
      id,
      name,
      damage: parseFormula(damage),
      multiplier,
      size,
      speedPenalty,
      quantity,
    })),
    flySpeed: stats.flySpeed || null,
    flight: pick(stats, ["turnClass", "turns", "turnSpacing", "climbRatio", "hovers", "loyal"]),
    vines: athleteOf(stats),
  };
}
