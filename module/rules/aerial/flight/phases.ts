// A sky goes from "free" to "declare" and "act", and then back to "declare" for each new round.
import { Refusal } from "../../refusal";
import { newFight } from "../combat/fighterState";
import { newTrack, type Sky, type SkySettings } from "../sky/sky";
import { orderBands } from "../sky/weather";
import { totalsOf } from "./check";

/** A running encounter in the combat tracker. */
export interface Encounter {
  id: string | null;
  round: number;
}

/** The sky keeps the furthest round reached, so stepping the tracker back and on again repeats nothing. */
export const isAhead = (combat: Encounter, sky: Sky): boolean => combat.id !== sky.combat || combat.round > sky.round;

/** While no rounds are flown, each attack stands alone, unless the tracker is still in the round of the last one. */
export const startsNewFight = (sky: Sky, combat?: Encounter): boolean =>
  sky.phase === "free" && (!combat || isAhead(combat, sky));

function forgetAttacks(sky: Sky): void {
  sky.fight = newFight();
  delete sky.npcsResume;
}

/** Forgets who is in melee and who has checked Luck, if that was in an earlier fight. */
export function refreshFight(sky: Sky, combat?: Encounter): void {
  if (!startsNewFight(sky, combat)) return;
  forgetAttacks(sky);
  sky.combat = combat?.id ?? null;
  sky.round = combat?.round ?? 1;
}

/** Begins flying by rounds, at the tracker's round if a combat is running. Does nothing once they have begun. */
export function beginRounds(sky: Sky, combat?: Encounter): void {
  refreshFight(sky, combat);
  if (sky.phase === "free") sky.phase = "declare";
}

/** Takes the number of a tracker that has been stepped back, so that its next round is a new one and not a repeat. */
export function playOnFrom(sky: Sky, combat?: Encounter): void {
  beginRounds(sky, combat);
  if (combat && !isAhead(combat, sky)) sky.round = combat.round;
}

/**
 * Makes the sky follow a combat, and returns whether the current round must now end. A combat that begins while plans
 * are being made takes that round as its own instead.
 */
export function followCombat(sky: Sky, combat: Encounter): boolean {
  if (!isAhead(combat, sky)) return false;
  const joins = combat.id !== sky.combat && sky.phase !== "act";
  sky.combat = combat.id;
  if (joins) sky.round = combat.round;
  return !joins;
}

export function requirePlanning(sky: Sky): void {
  if (sky.movement === "inTurn") throw new Refusal("movingInTurn");
  if (sky.phase === "act") throw new Refusal("alreadyFlown");
}

/** Refuses a plan that comes at the wrong time. `round` is null for one that was made before rounds began. */
export function checkPlanTiming(sky: Sky, round: number | null): void {
  requirePlanning(sky);
  if (round !== null && round !== sky.round) throw new Refusal("stale");
}

/** Undoing an attack leaves alone the plans that have been handed in or taken back since, in the same round. */
export function keepPlans(restored: Sky, current: Sky): void {
  const isSameRound = [restored, current].every(({ phase, round }) => phase === "declare" && round === current.round);
  if (isSameRound) restored.plans = current.plans;
}

/** The settings as the GM last chose them, even if the movement has yet to begin. */
export const settingsOf = ({ ground, weather, movement, nextMovement, slipAfterDive }: Sky): SkySettings => ({
  ground,
  weather,
  movement: nextMovement ?? movement,
  slipAfterDive,
});

const hasFlown = ({ phase, tracks }: Sky): boolean =>
  phase === "act" || Object.values(tracks).some(({ legs }) => legs.length > 0);

/**
 * Applies the GM's settings. Once anyone has flown, a change to or from turn order waits for the next round, or it would
 * give them another move. `soFar` is the sky with as much of an unfinished step as has been played.
 */
export function configureSky(sky: Sky, changes: Partial<SkySettings>, soFar = sky): void {
  const { ground = sky.ground, weather = sky.weather, movement = settingsOf(sky).movement } = changes;
  Object.assign(sky, { ground, weather: orderBands(weather), nextMovement: movement });
  if (changes.slipAfterDive) sky.slipAfterDive = true;
  else if ("slipAfterDive" in changes) delete sky.slipAfterDive;
  const changesOrder = (movement === "inTurn") !== (sky.movement === "inTurn");
  if (!changesOrder || !hasFlown(soFar)) beginNextMovement(sky);
}

/** Movement in turn order has no plans, so any that were made are dropped. */
function beginNextMovement(sky: Sky): void {
  sky.movement = settingsOf(sky).movement;
  delete sky.nextMovement;
  if (sky.movement === "inTurn") sky.plans = {};
}

/** Forgets the last round's flights and attacks, except each flier's pace and distance since its last turn (A8). */
export function resetForRound(sky: Sky, round: number): void {
  for (const [id, { legs, path, sinceLastTurn, mount, pace }] of Object.entries(sky.tracks)) {
    const totals = totalsOf(legs, sinceLastTurn);
    const since = Number.isFinite(totals.sinceLastTurn) ? totals.sinceLastTurn : null;
    const flew = legs.length + path.length > 0;
    sky.tracks[id] = { ...newTrack(), mount, sinceLastTurn: since, pace: flew ? totals.forward : pace };
  }
  sky.round = round;
  forgetAttacks(sky);
  if (sky.phase !== "free") sky.phase = "declare";
  beginNextMovement(sky);
}

/** Stops flying by rounds. Riders stay in the saddle. */
export function endRounds(sky: Sky): void {
  const riders = Object.entries(sky.tracks).filter(([, track]) => track.mount !== null);
  sky.tracks = Object.fromEntries(riders.map(([id, track]) => [id, { ...newTrack(), mount: track.mount }]));
  Object.assign(sky, { phase: "free", round: 1, combat: null, plans: {} } satisfies Partial<Sky>);
  forgetAttacks(sky);
  beginNextMovement(sky);
}
