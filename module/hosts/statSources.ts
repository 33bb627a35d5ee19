import { DEFENCE_STATS, formatDefences, KNOWN_WORDS, parseDefences } from "../data/defences";
import { getPath, type ReadableActor } from "../data/documents";
import { isBlank, quote, tryRead, type Field } from "../data/fields";
import { readProfile, type Profile } from "../data/profile";
import { STAT_NAMES, STATS, type Stat, type Stats } from "../data/stats";
import type { Fault } from "../data/stored";
import { carried, dataFault } from "../data/typeData";
import type { Defence } from "../rules/damage";
import { guessBodyPlan } from "./bodyPlan";
import { convert, levelsAsHp, missingHpAsLevels, ORDINARY_SAVES } from "./conversions";
import type { RawStats, Reading, Unread } from "./host";
import { purseOf, worth } from "./purse";
import { hostOf } from "./registry";
import { otherSystem } from "./systems/other";

export type Origin = "override" | "sheet" | "guessed" | "gear" | "converted" | "default";

/** An actor's stats, and where each came from. */
export interface StatSources extends Pick<Reading, "weapons" | "routines" | "charms" | "abilitySaves"> {
  stats: Stats;
  origins: Record<Stat, Origin>;
  /** By stat, the text that could not be parsed. The stat then comes from the next source. */
  unreadable: Partial<Record<Stat, string>>;
  tallies: Profile["tallies"];
  granted: Profile["granted"];
  /** What the adapter could not read, and the GM has not yet overridden. */
  unread: Unread[];
  /** Stored data that cannot be read or written. */
  fault: Fault | null;
}

/** An override of one of these stats is the GM's answer to what could not be read. */
const SETTLED_BY: Record<Unread["about"], Stat[]> = {
  attacks: [],
  defences: Object.values(DEFENCE_STATS),
  flight: ["flySpeed"],
  purse: ["purse"],
};

/** Words among the defences that neither the module nor the actor's own sheet uses, and that no attack is likely to. */
function misspeltDefences(stats: Stats, reading: Reading): Unread[] {
  const wordsIn = (defences: Defence[]): string[] => defences.flatMap(({ to, unless = [] }) => [to, ...unless]);
  const known = [...KNOWN_WORDS, ...wordsIn(reading.defences ?? [])].map((word) => word.toLowerCase());
  const strange = wordsIn(parseDefences(stats).defences).filter((word) => !known.includes(word));
  return [...new Set(strange)].map((found) => ({ about: "defences", found }));
}

/** V2. A Vines player who carries no gear is lent a full set. Contraband is a secret, and never on an actor. */
function kitOf(actor: ReadableActor): RawStats {
  const kinds = carried(actor, "vinesGear").map(({ kind }) => kind);
  if (kinds.every((kind) => kind === "contraband")) return {};
  return { oiled: kinds.includes("oil"), goggles: kinds.includes("goggles"), claw: kinds.includes("claw") };
}

/** Takes each stat from the first source that has it: the GM, the actor's sheet, its gear, a conversion, a default. */
export function readStatSources(actor: ReadableActor): StatSources {
  const host = hostOf(actor);
  const { overrides, tallies, granted, fault } = readProfile(actor);
  const reading = host.read(actor);
  const purse = purseOf(actor, host);

  const known: Partial<Stats> = {};
  const origins: Partial<StatSources["origins"]> = {};
  const unreadable: StatSources["unreadable"] = {};

  function take(source: RawStats, origin: Origin): void {
    for (const stat of Object.keys(source) as Stat[]) {
      const raw = source[stat];
      if (origins[stat] || !Object.hasOwn(STATS, stat) || isBlank(raw)) continue;
      if (origin === "converted" && Number.isNaN(raw)) continue;
      const value = tryRead<unknown>(STATS[stat] as Field, raw);
      if (value === undefined) unreadable[stat] ??= quote(raw);
      else {
        Reflect.set(known, stat, value);
        origins[stat] = origin;
      }
    }
  }

  take(overrides, "override");
  const onSheet = { ...formatDefences(reading.defences, reading.immunities), ...reading };
  take({ ...onSheet, ...(purse && { purse: worth(purse.held) }) }, host === otherSystem ? "guessed" : "sheet");
  if (origins.purse === "sheet" && purse?.unreadable.length) unreadable.purse = quote(purse.unreadable[0]);
  take(kitOf(actor), "gear");
  take(convert(known, reading.modifiers ?? {}, getPath(actor, "prototypeToken.width")), "converted");
  take({ bodyPlan: guessBodyPlan(actor, Boolean(known.flySpeed) && !granted?.speed) }, "guessed");

  const wounds = Math.max(0, (known.wounds ?? 0) + (tallies.wounds ?? 0));
  if (known.healthLevels && known.wounds !== undefined && known.maxHp === undefined) {
    const maxHp = levelsAsHp(known.healthLevels);
    take({ maxHp, hp: Math.max(0, maxHp - wounds) }, "converted");
  }
  take({ hp: known.maxHp, maxHp: known.hp === undefined ? undefined : Math.max(1, known.hp) }, "default");
  if (known.immuneTo && parseDefences({ ...DEFAULTS, ...known }).immunities.includes("poison")) {
    // Our own Vines players always have a value for this, which is false until it is ticked.
    if (origins.immune !== "override") [known.immune, origins.immune] = [true, "converted"];
  }
  take({ maxMotes: known.motes, maxWillpower: known.willpower }, "default");
  if (known.saveStyle === "needed") take(ORDINARY_SAVES, "default");

  const stats = { ...DEFAULTS, ...known, wounds };
  stats.hp += tallies.hp ?? 0;
  // A sheet with 0 HP and no maximum has not been filled in yet.
  const hasHp = origins.maxHp !== "default" || known.hp !== 0;
  if (!origins.wounds && hasHp) {
    const most = levelsAsHp(stats.healthLevels) - Number(stats.hp > 0);
    stats.wounds = Math.min(most, wounds + missingHpAsLevels(stats));
    origins.wounds = "converted";
  }
  if (stats.luck !== null) stats.luck = Math.max(0, stats.luck + (tallies.luck ?? 0));
  for (const stat of ["motes", "willpower"] as const) stats[stat] = Math.max(0, stats[stat] + (tallies[stat] ?? 0));
  if (tallies.purse) stats.purse = Math.max(0, (stats.purse ?? 0) + tallies.purse);

  return {
    stats,
    origins: { ...ALL_DEFAULT, ...origins },
    unreadable,
    tallies,
    granted,
    weapons: reading.weapons,
    routines: reading.routines,
    charms: reading.charms,
    abilitySaves: reading.abilitySaves,
    unread: [
      ...(reading.unread?.filter(({ about }) => !SETTLED_BY[about].some((stat) => origins[stat] === "override")) ?? []),
      ...misspeltDefences(stats, reading),
    ],
    fault: fault ?? dataFault(actor),
  };
}

const byStat = <T>(value: (stat: Stat) => unknown): T =>
  Object.fromEntries(STAT_NAMES.map((stat) => [stat, value(stat)])) as T;

const DEFAULTS = byStat<Stats>((stat) => STATS[stat].initial);
const ALL_DEFAULT = byStat<StatSources["origins"]>(() => "default");
