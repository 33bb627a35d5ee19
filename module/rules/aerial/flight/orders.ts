import type { Rule } from "../../steps/ask";
import { flierOf } from "../combat/dogfight";
import { putOnGround } from "../combat/falling";
import { rechargePowers } from "../combat/powers";
import { endTurn } from "../combat/fighterState";
import { placeFlier } from "../sky/flier";
import type { Plan } from "../sky/sky";
import type { Flat, Point3 } from "../sky/space";
import { aloft } from "./envelope";
import type { FlightContext } from "./events";
import { applyWind, flyAlone, flyForcedMoves, flyTogether } from "./fly";
import { playNpcTurns, type NpcTurns } from "./npcTurns";
import { countDownGrants, endGrant, grantFlight, type Grant } from "./grant";
import { endRounds, resetForRound } from "./phases";
import { dismount, mount, setDown } from "./riding";

/** A step of movement, or of the order of turns. */
export type FlightOrder =
  /** Those `inFight` take off by themselves, if they are NPCs with an enemy aloft. */
  | { type: "fly"; inFight?: string[] }
  | { type: "wind" }
  | { type: "move"; who: string; plan: Plan; allowed: boolean }
  /** A move outside the rounds. */
  | { type: "shift"; who: string; to: Point3 }
  | { type: "round"; round: number }
  | NpcTurns
  | { type: "endTurn"; crew: string[] }
  | { type: "grantFlight"; who: string; grant: Grant }
  | { type: "endFlight"; who: string }
  | { type: "mount"; who: string; mount: string }
  | { type: "dismount"; who: string; to: Flat | null }
  | { type: "setDown"; who: string[] }
  /** The rounds end, and everyone stays where they are. */
  | { type: "stop" }
  /** The fight is over: everyone lands and dismounts. */
  | { type: "land" };

export function* carryOutOrder(context: FlightContext, order: FlightOrder): Rule {
  const { sky, fliers } = context;
  switch (order.type) {
    case "fly":
      return yield* flyTogether(context, order.inFight);
    case "wind":
      return yield* applyWind(context);
    case "move":
      return yield* flyAlone(context, flierOf(context, order.who), order.plan, order.allowed);
    case "shift":
      return placeFlier(fliers, flierOf(context, order.who), order.to);
    case "round":
      // A round that ends before everyone has flown together has not had its forced moves or its wind yet.
      if (sky.phase === "declare") {
        yield* flyForcedMoves(context);
        yield* applyWind(context);
      }
      yield* countDownGrants(context);
      yield* rechargePowers(context);
      return resetForRound(sky, order.round);
    case "npcs":
      sky.npcsResume = true;
      return yield* playNpcTurns(context, order);
    case "endTurn":
      return endTurn(sky.fight, order.crew);
    case "grantFlight":
      return grantFlight(context, flierOf(context, order.who), order.grant);
    case "endFlight":
      return yield* endGrant(context, flierOf(context, order.who));
    case "mount":
      return mount(context, flierOf(context, order.who), flierOf(context, order.mount));
    case "dismount":
      return yield* dismount(context, flierOf(context, order.who), order.to);
    case "setDown":
      return order.who.forEach((id) => setDown(context, flierOf(context, id)));
    case "stop":
      return endRounds(sky);
    case "land":
      for (const flier of aloft(context)) putOnGround(context, flier);
      for (const rider of Object.values(fliers)) if (rider.mount !== null) setDown(context, rider);
      return endRounds(sky);
  }
}
