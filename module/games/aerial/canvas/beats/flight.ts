import { between, type Point } from "../../../../foundry/geometry";
import type { FlightEvent } from "../../../../rules/aerial/flight/events";
import { turnBetween, type Corner } from "../../../../rules/aerial/sky/space";
import { windAt } from "../../../../rules/aerial/sky/weather";
import { at, sum } from "../../../../rules/lists";
import { clamp } from "../../../../rules/numbers";
import type { Beat, Cue } from "../../../../show/beats";
import { distance } from "../../../../show/poses";
import { radians, sound, type Cast, type Crew } from "./cast";

const MS_PER_CELL = 170;
/** The tokens themselves take the least of these times, so that they have arrived when the show ends. */
export const FLIGHT_MS = { least: 900, most: 2000 };
const WIND_MS = 1100;
/** A turn of this many degrees is flown at full bank. */
const HARD_TURN = 70;
/** In a bigger flock, wakes would only be clutter. */
const MOST_WAKES = 24;

/** Cuts the corners of a path twice, by Chaikin's method. Its ends stay where they are. */
export function rounded(path: Point[], passes = 2): Point[] {
  if (passes === 0 || path.length < 3) return path;
  const cut = path.slice(1).flatMap((to, leg) => [0.2, 0.8].map((share) => between(at(path, leg), to, share)));
  return rounded([at(path, 0), ...cut.slice(1, -1), at(path, path.length - 1)], passes - 1);
}

const lengthOf = (path: Point[]): number => sum(path.slice(1).map((to, leg) => distance(at(path, leg), to)));

function middleOf(crews: Crew[]): Point {
  const mean = (axis: keyof Point): number => sum(crews.map(({ spot }) => spot[axis])) / crews.length;
  return { x: mean("x"), y: mean("y") };
}

/** The corners that someone flew. The wind's drift is the last of a step's, and is left for its own beat. */
function cornersOf({ step: { report } }: Cast, who: string): Corner[] {
  const path = report.staging?.[who]?.path ?? [];
  return report.events.some((event) => event.type === "drifted" && event.who === who) ? path.slice(0, -1) : path;
}

/** One beat for all who fly at once. */
export function flightBeats(cast: Cast, fliers: string[]): Beat[] {
  const flights = fliers.flatMap((who) => {
    const [crew, corners] = [cast.crewOf(who), cornersOf(cast, who)];
    return crew && corners.length > 1 ? { crew, corners, path: rounded(corners.map((one) => cast.point(one))) } : [];
  });
  if (flights.length === 0) return [];
  const cells = Math.max(...flights.map(({ path }) => lengthOf(path))) / cast.viewer.cell;
  const cues = flights.flatMap(({ crew, corners, path }): Cue[] => {
    const turned = sum(
      corners.slice(1).map(({ heading }, leg) => Math.abs(turnBetween(at(corners, leg).heading, heading))),
    );
    const { z: height, heading } = at(corners, corners.length - 1);
    crew.heading = heading;
    const moves = cast.move(crew, { path: path.slice(1), height, face: true, bank: Math.min(1, turned / HARD_TURN) });
    return flights.length > MOST_WAKES ? moves : [...moves, { cue: "wake", who: crew.id, width: crew.size }];
  });
  const crews = flights.map(({ crew }) => crew);
  const ms = clamp(cells * MS_PER_CELL, FLIGHT_MS.least, FLIGHT_MS.most);
  const who = crews.length === 1 ? at(crews, 0).id : undefined;
  return [{ type: "flight", who, at: middleOf(crews), ms, major: true, cues: [sound("wings"), ...cues] }];
}

/** One beat for all whom the wind carries. */
export function windBeats(cast: Cast, events: FlightEvent[]): Beat[] {
  const { weather } = cast.step.after;
  const gustsAt = (height: number): boolean =>
    events.some(
      (event) => event.type === "gust" && event.gusts && event.floor === windAt({ weather, ground: 0 }, height).floor,
    );
  const drifts = events.flatMap((event) => {
    const [crew, end] = [cast.crewOf(event.who), cast.step.report.staging?.[event.who]?.path.at(-1)];
    if (event.type !== "drifted" || !crew || !end) return [];
    return { crew, to: cast.point(end), direction: event.direction, isGust: gustsAt(crew.height) };
  });
  if (drifts.length === 0) return [];
  const { cell } = cast.viewer;
  const cues = drifts.flatMap(({ crew, to, direction, isGust }): Cue[] => {
    const [from, size] = [crew.spot, distance(crew.spot, to) + crew.size + cell * 4];
    const moves = cast.move(crew, { path: [to], bank: isGust ? 0.9 : 0.3, shake: isGust ? cell * 0.2 : 0 });
    if (drifts.length > MOST_WAKES) return moves;
    const streaks: Cue = {
      cue: "wind",
      at: between(from, to, 0.5),
      angle: radians(direction),
      size,
      width: cell * 0.12,
    };
    return [...moves, streaks];
  });
  const buffeted = drifts.find(({ isGust }) => isGust);
  if (buffeted) cues.push(cast.say(buffeted.crew, "gust", { delay: 300 }));
  return [{ type: "wind", at: middleOf(drifts.map(({ crew }) => crew)), ms: WIND_MS, cues: [sound("wind"), ...cues] }];
}
