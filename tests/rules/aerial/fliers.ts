import { DEFAULT_COMBAT_OPTIONS } from "../../../module/rules/aerial/combat/dogfight";
import type { FlightContext } from "../../../module/rules/aerial/flight/events";
import type { Flier } from "../../../module/rules/aerial/sky/flier";
import { newSky, newTrack } from "../../../module/rules/aerial/sky/sky";
import { SHIPPED_TABLES } from "../../../module/rules/aerial/tables/shipped";

export const legs = (...list) => list.map(([turn, forward, climb]) => ({ turn, forward, climb }));

/** A griffon heading north at 100 feet, unless told otherwise. */
export function flier(id, [x, y, z] = [0, 0, 100], changes = {}) {
  const flight = { turnClass: "steady", turns: null, turnSpacing: null, climbRatio: 1, hovers: false, loyal: false };
  const numbers = {
    hp: 40,
    maxHp: 40,
    flySpeed: 80,
    flight,
    bombs: [],
    reflexSave: { bonus: 0 },
    luck: null,
    luckModifier: 0,
  };
  const token = {
    position: { x, y, z },
    width: 10,
    heading: 0,
    path: [],
    mount: null,
    riders: [],
    side: 1,
    played: false,
  };
  return { id, name: id, injuries: [], ...numbers, ...token, ...changes } as Flier;
}

export function flightContext(fliers, changes = {}): FlightContext {
  const sky = { ...newSky(), phase: "declare" as const, ...changes };
  for (const { id, mount } of fliers) {
    if (mount === null) continue;
    sky.tracks[id] = { ...newTrack(), mount };
    fliers.find((other) => other.id === mount)?.riders.push(id);
  }
  return {
    sky,
    fliers: Object.fromEntries(fliers.map((each) => [each.id, each])),
    tables: SHIPPED_TABLES,
    options: DEFAULT_COMBAT_OPTIONS,
    field: {
      maxTurn: 60,
      stalling: false,
      step: 5,
      bounds: [
        { x: -500, y: -500 },
        { x: 500, y: 500 },
      ],
    },
    events: [],
  };
}

/** An obstacle with square corners, from its north-west one. */
export const block = (x: number, y: number, width: number, depth: number, top: number) => ({
  name: "Tower",
  outlines: [
    [
      { x, y },
      { x: x + width, y },
      { x: x + width, y: y + depth },
      { x, y: y + depth },
    ],
  ],
  bottom: null as number | null,
  top,
});
