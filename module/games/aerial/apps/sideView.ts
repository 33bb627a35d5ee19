import { t } from "../../../foundry/i18n";
import { findToken } from "../../../foundry/tokens";
import { dispositionOf } from "../../../rules/aerial/combat/dogfight";
import type { Airspace } from "../../../rules/aerial/flight/envelope";
import { altitudeOf, type Flier } from "../../../rules/aerial/sky/flier";
import { isOnFootprint } from "../../../rules/aerial/sky/obstacles";
import { ahead, flatDistance } from "../../../rules/aerial/sky/space";
import { clamp } from "../../../rules/numbers";
import { headingName, teamOf } from "../chat/flightText";
import { altitudeStep, lengthIn } from "../world/coordinates";

/** In the SVG's own units. The margins hold the scale, and keep tokens whole at the edges. */
const VIEW = { left: 66, right: 316, top: 18, ground: 128 };
/** An obstacle runs on to the edges of the picture, but not under the scale. */
const FRAME = { left: 44, right: 340 };
const GRID_LINES = 4;
/** Fliers nearer than this many feet are not stretched across the whole picture. */
const NARROWEST = 60;
const CROWD = 24;

/** The sky from the south, or from the east if the fliers are more spread out that way. */
export function sideView(scene: Scene, air: Airspace, fliers: Flier[]): object {
  const { sky } = air;
  const obstacles = sky.obstacles ?? [];
  // An obstacle that someone is on or over is shown whole, unless it is as large as a cliff.
  const corners = obstacles
    .filter((obstacle) => fliers.some(({ position }) => isOnFootprint(obstacle, position)))
    .flatMap(({ outlines }) => outlines.flat())
    .filter((corner) => fliers.some(({ position }) => flatDistance(position, corner) < NARROWEST));
  const extent = (axis: "x" | "y"): { axis: "x" | "y"; middle: number; span: number } => {
    const places = [...fliers.map(({ position }) => position), ...corners].map((point) => point[axis]);
    const [least, most] = [Math.min(...places), Math.max(...places)];
    return { axis, middle: (least + most) / 2, span: Math.max(NARROWEST, most - least) };
  };
  const [across, down] = [extent("x"), extent("y")];
  const { axis, middle, span } = down.span > across.span * 1.5 ? down : across;

  const coin = altitudeStep(scene, 10);
  const gap = Math.ceil(Math.max(1, ...fliers.map((flier) => altitudeOf(sky, flier))) / GRID_LINES / coin) * coin;
  const yOf = (height: number): number => VIEW.ground - (height / (gap * GRID_LINES)) * (VIEW.ground - VIEW.top);
  const xOf = (place: number): number => VIEW.left + ((place - middle) / span + 0.5) * (VIEW.right - VIEW.left);
  const radius = fliers.length > CROWD ? 5 : 11;

  return {
    label: t("SWV.aerial.side.label"),
    ends: (axis === "x" ? [270, 90] : [0, 180]).map(headingName),
    lines: Array.from({ length: GRID_LINES }, (_, line) => ({
      y: yOf(gap * (line + 1)),
      label: lengthIn(scene, gap * (line + 1)),
    })),
    // Each band lies over those below it, so the sky darkens as the wind rises.
    bands: sky.weather
      .filter(({ speed, floor }) => speed > 0 && yOf(floor) > 0)
      .map(({ floor }) => ({ height: yOf(floor) })),
    conditions: sky.weather.flatMap(({ condition, floor }, index) => {
      const y = Math.max(0, yOf(sky.weather[index + 1]?.floor ?? Infinity));
      return condition && yOf(floor) > y ? { condition, y, height: yOf(floor) - y } : [];
    }),
    obstacles: obstacles.flatMap(({ name, outlines, bottom, top }) => {
      const across = outlines.flat().map((corner) => clamp(xOf(corner[axis]), FRAME.left, FRAME.right));
      const [x, y] = [Math.min(...across), Math.max(0, yOf(top - sky.ground))];
      const [width, height] = [Math.max(...across) - x, yOf(Math.max(0, (bottom ?? -Infinity) - sky.ground)) - y];
      const title = `${name}, ${lengthIn(scene, top - sky.ground)}`;
      return width > 0 && height > 0 ? { x, y, width, height, title } : [];
    }),
    radius,
    fliers: fliers.toReversed().map((flier) => {
      const facing = ahead({ x: 0, y: 0, z: 0 }, flier.heading, 1)[axis];
      const y = yOf(altitudeOf(sky, flier));
      return {
        x: xOf(flier.position[axis]),
        y,
        drop: VIEW.ground - y,
        nose: Math.abs(facing) > 0.25 && Math.sign(facing) * radius,
        team: teamOf(dispositionOf(air, flier)),
        image: fliers.length <= CROWD && findToken(flier.id)?.texture.src,
        title: `${flier.name}, ${lengthIn(scene, altitudeOf(sky, flier))}`,
      };
    }),
  };
}
