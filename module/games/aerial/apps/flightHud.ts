import { attempt } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { moving } from "../../../foundry/permissions";
import { canSee } from "../../../foundry/tokens";
import { MELEE_REACH } from "../../../rules/aerial/combat/reach";
import { SHALLOW_DIVE } from "../../../rules/aerial/flight/check";
import { envelopeOf, isPlayed } from "../../../rules/aerial/flight/envelope";
import { wouldFall } from "../../../rules/aerial/flight/riding";
import { heightOf, isAirborne } from "../../../rules/aerial/sky/flier";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { edgeDistance, EPSILON, type Body } from "../../../rules/aerial/sky/space";
import { required } from "../../../rules/refusal";
import { disabledFor } from "../../../ui/allowed";
import { confirm } from "../../../ui/dialogs";
import type { Button } from "../../../ui/draw";
import type { HudGroup } from "../../../ui/gameDefinition";
import { activePlanner, planFlight } from "../canvas/planner";
import { displayedFlier, skyOf, usesAerial } from "../client/displayedSky";
import { planManoeuvre } from "../client/flightPlans";
import { flying } from "../referee/permissions";
import { sendSky } from "../send";
import { altitudeStep, lengthIn, poseOf, sceneOf, widthOf } from "../world/coordinates";
import { carrierToken, mountOf } from "../world/fliers";
import { grantButtons } from "./grantForm";
import { manoeuvreButtons } from "./plannerPanel";

/** While rounds are flown, altitude is part of the plan; only the GM corrects it afterwards. */
const goesInPlan = (sky: Sky): boolean =>
  sky.phase !== "free" && (sky.phase !== "act" || sky.movement === "inTurn" || !game.user.isGM);

async function stepAltitude(token: TokenDocument, notches: number): Promise<void> {
  const scene = sceneOf(token);
  if (goesInPlan(skyOf(scene))) planFlight(token).climb(notches);
  else await sendSky(scene, "shift", { who: token.uuid, rise: notches * altitudeStep(scene) });
}

/** In a round, a landing flier descends no faster than a shallow dive, since a steep one would end in a crash (A7). */
async function land(token: TokenDocument): Promise<void> {
  const { air, flier } = displayedFlier(token);
  const height = heightOf(air.sky, flier);
  if (!goesInPlan(air.sky)) return void (await sendSky(sceneOf(token), "shift", { who: token.uuid, rise: -height }));
  planFlight(token).change({ rise: -Math.min(height, envelopeOf(air, flier).speed * SHALLOW_DIVE) });
}

/** The user's target if it is within reach, or else the nearest flier that is. A target out of reach is left for the refusal. */
function mountToRide(rider: TokenDocument): TokenDocument | undefined {
  const bodyOf = (token: TokenDocument): Body => ({ ...poseOf(token), width: widthOf(token) });
  const gap = (token: TokenDocument): number => edgeDistance(bodyOf(rider), bodyOf(token));
  const near = sceneOf(rider)
    .tokens.filter(
      (token) => token !== rider && Boolean(token.actor) && gap(token) <= MELEE_REACH + EPSILON && canSee(token.uuid),
    )
    .sort((first, second) => gap(first) - gap(second));
  const target = [...game.user.targets].find(({ document }) => document !== rider)?.document;
  if (target && near.includes(target)) return target;
  const canCarry = (token: TokenDocument): boolean => {
    const { flier } = displayedFlier(token);
    return flier.id === token.uuid && Boolean(flier.flySpeed);
  };
  return near.find(canCarry) ?? target;
}

async function dismount(token: TokenDocument): Promise<void> {
  const scene = sceneOf(token);
  const { air } = displayedFlier(token);
  const rider = required(air.fliers[token.uuid], "tokenGone");
  const warning = t("SWV.aerial.saddle.warning", {
    name: rider.name,
    height: lengthIn(scene, heightOf(air.sky, rider)),
  });
  if (wouldFall(air, rider) && !(await confirm(t("SWV.aerial.saddle.jump"), warning))) return;
  await sendSky(scene, "dismount", { who: token.uuid });
}

export function flightGroup(token: TokenDocument): HudGroup | null {
  if (!token.actor) return null;
  const scene = sceneOf(token);
  const { air, flier } = displayedFlier(token);
  const { sky } = air;
  const airborne = isAirborne(sky, flier);
  const disabled = disabledFor(flying(sky, carrierToken(sky, token), !goesInPlan(sky)));
  const action = (label: string, icon: string, run: () => unknown, repeats = false): Button => ({
    label: t(label),
    icon,
    run,
    repeats,
    disabled,
  });
  const saddle = { disabled: disabledFor(moving(token.uuid)) };
  const actions: Button[] = [];

  if (flier.flySpeed) {
    const isDue = sky.phase === "declare" && !sky.plans[flier.id];
    const plan = action("SWV.aerial.hud.plan", "route", () => planFlight(token));
    actions.push({ ...plan, primary: isDue, disabled: disabledFor(flying(sky, carrierToken(sky, token), false)) });
    if (airborne) {
      actions.push(
        action("SWV.aerial.hud.climb", "arrow-trend-up", () => stepAltitude(token, 1), true),
        action("SWV.aerial.hud.dive", "arrow-trend-down", () => stepAltitude(token, -1), true),
        action("SWV.aerial.hud.land", "plane-arrival", () => land(token)),
      );
    } else actions.push(action("SWV.aerial.hud.takeOff", "plane-departure", () => stepAltitude(token, 1)));
    if (airborne && sky.phase === "declare" && !isPlayed(air, flier)) {
      actions.push(...manoeuvreButtons((manoeuvre) => planManoeuvre(scene, flier.id, manoeuvre)));
    }
  }
  if (mountOf(sky, token) !== null)
    actions.push({ ...action("SWV.aerial.hud.dismount", "person-falling", () => dismount(token)), ...saddle });
  else if (flier.riders.length === 0 && (!flier.flySpeed || !airborne)) {
    const mount = (): Promise<string> =>
      sendSky(scene, "mount", {
        who: token.uuid,
        mount: required(mountToRide(token), "noMount", { name: token.name }).uuid,
      });
    actions.push({ ...action("SWV.aerial.hud.mount", "horse", mount), ...saddle });
  }
  actions.push(...grantButtons(token));
  const playing = usesAerial(scene) && airborne && Boolean(flier.flySpeed);
  return { title: t("SWV.aerial.hud.title"), theme: "aerial", playing, actions };
}

/** The selected fliers, a mount and its rider counting once. */
function selectedFliers(): TokenDocument[] {
  if (!canvas.scene || !usesAerial(canvas.scene)) return [];
  const tokens = canvas.tokens?.controlled.map(({ document }) => document).filter(({ actor }) => actor) ?? [];
  return [...new Set(tokens.map((token) => carrierToken(skyOf(sceneOf(token)), token)))];
}

/** A key acts on the flier whose flight is being planned, or else on each that is selected. */
const onFliers = (use: (flier: TokenDocument) => unknown) => (): boolean => {
  const planner = activePlanner();
  const fliers = planner ? [planner.token] : selectedFliers();
  for (const flier of fliers) void attempt(() => use(flier));
  return fliers.length > 0;
};

const climbKey = (notches: number): (() => boolean) =>
  onFliers((flier) => activePlanner()?.climb(notches) ?? stepAltitude(flier, notches));

export const keybindings = { climb: climbKey(1), dive: climbKey(-1), plan: onFliers(planFlight) };
