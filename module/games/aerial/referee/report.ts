import type { Scale } from "../../../foundry/units";
import type { FlightEvent, SkyEvent } from "../../../rules/aerial/flight/events";
import { combatReport, type CombatReport } from "./combatReport";
import { stagingOf, type Staged } from "./staging";
import type { SkyInput, SkyPlayed } from "./step";

export interface SkyReport {
  order: SkyInput["order"]["type"];
  round: number;
  scale: Scale;
  events: FlightEvent[];
  /** Attacks, falls and crashes. */
  combat: CombatReport | null;
  /** The name and side of each token in the events. */
  cast: Record<string, { name: string; side: number }>;
  /** Riders who left the saddle, and the elevation that each ended at, in the scene's unit. */
  parted: { who: string; elevation: number }[];
  /** By carrier, where those who flew or fought were. Left out of a step that has nothing to show. */
  staging?: Record<string, Staged>;
}

const FLIGHT_EVENTS: Record<FlightEvent["type"], true> = {
  flew: true,
  gust: true,
  drifted: true,
  flightGranted: true,
  lastRound: true,
  flightEnded: true,
  mounted: true,
  dismounted: true,
};

const isFlight = (event: SkyEvent): event is FlightEvent => event.type in FLIGHT_EVENTS;

export function skyReport({
  before,
  input: { order, fliers, found: fliersBefore, scale },
  events,
}: SkyPlayed): SkyReport | null {
  const flights = events.filter(isFlight);
  // A legal drag needs no card, and nor does a new round in which nothing moved.
  const isPlain = order.type === "move" && events.every((event) => event.type === "flew" && !event.note);
  if (isPlain || (events.length === 0 && order.type !== "act")) return null;
  const named = new Set(flights.flatMap((event) => (event.type === "mounted" ? [event.who, event.mount] : event.who)));
  const all = Object.values(fliers);
  const combat = combatReport(scale, fliers, events);
  const moved = flights.flatMap(({ type, who }) => (type === "flew" || type === "drifted" ? who : []));
  const fought = combat?.events.some(({ type }) => type !== "recharge" && type !== "turn")
    ? Object.keys(combat.names)
    : [];
  const shown = [...moved, ...fought];
  return {
    order: order.type,
    round: before.round,
    scale,
    events: flights,
    combat,
    ...(shown.length > 0 && { staging: stagingOf(before, fliersBefore ?? fliers, fliers, shown) }),
    cast: Object.fromEntries(all.filter(({ id }) => named.has(id)).map(({ id, name, side }) => [id, { name, side }])),
    parted: all
      .filter(({ id, mount }) => mount === null && fliersBefore?.[id]?.mount)
      .map(({ id, position }) => ({ who: id, elevation: position.z / scale.feetPerUnit })),
  };
}
