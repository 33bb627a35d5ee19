import type { Rule } from "../../steps/ask";
import { flierOf } from "../combat/dogfight";
import { placeFlier } from "../sky/flier";
import { groundOf, type Plan } from "../sky/sky";
import type { Flat } from "../sky/space";
import { aloft } from "./envelope";
import type { FlightContext } from "./events";
import { applyWind, flyAlone, flyForcedMoves, flyTogether } from "./fly";
import { endRounds, resetForRound } from "./phases";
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
      return resetForRound(sky, order.round);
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
