import * as v from "valibot";
import { decode, encode } from "../../../data/stored";
import { attempt } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import type { Match } from "../../../referee/match";
import type { RevealedPlan } from "../../../rules/aerial/flight/phases";
import { PlanSchema, type Declaration, type Plan, type Sky } from "../../../rules/aerial/sky/sky";
import { displayedMatches, onMatchDisplayed } from "../../../ui/displayedMatches";
import { sendAerial } from "../send";
import { sealedPlans } from "../settings";
import { isSky } from "./displayedSky";

// Every client can read whatever is stored in the world, so a hidden plan stays in the browser in which it was made.

const Stored = v.object({ plans: v.array(v.tuple([v.string(), PlanSchema])) });
const MOST_KEPT = 500;

/** This browser's plans, by seal. The setting only carries them over a reload, so planning goes on if it cannot be read. */
const held = new Map<string, Plan>();

function readStored(): [string, Plan][] {
  const text = sealedPlans.get();
  return text ? decode("sealedPlans", Stored, text, t("SWV.aerial.plan.store")).plans : [];
}

export async function keepPlans(plans: [seal: string, plan: Plan][]): Promise<void> {
  for (const [seal, plan] of plans) held.set(seal, plan);
  await attempt(() => sealedPlans.set(encode("sealedPlans", { plans: [...readStored(), ...plans].slice(-MOST_KEPT) })));
}

/** The plan behind a declaration, if this user may know it. */
export const knownPlan = (declared: Declaration | undefined): Plan | undefined =>
  declared?.plan ?? (declared?.by === game.user.id ? held.get(declared.seal) : undefined);

/** The hidden plans that this browser holds. */
export function plansToReveal(sky: Sky): RevealedPlan[] {
  return Object.entries(sky.plans).flatMap(([who, declared]) => {
    const plan = knownPlan(declared);
    return plan && !declared.plan ? [{ who, seal: declared.seal, plan }] : [];
  });
}

async function revealIfDue(match: Match | undefined): Promise<void> {
  if (!isSky(match) || match.state.phase !== "reveal") return;
  const plans = plansToReveal(match.state);
  if (plans.length > 0) await sendAerial(match, "show", plans);
}

export function registerSealedPlans(): void {
  void attempt(() => readStored().forEach(([seal, plan]) => held.set(seal, plan)));
  displayedMatches().forEach((match) => void attempt(() => revealIfDue(match)));
  onMatchDisplayed((_id, match, previous) => {
    if (!isSky(previous) || previous.state.phase !== "reveal") void attempt(() => revealIfDue(match));
  });
}
