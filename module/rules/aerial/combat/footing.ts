import type { Rule } from "../../steps/ask";
import { isAirborne, type Flier } from "../sky/flier";
import { carrierOf, ridersOf, type Dogfight } from "./dogfight";
import { suggestRuling } from "./saves";

/**
 * A16. A creature that is off the ground with no flying speed may be on a spell or on a tower, and the GM says which.
 * Once rounds are flown every flier has a speed, so a creature without one is taken to be standing.
 */
export function* settleFooting(fight: Dogfight, target: Flier): Rule {
  const carrier = carrierOf(fight, target);
  if (carrier.flySpeed || carrier.perched !== undefined || !isAirborne(fight.sky, carrier)) return;
  const perched = !(yield* suggestRuling(fight, "inTheAir", carrier, carrier, fight.sky.phase === "free"));
  for (const each of [carrier, ...ridersOf(fight, carrier)]) each.perched = perched;
}
