import * as v from "valibot";
import { EffectSchema, LOCATIONS, type TableEffect } from "../tables/schema";

export const InjurySchema = v.object({
  location: v.picklist(LOCATIONS),
  /** The percentage of full HP that the hit went below (table 2-3), or null for a crit (table 2-4). */
  below: v.nullable(v.number()),
  /** Copied from the table, so that editing the table leaves old wounds as they were. */
  effects: v.array(EffectSchema),
  /** A crit that left the creature at full HP, as temporary HP can. Being at full HP is then no sign that it has healed. */
  atFullHp: v.optional(v.boolean()),
});
export type Injury = v.InferOutput<typeof InjurySchema>;

export const InjuriesSchema = v.array(InjurySchema);
export type Injuries = Injury[];

export interface Health {
  hp: number;
  maxHp: number;
}

export const isBelow = ({ hp, maxHp }: Health, percent: number): boolean => hp * 100 < maxHp * percent;

/** An injury holds only while HP are under its threshold, which for a crit is the maximum. */
export const unhealed = (injuries: Injuries, health: Health): Injuries =>
  injuries.filter(({ below, atFullHp }) => atFullHp || isBelow(health, below ?? 100));

/** Once HP have been lost, a crit that was taken at full HP heals as any other does. */
export const afterLoss = (injuries: Injuries, health: Health): Injuries =>
  isBelow(health, 100) ? injuries.map(({ location, below, effects }) => ({ location, below, effects })) : injuries;

export interface Limit<T> {
  value: T;
  /** Null where nothing limits it. */
  cause: Injury | null;
}

export interface Limits {
  /** Multiplies the loaded speed. */
  speed: Limit<number>;
  /** The turns a round that are left. */
  turns: Limit<number>;
  /** Taken off the creature's own attacks; never negative. */
  attackPenalty: Limit<number>;
  noClimbing: Injury | null;
  mustLand: Injury | null;
  withdraws: Injury | null;
  /** It has crashed, and cannot fly until this heals. */
  crashes: Injury | null;
}

/** What a creature's injuries do to it now. Of several limits on one thing, the worst holds. `turns` is its usual number. */
export function limitsOf(injuries: Injuries, health: Health, turns = 0): Limits {
  const limits: Limits = {
    speed: { value: 1, cause: null },
    turns: { value: turns, cause: null },
    attackPenalty: { value: 0, cause: null },
    noClimbing: null,
    mustLand: null,
    withdraws: null,
    crashes: null,
  };
  const lower = (name: "speed" | "turns", value: number, cause: Injury): void => {
    if (value < limits[name].value) limits[name] = { value, cause };
  };
  for (const cause of unhealed(injuries, health)) {
    for (const effect of cause.effects) {
      switch (effect.kind) {
        case "speed":
          lower("speed", effect.value, cause);
          break;
        case "turnsLost":
          lower("turns", Math.max(0, turns - effect.value), cause);
          break;
        case "turnsKept":
          lower("turns", Math.floor(turns * effect.value), cause);
          break;
        case "attackPenalty":
          if (effect.value > limits.attackPenalty.value) limits.attackPenalty = { value: effect.value, cause };
          break;
        case "noClimbing":
        case "mustLand":
        case "withdraws":
        case "crashes":
          limits[effect.kind] ??= cause;
      }
    }
  }
  return limits;
}

const MOMENTARY: readonly TableEffect["kind"][] = ["damage", "stayMounted", "drops", "thrown"];

export const lasts = (effect: TableEffect): boolean => !MOMENTARY.includes(effect.kind);
