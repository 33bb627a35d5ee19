import * as v from "valibot";
import { TURN_CLASSES } from "../../creature";
import { LIMITS } from "../../limits";

/** Where an attack comes from, as its target sees it. */
export const DIRECTIONS = ["front", "side", "above", "below", "rear"] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const LOCATIONS = ["rider", "head", "wing", "body", "tail"] as const;
export type Location = (typeof LOCATIONS)[number];

/** The locations of the flier itself. */
export const PARTS = ["head", "wing", "body", "tail"] as const;

/** Clockwise from the target's heading, 45° apart. */
export const BEARINGS = [
  "ahead",
  "aheadRight",
  "right",
  "behindRight",
  "behind",
  "behindLeft",
  "left",
  "aheadLeft",
] as const;
export type Bearing = (typeof BEARINGS)[number];

export const LOCATION_DIE = 10;
export const CRIT_DIE = 10;
export const BOMBING_DIE = 30;
export const SCATTER_DIE = 8;

/** The most columns or rows of a table, and the most effects in a cell. */
export const MOST_ENTRIES = 12;

const whole = (least: number, most: number = LIMITS.modifier): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const share = v.pipe(v.number(), v.minValue(0), v.maxValue(1));

const list = <T>(item: v.GenericSchema<T>, least = 1): v.GenericSchema<T[]> =>
  v.pipe(v.array(item), v.minLength(least), v.maxLength(MOST_ENTRIES));

export const PLAIN_EFFECTS = ["noClimbing", "withdraws", "mustLand", "crashes", "drops", "thrown"] as const;

/** One thing that a cell of table 2-3 or 2-4 does. */
export const EffectSchema = v.variant("kind", [
  /** So many d6. */
  v.object({ kind: v.literal("damage"), value: whole(1, MOST_ENTRIES) }),
  v.object({ kind: v.literal("stayMounted"), value: whole(1) }),
  v.object({ kind: v.literal("attackPenalty"), value: whole(1) }),
  v.object({ kind: v.literal("speed"), value: share }),
  v.object({ kind: v.literal("turnsLost"), value: whole(1) }),
  v.object({ kind: v.literal("turnsKept"), value: share }),
  v.object({ kind: v.picklist(PLAIN_EFFECTS) }),
]);
export type TableEffect = v.InferOutput<typeof EffectSchema>;

/** Both ends count. A null end is open: "3 or less". */
const span = { from: v.nullable(whole(-LIMITS.modifier)), to: v.nullable(whole(-LIMITS.modifier)) };
export interface RollSpan {
  from: number | null;
  to: number | null;
}

const cells = v.entriesFromList(LOCATIONS, list(EffectSchema, 0));

export const BOMB_RESULTS = ["wildMiss", "offCentre", "directHit"] as const;
export type BombResult = (typeof BOMB_RESULTS)[number];

export const TABLES_VERSION = 1;

export const TablesSchema = v.object({
  version: v.literal(TABLES_VERSION),
  /** Table 2-1; `spacing` is the feet between turns. */
  turning: v.object(v.entriesFromList(TURN_CLASSES, v.object({ turns: whole(0), spacing: whole(0) }))),
  /** Table 2-2; null is a location that cannot be reached from there. */
  hitLocation: v.object(
    v.entriesFromList(DIRECTIONS, v.object(v.entriesFromList(LOCATIONS, v.nullable(v.object(span))))),
  ),
  /** Table 2-3, a column at a time; `below` is a percentage of full HP. */
  consequences: list(v.object({ below: whole(1, 100), ...cells })),
  /** Table 2-4, a column at a time. */
  crits: list(v.object({ ...span, ...cells })),
  /** Table 2-5, by margin; `die` is rolled for the feet off centre. */
  bombing: list(v.object({ ...span, result: v.picklist(BOMB_RESULTS), die: v.nullable(whole(1, LIMITS.dieSides)) })),
  /** Table 2-6. */
  scatter: v.object(v.entriesFromList(BEARINGS, v.object({ ...span, part: v.picklist(PARTS) }))),
});
export type Tables = v.InferOutput<typeof TablesSchema>;

export const TABLE_NAMES = ["turning", "hitLocation", "consequences", "crits", "bombing", "scatter"] as const;
export type TableName = (typeof TABLE_NAMES)[number];

export const TABLE_NUMBERS = {
  turning: "2-1",
  hitLocation: "2-2",
  consequences: "2-3",
  crits: "2-4",
  bombing: "2-5",
  scatter: "2-6",
} as const satisfies Record<TableName, string>;

export const covers = ({ from, to }: RollSpan, total: number): boolean =>
  total >= (from ?? -Infinity) && total <= (to ?? Infinity);
