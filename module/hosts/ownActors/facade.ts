import type { Stats } from "../../data/stats";
import { ORDINARY_SAVES } from "../conversions";
import type { StatSources } from "../statSources";

/** For a system that takes our types. Our data model also offers what that system's own code reaches for. */
export interface Facade {
  /** Where in `system` the host keeps the `value` and `max` of hit points. */
  hpPath: string;
  /** The host keeps temporary hit points there too, as `temp`. */
  hasTempHp?: boolean;
  /** Where in `system` it keeps the `value` of the ascending AC. */
  acPath: string;
  /** That value with what effects have put beside it, which the host adds up only for its own types. */
  totalAc?(ac: (key: string) => number, actor: Actor): number;
  /** Laid over an actor's `system`, unsaved. The objects must be fresh, since hosts write into them. */
  actor(stats: Stats, actor: Actor): object;
  item?(item: Item): object;
}

/** For a system that refuses our types. One of its own NPCs stands in, and its sheet is kept equal to our numbers. */
export interface Mirror {
  /** The attribute for a token's bar. */
  bar: string;
  /** What to store, by dotted path within `system`. */
  values(sources: StatSources, system: unknown): Record<string, unknown>;
  /** The hit points that the host's stored data stand for. */
  hpIn(system: unknown): number;
}

type SaveStat = keyof typeof ORDINARY_SAVES;

/** A save as a bonus to a d20, whichever way the profile keeps it. */
export const saveBonus = (stats: Stats, save: SaveStat): number =>
  stats.saveStyle === "needed" ? ORDINARY_SAVES[save] - stats[save] : stats[save];

/** Our three saves spread over the six abilities, for systems that save by ability. */
export function savesByAbility<T>(stats: Stats, shape: (bonus: number) => T): Record<string, T> {
  const saves: Record<string, SaveStat> = {
    ...{ str: "poisonSave", dex: "reflexSave", con: "poisonSave" },
    ...{ int: "willSave", wis: "willSave", cha: "willSave" },
  };
  return Object.fromEntries(Object.entries(saves).map(([id, save]) => [id, shape(saveBonus(stats, save))]));
}

export const hitPoints = ({ hp, maxHp }: Stats): { value: number; max: number } => ({
  value: Math.max(0, hp),
  max: maxHp,
});

/** A bonus as the tail of a formula. */
export const withSign = (bonus: number): string => (bonus < 0 ? `${bonus}` : `+${bonus}`);
