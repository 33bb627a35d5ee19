import { dice } from "../../dice/formula";
import { LIMITS } from "../../limits";
import { choose, roll, type Rule } from "../../steps/ask";
import { heightOf, isAirborne, isOut, leaveSaddle, placeFlier, type Flier } from "../sky/flier";
import { newTrack, surfaceOf } from "../sky/sky";
import { EPSILON } from "../sky/space";
import { takeDamage } from "./defences";
import { carrierOf, ridersOf, type Dogfight } from "./dogfight";
import { LOST_FLIGHT_OUTCOMES, type EventOf, type SaveKind, type Unseating } from "./events";
import { limitsOf } from "./injuries";
import { suggestRuling, save, suggest, suggestDc } from "./saves";

const UNCONSCIOUS_DC = 15;
const SLIP_DC = 10;
const CATCH_DC = 15;
const FEET_PER_CATCH = 50;
const FEET_PER_DIE = 10;
const BROKEN_BONE = 6;

export const SEAT_CHECKS = ["reflex", "luck"] as const satisfies SaveKind[];

/** Out of the fight, at speed 0, or with a wound that says so, a flier cannot stay up. */
export function cannotFly(flier: Flier): boolean {
  const limits = limitsOf(flier.injuries, flier);
  return isOut(flier) || limits.crashes !== null || limits.speed.value === 0;
}

export const canFlyAlone = (rider: Flier): boolean => Boolean(rider.flySpeed) && !cannotFly(rider);

/** A rider who can fly is parted from the mount, and stays at that height. */
function flyClear(fight: Dogfight, rider: Flier): void {
  leaveSaddle(fight.sky, fight.fliers, rider);
  fight.events.push({ type: "fliesClear", who: rider.id, height: heightOf(fight.sky, rider) });
}

/** A18. Does nothing to someone who is not in a saddle in the air. */
export function* stayMounted(fight: Dogfight, rider: Flier, cause: Unseating, difficulty: number): Rule {
  if (rider.mount === null || !isAirborne(fight.sky, rider)) return;
  const kind = yield* suggest<SaveKind>("stayMountedKind", SEAT_CHECKS, cause === "unconscious" ? "luck" : "reflex");
  const dc = yield* suggestDc("stayMounted", rider, kind.value, difficulty);
  fight.events.push({ type: "unseating", who: rider.id, cause, kind, dc });
  const stays = yield* save(fight, rider, { purpose: "stayMounted", kind: kind.value, dc, waits: true });
  if (!stays) yield* fallFromSaddle(fight, rider, cause !== "unconscious");
}

export const slip = (fight: Dogfight, rider: Flier): Rule => stayMounted(fight, rider, "slip", SLIP_DC);

export const slump = (fight: Dogfight, rider: Flier): Rule => stayMounted(fight, rider, "unconscious", UNCONSCIOUS_DC);

/** Sleep, paralysis or death: a rider may slide off, and a flier drops (A28). */
export function* disable(fight: Dogfight, flier: Flier): Rule {
  const { id: who, condition: status } = flier;
  fight.events.push({ type: "disabled", who, ...(status === "dead" ? { dead: true } : status && { status }) });
  // The sheet need not show it yet, as after a spell, but a sleeper cannot burn Luck to stay in the saddle.
  flier.condition ??= "unconscious";
  if (flier.mount !== null) yield* slump(fight, flier);
  else if (isAirborne(fight.sky, flier)) yield* crash(fight, flier);
}

/** A30. A creature has lost its flying speed in the air. It falls, unless the GM lands it or says that it is on a roof or the like. */
export function* loseFlight(fight: Dogfight, flier: Flier): Rule {
  const event: EventOf<"lostFlight"> = { type: "lostFlight", who: flier.id, choice: null };
  fight.events.push(event);
  event.choice = yield* choose({
    who: "referee",
    purpose: "lostFlight",
    waits: true,
    detail: { flier: flier.id },
    options: LOST_FLIGHT_OUTCOMES,
    coach: () => "falls" as const,
  });
  fight.sky.tracks[flier.id] = newTrack();
  if (event.choice.value === "falls") yield* crash(fight, flier);
  if (event.choice.value === "lands") putOnGround(fight, flier);
}

export function putOnGround({ sky, fliers }: Dogfight, flier: Flier): void {
  placeFlier(fliers, flier, { ...flier.position, z: surfaceOf(sky, flier) });
}

/** A rider leaves the saddle in the air. One who cannot fly crashes, unless the mount catches them (A19). */
export function* fallFromSaddle(fight: Dogfight, rider: Flier, isAwake = true): Rule {
  if (isAwake && canFlyAlone(rider)) return flyClear(fight, rider);
  const mount = carrierOf(fight, rider);
  const height = heightOf(fight.sky, rider);
  fight.events.push({ type: "fell", who: rider.id, mount: mount.id, height });
  if (mount !== rider && (yield* diveAfter(fight, mount, rider, height))) return;
  leaveSaddle(fight.sky, fight.fliers, rider);
  yield* crash(fight, rider, height);
}

function* diveAfter(fight: Dogfight, mount: Flier, rider: Flier, from: number): Rule<boolean> {
  if (cannotFly(mount) || from - FEET_PER_CATCH <= EPSILON) return false;
  if (!(yield* suggestRuling(fight, "dives", mount, rider, mount.flight.loyal))) return false;
  const lowest = Math.max(EPSILON, from - FEET_PER_CATCH * LIMITS.diceInFormula);
  for (let height = from - FEET_PER_CATCH; height > lowest; height -= FEET_PER_CATCH) {
    if (!(yield* save(fight, mount, { purpose: "catch", kind: "reflex", dc: CATCH_DC, height }))) continue;
    placeFlier(fight.fliers, mount, { ...mount.position, z: surfaceOf(fight.sky, mount) + height });
    fight.events.push({ type: "caught", who: rider.id, mount: mount.id, height });
    return true;
  }
  return false;
}

/** A20. Riders who cannot fly clear come down with their mount, each with their own dice, and end out of the saddle. */
export function* crash(fight: Dogfight, flier: Flier, height = heightOf(fight.sky, flier)): Rule {
  for (const rider of ridersOf(fight, flier))
    if (isAirborne(fight.sky, rider) && canFlyAlone(rider)) flyClear(fight, rider);
  const riders = ridersOf(fight, flier);
  putOnGround(fight, flier);
  for (const rider of riders) leaveSaddle(fight.sky, fight.fliers, rider);
  for (const fallen of [flier, ...riders]) yield* hitGround(fight, fallen, height);
}

function* hitGround(fight: Dogfight, flier: Flier, height: number): Rule {
  const { id: who, maxHp } = flier;
  fight.events.push({ type: "crashed", who, height, at: flier.position });
  const count = Math.min(Math.floor((height + EPSILON) / FEET_PER_DIE), LIMITS.diceInFormula);
  if (count === 0 || flier.twinHasFallen) return;
  for (const twin of Object.values(fight.fliers))
    if (twin !== flier && flier.actor && twin.actor === flier.actor) twin.twinHasFallen = true;

  const damage = yield roll(who, "crash", dice(count, 6));
  // A crash is not weapon damage, so a defence against ordinary weapons does not reduce it.
  const taken = takeDamage(fight, flier, {
    amounts: [{ amount: damage.total, type: "bludgeoning" }],
    qualities: ["magical"],
  });
  fight.events.push({ type: "damage", who, locations: [], roll: damage, factor: 1, ...taken, hp: flier.hp, maxHp });

  const bones = damage.faces.filter((face) => face === BROKEN_BONE).length;
  if (bones === 0 || taken.amount === 0) return;
  // One question for all the bones: how many cost Strength. The rest cost Agility.
  const strength = yield* choose({
    who,
    purpose: "brokenBones",
    waits: flier.played,
    detail: { bones },
    options: Array.from({ length: bones + 1 }, (_, points) => bones - points),
    coach: () => Math.ceil(bones / 2),
  });
  fight.events.push({ type: "brokenBones", who, bones, strength });
}
