import { Refusal } from "../../refusal";
import type { Rule } from "../../steps/ask";
import { canFlyAlone, fallFromSaddle } from "../combat/falling";
import { MELEE_REACH } from "../combat/reach";
import { heightOf, isAirborne, leaveSaddle, placeFlier, trackOf, type Flier } from "../sky/flier";
import { surfaceOf } from "../sky/sky";
import { edgeDistance, EPSILON, type Flat } from "../sky/space";
import type { FlightContext } from "./events";

export function mount(context: FlightContext, rider: Flier, carrier: Flier): void {
  const names = { name: rider.name, mount: carrier.name };
  if (rider === carrier) throw new Refusal("noMount", names);
  if (rider.mount !== null) throw new Refusal("alreadyRiding", names);
  if (rider.riders.length > 0 || carrier.mount !== null) throw new Refusal("stackedRiders", names);
  if (edgeDistance(rider, carrier) > MELEE_REACH + EPSILON) throw new Refusal("mountOutOfReach", names);
  rider.mount = trackOf(context.sky, rider).mount = carrier.id;
  rider.heading = carrier.heading;
  carrier.riders.push(rider.id);
  placeFlier(context.fliers, carrier, carrier.position);
  context.events.push({ type: "mounted", who: rider.id, mount: carrier.id });
}

/** A rider who leaves the saddle in the air falls, unless they can fly. */
export const wouldFall = (context: Pick<FlightContext, "sky">, rider: Flier): boolean =>
  isAirborne(context.sky, rider) && !canFlyAlone(rider);

/** A rider leaves the saddle by choice, for the spot to which their token was dragged if there is one. */
export function* dismount(context: FlightContext, rider: Flier, to: Flat | null): Rule {
  if (rider.mount === null) throw new Refusal("notRiding", { name: rider.name });
  if (wouldFall(context, rider)) {
    yield* fallFromSaddle(context, rider);
  } else {
    leaveSaddle(context.sky, context.fliers, rider);
    context.events.push({ type: "dismounted", who: rider.id, height: heightOf(context.sky, rider) });
  }
  if (to && rider.mount === null) rider.position = { ...rider.position, ...to };
}

/** Puts a rider on the ground unhurt, for a reason outside the game, such as a deleted mount. */
export function setDown(context: FlightContext, rider: Flier): void {
  const isSetDown = wouldFall(context, rider);
  if (isSetDown) rider.position = { ...rider.position, z: surfaceOf(context.sky, rider) };
  leaveSaddle(context.sky, context.fliers, rider);
  context.events.push({ type: "dismounted", who: rider.id, height: heightOf(context.sky, rider), isSetDown });
}
