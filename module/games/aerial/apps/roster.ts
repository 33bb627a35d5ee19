import { getPath } from "../../../data/documents";
import { t } from "../../../foundry/i18n";
import { canSee, findToken } from "../../../foundry/tokens";
import { cachedCreature } from "../../../hosts/creatureCache";
import { ridersOf } from "../../../rules/aerial/combat/dogfight";
import { FAULTS, type FlightFault } from "../../../rules/aerial/flight/check";
import { envelopeOf, hasWings, isPlayed, type Airspace } from "../../../rules/aerial/flight/envelope";
import { remainingAfter } from "../../../rules/aerial/flight/path";
import { heightOf, isAirborne, type Flier } from "../../../rules/aerial/sky/flier";
import type { Declaration, Sky } from "../../../rules/aerial/sky/sky";
import type { Button } from "../../../ui/draw";
import { planFlight } from "../canvas/planner";
import { teamOf } from "../chat/flightText";
import { skyMatchOf } from "../client/displayedSky";
import { planManoeuvre, submitFlight } from "../client/flightPlans";
import { mayFly } from "../referee/permissions";
import { sendSky } from "../send";
import { lengthIn } from "../world/coordinates";
import { airspaceOf, isRaised } from "../world/fliers";
import { manoeuvreButtons } from "./plannerPanel";

interface InView {
  air: Airspace;
  fliers: Flier[];
}

/** The window, its buttons and the card are drawn together, and share one reading of the sheets. */
const justRead = new Map<Sky, InView>();

/** The fliers that this user can see, from the highest down: those in the air or about to be, and players' that could take off. */
export function fliersInView(scene: Scene, sky: Sky): InView {
  const known = justRead.get(sky);
  if (known) return known;
  const mayFlyNow = (token: TokenDocument): boolean =>
    isRaised(sky, token) || token.uuid in sky.plans || Boolean(token.actor?.hasPlayerOwner);
  const air = airspaceOf(scene, sky, mayFlyNow, cachedCreature);
  const isListed = (flier: Flier): boolean =>
    isAirborne(sky, flier) || flier.id in sky.plans || (isPlayed(air, flier) && envelopeOf(air, flier).speed > 0);
  // One that has lost its flying speed stays up until the GM has said what becomes of it (A30).
  const question = skyMatchOf(scene)?.question;
  const undecided = question?.purpose === "lostFlight" && getPath(question, "detail.flier");
  const fliers = Object.values(air.fliers)
    .filter((flier) => (hasWings(flier) || flier.id === undecided) && isListed(flier) && canSee(flier.id))
    .sort((first, second) => second.position.z - first.position.z);
  justRead.set(sky, { air, fliers });
  queueMicrotask(() => justRead.clear());
  return { air, fliers };
}

export const awaitsApproval = (declared: Declaration | undefined): boolean =>
  Boolean(declared?.faults.length && !declared.allowed);

function statusOf(declared: Declaration | undefined, isOwn: boolean, played: boolean): { kind: string; text: string } {
  // Only the plan's owner sees which rule it breaks, since that would give away part of a hidden plan.
  if (declared && awaitsApproval(declared) && isOwn) {
    const rules = [...new Set(declared.faults.map((fault) => FAULTS[fault as FlightFault]))].join(", ");
    return { kind: "asks", text: t("SWV.aerial.status.asks", { rules }) };
  }
  // A player must not take the GM's plan for their own.
  if (declared && played && game.users.get(declared.by)?.isGM)
    return { kind: "ready", text: t("SWV.aerial.status.byGM") };
  const kind = declared ? "ready" : played ? "planning" : "automatic";
  return { kind, text: t(`SWV.aerial.status.${kind}`) };
}

export function rosterRow(scene: Scene, air: Airspace, flier: Flier): object {
  const { sky } = air;
  const { id, name } = flier;
  const token = findToken(id);
  const declared = sky.plans[id];
  const riders = ridersOf(air, flier).filter((rider) => canSee(rider.id));
  const isOwn = token !== null && mayFly(game.user, sky, token);
  const isPlanning = sky.movement !== "inTurn" && sky.phase === "declare";
  const mayPlan = isOwn && hasWings(flier) && sky.phase !== "act";
  const envelope = envelopeOf(air, flier);
  const { forward } = remainingAfter(envelope, sky.tracks[id]?.legs ?? []);

  const actions: Button[] = [];
  const plan: Button | false = mayPlan && {
    label: t("SWV.aerial.plan.title", { name }),
    icon: "route",
    primary: !declared && sky.phase !== "free",
    run: () => planFlight(token),
  };
  if (plan) {
    if (!isPlayed(air, flier))
      actions.push(
        { ...plan, primary: false },
        ...manoeuvreButtons((manoeuvre) => planManoeuvre(scene, id, manoeuvre)),
      );
    if (!declared && isPlanning && !isAirborne(sky, flier))
      actions.push({
        label: t("SWV.aerial.roster.stay"),
        icon: "anchor",
        run: () => submitFlight(scene, air, flier, { legs: [], bombingRun: false }),
      });
    if (declared)
      actions.push({
        label: t("SWV.aerial.roster.withdraw"),
        icon: "xmark",
        run: () => sendSky(scene, "withdraw", id),
      });
  }
  const allow: Button = {
    label: t("SWV.aerial.plan.allow"),
    icon: "gavel",
    run: () => sendSky(scene, "allow", { who: id, faults: declared?.faults ?? [] }),
  };
  return {
    name,
    team: teamOf((riders[0] ?? flier).side),
    image: token?.texture.src,
    riders: riders.map((rider) => rider.name).join(", "),
    height: lengthIn(scene, heightOf(sky, flier)),
    speed:
      isOwn &&
      t(sky.movement === "inTurn" ? "SWV.aerial.roster.left" : "SWV.aerial.roster.speed", {
        feet: lengthIn(scene, sky.movement === "inTurn" ? forward : envelope.speed),
      }),
    status: isPlanning && statusOf(declared, isOwn, isPlayed(air, flier)),
    allow: game.user.isGM && awaitsApproval(declared) && allow,
    plan: isPlayed(air, flier) && plan,
    actions,
  };
}
