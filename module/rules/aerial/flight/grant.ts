// A30. Flight that the GM has granted, as by a spell or a potion.
import * as v from "valibot";
import { TURN_CLASSES } from "../../creature";
import { Refusal } from "../../refusal";
import type { Rule } from "../../steps/ask";
import { loseFlight } from "../combat/falling";
import { scoped } from "../combat/scoped";
import { isAirborne, type Flier } from "../sky/flier";
import type { FlightContext } from "./events";

export const GRANT_LIMITS = { speed: 10_000, rounds: 100_000 } as const;

export const GrantSchema = v.object({
  /** Feet a round. */
  speed: v.pipe(v.number(), v.minValue(1), v.maxValue(GRANT_LIMITS.speed)),
  /** Table 2-1 has a flying human as nimble. */
  turnClass: v.optional(v.picklist(TURN_CLASSES), "nimble"),
  /** Counting the present one. Null lasts until the GM ends it. */
  rounds: v.nullish(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(GRANT_LIMITS.rounds)), null),
});
export type Grant = v.InferOutput<typeof GrantSchema>;

export function grantFlight({ events }: FlightContext, flier: Flier, grant: Grant): void {
  flier.granted = { ...grant, ownSpeed: flier.granted ? flier.granted.ownSpeed : flier.flySpeed };
  flier.flySpeed = grant.speed;
  events.push({ type: "flightGranted", who: flier.id, speed: grant.speed, rounds: grant.rounds });
  if (grant.rounds === 1) events.push({ type: "lastRound", who: flier.id });
}

/** A creature that is left in the air with no speed of its own falls, unless the GM says otherwise. */
export function* endGrant(context: FlightContext, flier: Flier): Rule {
  if (!flier.granted) throw new Refusal("noGrantedFlight", { name: flier.name });
  flier.flySpeed = flier.granted.ownSpeed;
  delete flier.granted;
  const isStranded = !flier.flySpeed && flier.mount === null && isAirborne(context.sky, flier);
  if (isStranded) yield* loseFlight(context, flier);
  else context.events.push({ type: "flightEnded", who: flier.id });
  if (!flier.flySpeed)
    context.sky.plans = Object.fromEntries(Object.entries(context.sky.plans).filter(([id]) => id !== flier.id));
}

/** Takes a round off every grant that counts them. Tokens of one linked actor share a grant, and one in the air stands for all. */
export function* countDownGrants(context: FlightContext): Rule {
  const isUp = (flier: Flier): number => Number(isAirborne(context.sky, flier));
  const groundedFirst = Object.values(context.fliers).sort((one, other) => isUp(one) - isUp(other));
  for (const flier of new Map(groundedFirst.map((each) => [each.actor ?? each.id, each])).values()) {
    const { granted, id: who } = flier;
    if (!granted?.rounds) continue;
    granted.rounds -= 1;
    if (granted.rounds === 1) context.events.push({ type: "lastRound", who });
    if (granted.rounds === 0) yield* scoped(who, endGrant(context, flier));
  }
}
