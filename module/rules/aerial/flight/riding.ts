import { Refusal } from "../../refusal";
import type { Rule } from "../../steps/ask";
import { cannotFly, fallFromSaddle } from "../combat/falling";
import { MELEE_REACH } from "../combat/reach";
import { heightOf, isAirborne, leaveSaddle, placeFlier, trackOf, type Flier } from "../sky/flier";
import { groundOf } from "../sky/sky";
import { edgeDistance, TOLERANCE, type Flat } from "../sky/space";
import type { FlightContext } from "./events";

export function mount(sortie: FlightContext, rider: Flier, steed: Flier): void {
  const names = { name: rider.name, mount: steed.name };
  if (rider === steed) throw new Refusal("noMount", names);
  if (rider.mount !== null) throw new Refusal("alreadyRiding", names);
  if (rider.riders.length > 0 || steed.mount !== null) throw new Refusal("stackedRiders", names);
  if (edgeDistance(rider, steed) > MELEE_REACH + TOLERANCE) throw new Refusal("mountOutOfReach", names);
  rider.mount = trackOf(sortie.sky, rider).mount = steed.id;
  rider.heading = steed.heading;
  steed.riders.push(rider.id);
  placeFlier(sortie.fliers, steed, steed.position);
  sortie.events.push({ type: "mounted", who: rider.id, mount: steed.id });
}

/** A rider with wings of his own stays up; in the air, any other falls. */
export const wouldFall = (sortie: Pick<FlightContext, "sky">, rider: Flier): boolean =>
  isAirborne(sortie.sky, rider) && (!rider.flySpeed || cannotFly(rider));

/** Leaves the saddle of his own accord, for the spot to which he was dragged if there is one. */
export function* dismount(sortie: FlightContext, rider: Flier, to: Flat | null): Rule {
  if (rider.mount === null) throw new Refusal("notRiding", { name: rider.name });
  if (wouldFall(sortie, rider)) {
    yield* fallFromSaddle(sortie, rider);
  } else {
    leaveSaddle(sortie.sky, sortie.fliers, rider);
    sortie.events.push({ type: "dismounted", who: rider.id, height: heightOf(sortie.sky, rider) });
  }
  if (to && rider.mount === null) rider.position = { ...rider.position, ...to };
}

/** A parting that is no part of the story, such as a deleted mount: the rider is put on the ground unhurt. */
export function setDown(sortie: FlightContext, rider: Flier): void {
  if (wouldFall(sortie, rider)) rider.position = { ...rider.position, z: groundOf(sortie.sky, rider) };
  leaveSaddle(sortie.sky, sortie.fliers, rider);
  sortie.events.push({ type: "dismounted", who: rider.id, height: heightOf(sortie.sky, rider) });
}
