import * as v from "valibot";
import { FightSchema, newFight } from "../combat/fray";
import { WaypointSchema } from "./space";
import { BandSchema } from "./weather";

/** A leg turns first, clockwise being positive, then flies. A negative climb is a descent. */
export const LegSchema = v.object({ turn: v.number(), forward: v.number(), climb: v.number() });
export type Leg = v.InferOutput<typeof LegSchema>;

/** What the sky remembers of a token. Its place is the token's own. */
export const TrackSchema = v.object({
  heading: v.number(),
  /** Feet flown before this round since the last turn; null for a new flier, who may turn at once (A8). */
  sinceLastTurn: v.nullable(v.number()),
  /** Flown this round. */
  legs: v.array(LegSchema),
  /** The same flight as corners, from where it began, with the wind's drift at its end. */
  path: v.array(WaypointSchema),
  /** Declared with this round's flight (A9). */
  bombingRun: v.boolean(),
  /** The token that this one rides. */
  mount: v.nullable(v.string()),
});
export type Track = v.InferOutput<typeof TrackSchema>;

/** The standing state of one scene's air. */
export const SkySchema = v.object({
  round: v.number(),
  /** The elevation of the ground, in feet (A7). */
  ground: v.number(),
  /** From the ground up. */
  weather: v.array(BandSchema),
  /** By token UUID. */
  tracks: v.record(v.string(), TrackSchema),
  fight: FightSchema,
});
export type Sky = v.InferOutput<typeof SkySchema>;

export const newSky = (): Sky => ({ round: 1, ground: 0, weather: [], tracks: {}, fight: newFight() });

export const newTrack = (heading: number): Track => ({
  heading,
  sinceLastTurn: null,
  legs: [],
  path: [],
  bombingRun: false,
  mount: null,
});
