import * as v from "valibot";
import { FightSchema, newFight } from "../combat/fighterState";
import { ObstacleSchema, obstacleUnder } from "./obstacles";
import { CornerSchema, FlatSchema, type Mover } from "./space";
import { BandSchema } from "./weather";

/** A leg turns first, clockwise being positive, then flies. A negative climb is a descent. */
export const LegSchema = v.object({ turn: v.number(), forward: v.number(), climb: v.number() });
export type Leg = v.InferOutput<typeof LegSchema>;

export const PlanSchema = v.object({ legs: v.array(LegSchema), bombingRun: v.boolean() });
export type Plan = v.InferOutput<typeof PlanSchema>;

/** A flier's plan for this round. */
const DeclarationSchema = v.object({
  /** The user who made it. */
  by: v.string(),
  /** Null in the copy of a user who may not know it. In storage, null if 0.1.0 left it in its maker's browser. */
  plan: v.nullable(PlanSchema),
  /** The name under which 0.1.0 kept the plan in that browser. */
  seal: v.optional(v.string()),
  /** The rules that the plan broke when it was handed in. `allowed` is whether the GM accepts that. */
  faults: v.array(v.string()),
  allowed: v.boolean(),
});
export type Declaration = v.InferOutput<typeof DeclarationSchema>;

/** What the sky remembers of a token. Its place and heading are the token's own. */
export const TrackSchema = v.object({
  /** Feet flown before this round since the last turn; null for a new flier, who may turn at once (A8). */
  sinceLastTurn: v.nullable(v.number()),
  /** Feet flown last round; null for a new flier. */
  pace: v.nullable(v.number()),
  /** Flown this round. */
  legs: v.array(LegSchema),
  /** The same flight as corners, from where it began, with the wind's drift at its end. */
  path: v.array(CornerSchema),
  /** Declared with this round's flight (A9). */
  bombingRun: v.boolean(),
  /** The token that this one rides. */
  mount: v.nullable(v.string()),
});
export type Track = v.InferOutput<typeof TrackSchema>;

/** In "free" no rounds are being flown, and tokens move as they please. */
const PhaseSchema = v.pipe(
  v.picklist(["free", "declare", "act", "reveal"]),
  // 0.1.0 waited in "reveal" for each browser to send its plans. Nobody had moved yet.
  v.transform((phase) => (phase === "reveal" ? "declare" : phase)),
);

/** A2: plans hidden until all fly, plans that all can see, or movement in turn order. */
export const MovementSchema = v.picklist(["hidden", "open", "inTurn"]);

/** What the GM sets, and undo leaves alone. */
export const SkySettingsSchema = v.object({
  /** The elevation of the ground, in feet (A7). */
  ground: v.number(),
  /** From the ground up. */
  weather: v.array(BandSchema),
  movement: MovementSchema,
  /** A rider checks for a slip after a steep dive (A34). */
  slipAfterDive: v.optional(v.boolean()),
});
export type SkySettings = v.InferOutput<typeof SkySettingsSchema>;

/** A map's corners, in feet, and its scale. */
const MapMeasureSchema = v.object({ bounds: v.tuple([FlatSchema, FlatSchema]), pixelsPerFoot: v.number() });
export type MapMeasure = v.InferOutput<typeof MapMeasureSchema>;

/** Where an encounter stands in the combat tracker. */
export const TrackerPlaceSchema = v.object({ id: v.string(), round: v.number(), turn: v.nullable(v.number()) });
export type TrackerPlace = v.InferOutput<typeof TrackerPlaceSchema>;

/** The state of aerial combat in one scene. */
export const SkySchema = v.object({
  ...SkySettingsSchema.entries,
  /** The movement that the GM has chosen since this round's flights began. It holds from the next round. */
  nextMovement: v.optional(MovementSchema),
  round: v.number(),
  phase: PhaseSchema,
  /** The combat whose tracker counts the rounds. */
  combat: v.nullable(v.string()),
  /** If the tracker began the latest step, where it stood until then. Undo puts it back there. */
  trackerBefore: v.optional(TrackerPlaceSchema),
  /** By token UUID. */
  tracks: v.record(v.string(), TrackSchema),
  plans: v.record(v.string(), DeclarationSchema),
  fight: FightSchema,
  /** Set for the rest of a round once the GM has had the NPCs act. They then go on after each person's turn. */
  npcsResume: v.optional(v.boolean()),
  /** By token UUID, those whom the GM has brought into the fight or left out of it. */
  joined: v.optional(v.record(v.string(), v.boolean())),
  /** The map on which the tracks' paths were measured. */
  map: v.optional(MapMeasureSchema),
  /** The scene's obstacles as the latest step found them, so that it replays alike if they are changed (A32). */
  obstacles: v.optional(v.array(ObstacleSchema)),
});
export type Sky = v.InferOutput<typeof SkySchema>;

export type Terrain = Pick<Sky, "ground" | "obstacles">;

/** The elevation of the ground under a flier, whatever stands on it. */
export const groundOf = (sky: Terrain, { floor }: Pick<Mover, "floor">): number => floor ?? sky.ground;

/** The elevation at which a flier stands, lands or crashes: the top of an obstacle under it, or else the ground. */
export const surfaceOf = (sky: Terrain, flier: Pick<Mover, "floor" | "position">): number =>
  Math.max(groundOf(sky, flier), obstacleUnder(sky.obstacles, flier.position)?.top ?? -Infinity);

export const newSky = (ground = 0): Sky => ({
  ground,
  weather: [],
  movement: "hidden",
  round: 1,
  phase: "free",
  combat: null,
  tracks: {},
  plans: {},
  fight: newFight(),
});

export const newTrack = (): Track => ({
  sinceLastTurn: null,
  pace: null,
  legs: [],
  path: [],
  bombingRun: false,
  mount: null,
});
