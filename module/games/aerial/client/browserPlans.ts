import * as v from "valibot";
import { t } from "../../../foundry/i18n";
import { matchStore } from "../../../referee";
import { isLive } from "../../../referee/match";
import { PlanSchema } from "../../../rules/aerial/sky/sky";
import { moveIntoWorld } from "../../../ui/browserData";
import { sendAerial } from "../send";
import { browserPlans } from "../settings";
import { isSky } from "./displayedSky";

/** Hands in the hidden plans that 0.1.0 left in this browser. */
export function moveBrowserPlans(): void {
  const [entry, where] = [v.tuple([v.string(), PlanSchema]), t("SWV.aerial.plan.store")];
  moveIntoWorld({ setting: browserPlans, kind: "sealedPlans", list: "plans", entry, where }, async (held) => {
    const moved: typeof held = [];
    for (const match of matchStore.all().filter(isSky).filter(isLive)) {
      const missing = Object.values(match.state.plans).filter(({ by, plan }) => by === game.user.id && !plan);
      const plans = held.filter(([name]) => missing.some(({ seal }) => seal === name));
      if (plans.length > 0) await sendAerial(match, "restorePlans", plans);
      moved.push(...plans);
    }
    return moved;
  });
}
