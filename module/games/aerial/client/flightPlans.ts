import { t } from "../../../foundry/i18n";
import { canSee } from "../../../foundry/tokens";
import { scaleOf } from "../../../foundry/units";
import { isApartFrom } from "../../../rules/aerial/combat/dogfight";
import type { Manoeuvre } from "../../../rules/aerial/flight/autopilot";
import { envelopeOf, isPlayed, type Airspace } from "../../../rules/aerial/flight/envelope";
import { checkAirworthy, problemsWith } from "../../../rules/aerial/flight/fly";
import { pilot } from "../../../rules/aerial/flight/pilot";
import type { Flier } from "../../../rules/aerial/sky/flier";
import type { Plan } from "../../../rules/aerial/sky/sky";
import { Refusal } from "../../../rules/refusal";
import { confirm } from "../../../ui/dialogs";
import { problemLine } from "../chat/flightText";
import { sendSky } from "../send";
import { airspaceOf, cachedSheet } from "../world/fliers";
import { skyOf } from "./displayedSky";
import { fliersInView } from "./inView";

/** A flight is made at once in turn order, and when the GM moves someone after all have flown. */
export const fliesAtOnce = ({ sky }: Pick<Airspace, "sky">): boolean =>
  sky.movement === "inTurn" || sky.phase === "act";

async function declare(scene: Scene, { sky }: Airspace, plans: { who: string; plan: Plan }[]): Promise<void> {
  await sendSky(scene, "plan", { round: sky.phase === "free" ? null : sky.round, plans });
}

/** Declares a flight, or makes it if it is to be made at once. */
export async function submitFlight(scene: Scene, air: Airspace, flier: Flier, plan: Plan): Promise<void> {
  if (!fliesAtOnce(air)) return declare(scene, air, [{ who: flier.id, plan }]);
  const [problem] = problemsWith(air, flier, plan);
  if (problem && !game.user.isGM)
    throw new Refusal("brokenRule", { name: flier.name, problem: problemLine(problem, scaleOf(scene)) });
  await sendSky(scene, "move", { who: flier.id, plan, allowed: problem !== undefined });
}

/** As `submitFlight`, for a drag: the GM is asked before an illegal one is made. */
export async function submitDrag(scene: Scene, air: Airspace, flier: Flier, plan: Plan): Promise<void> {
  checkAirworthy(air, flier);
  const [problem] = problemsWith(air, flier, plan);
  const asks = problem && game.user.isGM;
  if (asks && !(await confirm(t("SWV.aerial.plan.allow"), problemLine(problem, scaleOf(scene))))) return;
  await submitFlight(scene, air, flier, plan);
}

/** A player's automatic plan must not steer for a token that they cannot see. */
export const visibleAirspace = (scene: Scene): Airspace =>
  airspaceOf(scene, skyOf(scene), ({ uuid }) => canSee(uuid), cachedSheet);

/** Plans a manoeuvre against this user's target, or else against the nearest foe. */
export function autoPlanFor(air: Airspace, flier: Flier, manoeuvre: Manoeuvre): Plan {
  const targets = [...game.user.targets].flatMap(({ document }) => air.fliers[document.uuid] ?? []);
  const target = targets.find((other) => isApartFrom(flier, other));
  return pilot(air, flier, manoeuvre, target);
}

export async function planManoeuvre(scene: Scene, who: string, manoeuvre: Manoeuvre): Promise<void> {
  const air = visibleAirspace(scene);
  const flier = air.fliers[who];
  if (!flier) throw new Refusal("tokenGone");
  // A manoeuvre is a whole round's flight.
  if (air.sky.tracks[who]?.legs.length) throw new Refusal("hasFlown", { name: flier.name });
  await submitFlight(scene, air, flier, autoPlanFor(air, flier, manoeuvre));
}

export const needsAutoPlan = (air: Airspace, flier: Flier): boolean =>
  !isPlayed(air, flier) && !air.sky.plans[flier.id] && envelopeOf(air, flier).speed > 0;

export async function planNpcs(scene: Scene): Promise<void> {
  const air = visibleAirspace(scene);
  const plans = fliersInView(scene, air.sky)
    .fliers.flatMap(({ id }) => air.fliers[id] ?? [])
    .flatMap((flier) => (needsAutoPlan(air, flier) ? [{ who: flier.id, plan: pilot(air, flier, null) }] : []));
  await declare(scene, air, plans);
}
