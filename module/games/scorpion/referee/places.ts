// Where a circle and its tokens are on the map.
import { centreOf, cornerFor, sizeOf, type Point } from "../../../foundry/geometry";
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
const LONGEST_SHIFT = 4;

/** How many ways a circle is tried at each distance, to get it clear of bystanders. */
const DIRECTIONS = 16;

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

/** Where each player, each one on the bench and the scorpion belongs. */
function placesOf(state: ScorpionState, scene: Scene): { who: string; at: Point }[] {
  const [bench, width] = [benchOf(state), tokenWidth(state, scene)];
  const benchRadius = state.radius + width * BENCH_DISTANCE;
  const benchStep = Math.min((width * BENCH_SPACING) / benchRadius, (2 * Math.PI) / bench.length);
  return [
    ...state.circle.seats.map(({ id }, index) => ({ who: id, at: seatAt(state, index) })),
    ...bench.map((who, index) => ({
      who,
      at: around(state.centre, benchRadius, Math.PI + (index - (bench.length - 1) / 2) * benchStep),
    })),
    { who: state.scorpionToken, at: state.centre },
  ];
}

/** Shifts a new circle by as little as will put nobody on top of a bystander, or else as few as can be. */
export function clearOfBystanders(state: ScorpionState, scene: Scene): ScorpionState {
  const width = tokenWidth(state, scene);
  const bystanders = scene.tokens
    .filter(({ uuid }) => !state.homes.some(({ who }) => who === uuid))
    .map((token) => ({ ...centreOf(token), ...sizeOf(token) }));
  const overlaps = (shifted: ScorpionState): number =>
    placesOf(shifted, scene).filter(({ at }) =>
      bystanders.some(
        (other) =>
          Math.abs(at.x - other.x) < (width + other.width) / 2 && Math.abs(at.y - other.y) < (width + other.height) / 2,
      ),
    ).length;
  let [best, fewest] = [state, overlaps(state)];
  for (let shift = 0.5; shift <= LONGEST_SHIFT && fewest > 0; shift += 0.5) {
    for (let turn = 0; turn < DIRECTIONS; turn++) {
      const near = around(state.centre, shift * width, (2 * Math.PI * turn) / DIRECTIONS);
      const shifted = { ...state, ...layOut(state, scene, near) };
      const count = overlaps(shifted);
      if (count < fewest) [best, fewest] = [shifted, count];
    }
  }
  return best;
}

/** Moves the players to their seats, the rest to the bench, and the scorpion to the middle. */
export function takeSeats(stored: ScorpionState): Effect[] {
  const state = onPresentMap(stored);
  const scene = sceneOf(state.scorpionToken);
  return (scene ? placesOf(state, scene) : []).flatMap(({ who, at }): Effect[] => {
    const token = findToken(who);
    return token ? [{ type: "move", who, to: cornerFor(at, sizeOf(token)) }] : [];
  });
}
