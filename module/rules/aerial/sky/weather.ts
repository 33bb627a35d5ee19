import * as v from "valibot";
import { Refusal } from "../../refusal";
import { EPSILON } from "./space";

export const WEATHER_LIMITS = { bands: 20, speed: 1000, floor: 100_000 } as const;

const upTo = (most: number): v.GenericSchema<number> => v.pipe(v.number(), v.minValue(0), v.maxValue(most));

export const BAND_CONDITIONS = ["rain", "cloud"] as const;
export type BandCondition = (typeof BAND_CONDITIONS)[number];

/** A34. What rain adds to a missile, and the furthest that anyone can attack through cloud. */
export const RAIN_PENALTY = -2;
export const CLOUD_SIGHT = 30;

/** A layer of wind, from its floor up to the next band's (A27). */
export const BandSchema = v.object({
  /** Feet above the ground. */
  floor: upTo(WEATHER_LIMITS.floor),
  /** The heading that the wind blows towards. */
  direction: upTo(360),
  /** Feet a round. */
  speed: upTo(WEATHER_LIMITS.speed),
  /** The chance in 100 of a gust each round. */
  gust: upTo(100),
  /** Left out for clear air. */
  condition: v.optional(v.picklist(BAND_CONDITIONS)),
});
export type Band = v.InferOutput<typeof BandSchema>;

const CALM: Band = { floor: 0, direction: 0, speed: 0, gust: 0 };

const westerly = (...bands: [floor: number, speed: number, gust: number][]): Band[] =>
  bands.map(([floor, speed, gust]) => ({ floor, direction: 90, speed, gust }));

export const WEATHER_PRESETS = {
  calm: [],
  breeze: westerly([0, 5, 0], [100, 10, 5]),
  gale: westerly([0, 10, 5], [50, 20, 15], [150, 30, 25]),
  storm: westerly([0, 20, 20], [50, 30, 35], [150, 50, 50]),
} satisfies Record<string, Band[]>;
export type WeatherPreset = keyof typeof WEATHER_PRESETS;

/** The bands from the ground up. */
export function orderBands(bands: readonly Band[]): Band[] {
  const ordered = bands.toSorted((lower, upper) => lower.floor - upper.floor);
  const twin = ordered.find((band, index) => band.floor === ordered[index + 1]?.floor);
  if (twin) throw new Refusal("bandsShareFloor", { floor: twin.floor });
  return ordered;
}

interface Air {
  weather: readonly Band[];
  ground: number;
}

/** The band at an elevation. Below the lowest band the air is calm. */
export const windAt = ({ weather, ground }: Air, elevation: number): Band =>
  weather.findLast((band) => band.floor <= elevation - ground + EPSILON) ?? CALM;

/** Whether there is rain, or cloud, anywhere between two elevations. */
export function passesThrough(air: Air, condition: BandCondition, first: number, second: number): boolean {
  const indexAt = (elevation: number): number => air.weather.indexOf(windAt(air, elevation));
  const [lowest, highest] = [indexAt(Math.min(first, second)), indexAt(Math.max(first, second))];
  return air.weather.some((band, index) => index >= lowest && index <= highest && band.condition === condition);
}

/** What the wind adds to a missile or a bomb, which is never more than 0. */
export const windPenalty = (wind: Band): number => 0 - Math.floor((wind.speed + EPSILON) / 10);
