import type { Rule } from "../../steps/ask";
import { flierOf } from "../combat/dogfight";
import { newFight } from "../combat/fighterState";
import { placeFlier } from "../sky/flier";
import { groundOf, newTrack, type Plan, type Sky } from "../sky/sky";
import type { Flat } from "../sky/space";
import { totalsOf } from "./check";
import { aloft } from "./envelope";
import type { FlightContext } from "./events";
import { applyWind, flyAlone, flyTogether, flyForcedMoves } from "./fly";
import { dismount, mount, setDown } from "./riding";

/** A step of movement. */
export type FlightOrder =
  | { type: "fly" }
  | { type: "wind" }
  | { type: "move"; who: string; plan: Plan; allowed: boolean }
  | { type: "round"; round: number }
  | { type: "mount"; who: string; mount: string }
  | { type: "dismount"; who: string; to: Flat | null }
  | { type: "setDown"; who: string[] }
  /** The fight is over: everyone lands and dismounts. */
  | { type: "land" };

/** Forgets the round's flights and blows, but for the distance since each flier's last turn (A8). */
function beginRound(sky: Sky, round: number): void {
  for (const [id, { legs, path, sinceLastTurn, mount, pace }] of Object.entries(sky.tracks)) {
    const totals = totalsOf(legs, sinceLastTurn);
    const since = Number.isFinite(totals.sinceLastTurn) ? totals.sinceLastTurn : null;
    const flew = legs.length + path.length > 0;
    sky.tracks[id] = { ...newTrack(), mount, sinceLastTurn: since, pace: flew ? totals.forward : pace };
  }
  sky.round = round;
  sky.fight = newFight();
  if (sky.phase !== "free") sky.phase = "declare";
}

/** Stops flying by rounds. Riders stay in the saddle. */
export function endRounds(sky: Sky): void {
  const riders = Object.entries(sky.tracks).filter(([, track]) => track.mount !== null);
  sky.tracks = Object.fromEntries(riders.map(([id, track]) => [id, { ...newTrack(), mount: track.mount }]));
  Object.assign(sky, { phase: "free", round: 1, combat: null, plans: {}, fight: newFight() } satisfies Partial<Sky>);
}

export function* carryOutOrder(sortie: FlightContext, order: FlightOrder): Rule {
  const { sky, fliers } = sortie;
  switch (order.type) {
    case "fly":
      return yield* flyTogether(sortie);
    case "wind":
      return yield* applyWind(sortie);
    case "move":
      return yield* flyAlone(sortie, flierOf(sortie, order.who), order.plan, order.allowed);
    case "round":
      // Once all have flown together, the round has had its descents and its wind.
      if (sky.phase === "declare" || sky.phase === "reveal") {
        yield* flyForcedMoves(sortie);
        yield* applyWind(sortie);
      }
      return beginRound(sky, order.round);
    case "mount":
      return mount(sortie, flierOf(sortie, order.who), flierOf(sortie, order.mount));
    case "dismount":
      return yield* dismount(sortie, flierOf(sortie, order.who), order.to);
    case "setDown":
      return order.who.forEach((id) => setDown(sortie, flierOf(sortie, id)));
    case "land":
      for (const flier of aloft(sortie)) placeFlier(fliers, flier, { ...flier.position, z: groundOf(sky, flier) });
      for (const rider of Object.values(fliers)) if (rider.mount !== null) setDown(sortie, rider);
      return endRounds(sky);
  }
}
