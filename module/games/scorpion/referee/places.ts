// Where a circle and its tokens are on the map.
import { cornerFor, sizeOf, type Point } from "../../../foundry/geometry";
import { followMap, frameOf, isOutdated } from "../../../foundry/mapFrame";
import { findToken, sceneOf } from "../../../foundry/tokens";
import type { Effect } from "../../../referee/effects";
import { clamp } from "../../../rules/numbers";
import type { ScorpionState } from "./state";

/** In token widths. */
const SEAT_SPACING = 1.55;
const LEAST_RADIUS = 2;
const BENCH_DISTANCE = 2;
const BENCH_SPACING = 1.15;

type Seating = Pick<ScorpionState, "circle" | "homes">;

const benchOf = ({ circle, homes }: Seating): string[] =>
  homes.map(({ who }) => who).filter((who) => !circle.seats.some(({ id }) => id === who));

const tokenWidth = ({ homes }: Seating, scene: Scene): number =>
  Math.max(scene.grid.size, ...homes.flatMap(({ who }) => findToken(who) ?? []).map((token) => sizeOf(token).width));

/** Sizes a circle for its tokens, and puts it as near to a point as it can be with all of it on the map. */
export function layOut(seating: Seating, scene: Scene, near: Point): Pick<ScorpionState, "map" | "centre" | "radius"> {
  const width = tokenWidth(seating, scene);
  const radius = width * Math.max(LEAST_RADIUS, (seating.circle.seats.length * SEAT_SPACING) / (2 * Math.PI));
  const margin = radius + width * (benchOf(seating).length > 0 ? BENCH_DISTANCE + 1 : 1);
  const fit = (wanted: number, start: number, length: number): number => {
    const [middle, slack] = [start + length / 2, Math.max(0, length / 2 - margin)];
    return Math.round(clamp(wanted, middle - slack, middle + slack));
  };
  const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  const centre = { x: fit(near.x, sceneX, sceneWidth), y: fit(near.y, sceneY, sceneHeight) };
  return { map: frameOf(scene), centre, radius };
}

/** The state with its pixels moved to where those places are now, if the scene has been resized. */
export function onPresentMap(state: ScorpionState): ScorpionState {
  const { map, centre, homes, scorpionToken } = state;
  const scene = sceneOf(scorpionToken);
  if (!map || !scene || !isOutdated(map, scene)) return state;
  return {
    ...state,
    ...layOut(state, scene, followMap(centre, map, scene)),
    homes: homes.map((home) => ({ ...home, ...followMap(home, map, scene) })),
  };
}

/** Angles run clockwise from the top. */
const around = (centre: Point, radius: number, angle: number): Point => ({
  x: centre.x + Math.sin(angle) * radius,
  y: centre.y - Math.cos(angle) * radius,
});

/** A fractional index is a place between two seats, and `reach` a share of the radius. */
export const seatAt = ({ centre, radius, circle }: ScorpionState, index: number, reach = 1): Point =>
  around(centre, radius * reach, (2 * Math.PI * index) / circle.seats.length);

/** Moves the players to their seats, the rest to the bench, and the scorpion to the middle. */
export function takeSeats(stored: ScorpionState): Effect[] {
  const state = onPresentMap(stored);
  const scene = sceneOf(state.scorpionToken);
  if (!scene) return [];
  const move = (who: string, at: Point): Effect[] => {
    const token = findToken(who);
    return token ? [{ type: "move", who, to: cornerFor(at, sizeOf(token)) }] : [];
  };
  const [bench, width] = [benchOf(state), tokenWidth(state, scene)];
  const benchRadius = state.radius + width * BENCH_DISTANCE;
  const benchStep = Math.min((width * BENCH_SPACING) / benchRadius, (2 * Math.PI) / bench.length);
  return [
    ...state.circle.seats.flatMap(({ id }, index) => move(id, seatAt(state, index))),
    ...bench.flatMap((who, index) =>
      move(who, around(state.centre, benchRadius, Math.PI + (index - (bench.length - 1) / 2) * benchStep)),
    ),
    ...move(state.scorpionToken, state.centre),
  ];
}
