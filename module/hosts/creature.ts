import { parseDefences } from "../data/defences";
import type { ReadableActor } from "../data/documents";
import { parseActionDice, parseHealthLevels, type Stats } from "../data/stats";
import { carried, clubInHand, completeData } from "../data/typeData";
import { clawsOf } from "../rules/aerial/combat/routine";
import {
  ROLLED_POOLS,
  VINES_POOLS,
  VINES_TRAITS,
  type Athlete,
  type Charm,
  type Creature,
  type Save,
} from "../rules/creature";
import { specialShots } from "../rules/aerial/combat/specialShot";
import { parseFormula } from "../rules/dice/formula";
import { powerFrom, readPowerSources } from "./powers";
import { currentHost } from "./registry";
import { abilitySavesOf } from "./saves";
import { readStatSources, type StatSources } from "./statSources";
import { hostWeapons, ourWeapons, qualitiesOf } from "./weapons";

const pick = <T, K extends keyof T>(from: T, keys: readonly K[]): Pick<T, K> =>
  Object.fromEntries(keys.map((key) => [key, from[key]])) as Pick<T, K>;

/** An actor's Charm items, and those of its host system. Of two with one name the item counts, so a GM can replace a reading. */
function charmsOf(actor: ReadableActor, read: Charm[] = []): Charm[] {
  const items = carried(actor, "vinesCharm").map(({ helps, ...charm }) => ({
    ...pick(charm, ["name", "buys", "cost", "gives", "cap"]),
    pools: ROLLED_POOLS.filter((pool) => charm.buys !== "leap" && helps[pool]),
  }));
  return [...items, ...read].filter(({ name }, index, all) => all.findIndex((one) => one.name === name) === index);
}

function athleteOf(stats: Stats, charms: Charm[]): Athlete {
  const pools: Athlete["pools"] = {};
  for (const pool of VINES_POOLS) {
    const dice = stats[`${pool}Pool`];
    if (dice !== null) pools[pool] = dice;
  }
  return {
    ...pick(stats, ["role", "wounds", "euphoria", "immune", "charmRank", "oiled", "goggles", "claw"]),
    ...pick(stats, ["motes", "willpower"]),
    charms,
    traits: pick(stats, VINES_TRAITS),
    pools,
    healthLevels: parseHealthLevels(stats.healthLevels),
    soak: { bashing: stats.bashingSoak, lethal: stats.lethalSoak },
  };
}

/** A30. While it lasts, a grant stands in place of however the creature flies by itself. */
function grantedFlight({ granted, stats }: StatSources): Partial<Creature> {
  if (!granted?.speed) return {};
  const { speed, turnClass, rounds } = granted;
  return {
    flySpeed: speed,
    flight: { turnClass, turns: null, turnSpacing: null, climbRatio: 1, hovers: true, loyal: stats.loyal },
    granted: { speed, turnClass, rounds: rounds || null, ownSpeed: stats.flySpeed || null },
  };
}

/** All that the games read from an actor of any type under any system. `readStatSources` says where each number is from. */
export function readCreature(actor: ReadableActor): Creature {
  const sources = readStatSources(actor);
  const { stats } = sources;
  const { weapons, routines } = hostWeapons(sources);
  const added = ourWeapons(actor, stats);
  const { defences, immunities } = parseDefences(stats);
  const unreadDefences = sources.unread.flatMap(({ about, found }) => (about === "defences" ? found : []));
  const fumble = currentHost().fumbles?.of(actor, stats.luckModifier);
  const save = (value: number): Save => (stats.saveStyle === "needed" ? { needed: value } : { bonus: value });
  const club = clubInHand(actor) ?? completeData("club", {});
  const bombs = carried(actor, "bomb").map((bomb) => ({
    ...pick(bomb, ["id", "name", "damageType", "multiplier", "size", "speedPenalty", "quantity"]),
    ...qualitiesOf(bomb),
    ...(bomb.feetPerDie ? { feetPerDie: bomb.feetPerDie } : {}),
    damage: parseFormula(bomb.damage),
  }));
  return {
    name: actor.name,
    ...pick(stats, ["hp", "maxHp", "ac", "size", "bodyPlan", "initiative", "deedDie", "purse"]),
    ...pick(stats, ["meleeAttack", "missileAttack", "meleeDamage", "luck", "luckModifier", "luckDie", "luckFactor"]),
    actionDice: parseActionDice(stats.actionDice),
    poisonSave: save(stats.poisonSave),
    reflexSave: save(stats.reflexSave),
    willSave: save(stats.willSave),
    ...abilitySavesOf(sources),
    club: { kind: club.kind, attack: club.attack, damage: parseFormula(club.damage) },
    weapons: [...added, ...weapons, ...specialShots(added, bombs)],
    // The host's routines know nothing of the module's own natural weapons, which strike together.
    ...(routines && { routines: [...routines, ...(added.length > 0 ? [clawsOf(added)] : [])] }),
    ...(fumble && { fumble }),
    ...(defences.length > 0 && { defences }),
    ...(immunities.length > 0 && { immunities }),
    ...(unreadDefences.length > 0 && { unreadDefences }),
    bombs,
    powers: readPowerSources(actor).map((source) => powerFrom(source, stats.hp)),
    flySpeed: stats.flySpeed || null,
    flight: pick(stats, ["turnClass", "turns", "turnSpacing", "climbRatio", "hovers", "loyal"]),
    vines: athleteOf(stats, charmsOf(actor, sources.charms)),
    ...grantedFlight(sources),
  };
}
