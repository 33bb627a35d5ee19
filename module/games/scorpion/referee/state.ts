import * as v from "valibot";
import { MapFrameSchema } from "../../../foundry/mapFrame";
import type { Match } from "../../../referee/match";
import type { Fallen } from "../../../rules/scorpion/blows";
import { CircleSchema, type Circle } from "../../../rules/scorpion/circle";
import type { CircleEvent } from "../../../rules/scorpion/events";
import type { News, PlaySpan } from "../../../rules/scorpion/play";
import type { Pair, Team } from "../../../rules/team";

export const PixelSchema = v.object({ x: v.number(), y: v.number() });

/** The circle, and where it sits on the scene. Players are known by their tokens' UUIDs. */
export const ScorpionStateSchema = v.object({
  circle: CircleSchema,
  friendly: v.boolean(),
  poisonDc: v.number(),
  /** The map on which `centre`, `radius` and `homes` were measured: read them through `onPresentMap`. */
  map: v.optional(MapFrameSchema),
  centre: PixelSchema,
  radius: v.number(),
  scorpionToken: v.string(),
  /** Tokens made for the match, which go when it ends. */
  nomads: v.array(v.string()),
  /** Where everyone else stood before, the bench included, and a linked token's actor. */
  homes: v.array(v.object({ who: v.string(), actor: v.optional(v.string()), ...PixelSchema.entries })),
});
export type ScorpionState = v.InferOutput<typeof ScorpionStateSchema>;

export interface ScorpionInput {
  /** "seat" forms the circle, and "news" plays nothing but takes in what has changed on the sheets. */
  move: PlaySpan | "seat" | "oneMore" | "draw" | "news" | "taunt";
  /** Who taunts. */
  who?: string;
  /** What differs from the circle: a sheet's present numbers, or null for a token that has been deleted. */
  news: [who: string, stats: News | null][];
  fallen?: Fallen;
  /** By id, the Luck of those whose score was raised on the sheet while they were being asked. */
  luck?: Record<string, number>;
}

export interface ScorpionReport {
  move: ScorpionInput["move"];
  events: CircleEvent[];
  /** On a summary, whose events leave the stings out: the HP that each player lost. */
  stings?: [who: string, hp: number][];
  /** On the summary of a match: the points that stings and escapes cost each team. */
  lost?: { stings: number; escapes: number }[];
  players: Record<string, { name: string; team: Team }>;
  teams: Pair<string>;
  score: Pair<number>;
  stage: Pick<Circle, "phase" | "round" | "agreedInnings" | "winner"> & { inning: number };
  friendly: boolean;
  taunts?: boolean;
}

export type ScorpionMatch = Match<ScorpionState, ScorpionReport>;
