import { t } from "../../../foundry/i18n";
import type { Match } from "../../../referee/match";
import { isPlayed } from "../../../rules/aerial/flight/envelope";
import { isAhead } from "../../../rules/aerial/flight/phases";
import { isAirborne } from "../../../rules/aerial/sky/flier";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { confirm } from "../../../ui/dialogs";
import type { Button } from "../../../ui/draw";
import { needsAutoPlan, planNpcs } from "../client/flightPlans";
import { fliersInView, orderInView } from "../client/inView";
import { mayFly } from "../referee/permissions";
import { sendAerial } from "../send";
import { combatIn } from "../world/tracker";
import { currentTurn, isDue, leaderOf } from "../world/turnOrder";
import { awaitsApproval } from "./roster";

/** Starts the next round, through the combat tracker if a combat is running. */
async function nextRound(match: Match<Sky>, scene: Scene): Promise<unknown> {
  const combat = combatIn(scene, match.state);
  if (!combat) return sendAerial(match, "round");
  if (isAhead(combat, match.state)) return sendAerial(match, "track");
  if (combat.round < match.state.round) await sendAerial(match, "begin");
  return combat.nextRound();
}

/** While turns are taken, whichever of these play is waiting for is the primary one. */
function turnButtons(match: Match<Sky>, scene: Scene): Button[] {
  const order = orderInView(scene, match.state);
  const current = currentTurn(order);
  const person = current?.played ? leaderOf(current) : undefined;
  const buttons: Button[] = [];
  const npcsWait =
    game.user.isGM &&
    !(person && order.round.npcsResume) &&
    order.turns.some((turn) => !turn.played && isDue(order, turn));
  if (npcsWait) {
    buttons.push({
      label: person ? t("SWV.aerial.sky.npcsLater", { name: person.name }) : t("SWV.aerial.sky.npcs"),
      icon: "users",
      primary: true,
      run: () => sendAerial(match, "npcsAttack"),
    });
  }
  if (current && person && mayFly(game.user, match.state, current.token)) {
    buttons.push({
      label: t("SWV.aerial.sky.endTurn", { name: person.name }),
      icon: "check",
      run: () => sendAerial(match, "endTurn", { who: person.uuid }),
    });
  }
  if (!game.user.isGM) return buttons;
  const primary = !npcsWait && !current;
  return [
    ...buttons,
    { label: t("SWV.aerial.sky.next"), icon: "forward-step", primary, run: () => nextRound(match, scene) },
  ];
}

/** The buttons for moving on to the next turn, phase or round. */
export function roundButtons(match: Match<Sky>): Button[] {
  const { state: sky } = match;
  const scene = game.scenes.get(match.scene ?? "");
  if (!scene) return [];
  if (sky.phase === "act" || (sky.phase === "declare" && sky.movement === "inTurn")) return turnButtons(match, scene);
  if (!game.user.isGM) return [];
  if (sky.phase === "free")
    return [{ label: t("SWV.aerial.sky.begin"), icon: "play", primary: true, run: () => sendAerial(match, "begin") }];

  const { air, fliers } = fliersInView(scene, sky);
  const unready = fliers.filter(
    (flier) => isPlayed(air, flier) && (!sky.plans[flier.id] || awaitsApproval(sky.plans[flier.id])),
  );
  const label = t("SWV.aerial.sky.fly");
  const warning = [...Map.groupBy(unready, (flier) => (isAirborne(sky, flier) ? "unready" : "grounded"))]
    .map(([key, group]) => t(`SWV.aerial.sky.${key}`, { names: group.map(({ name }) => name).join(", ") }))
    .join(" ");
  const npcs: Button = { label: t("SWV.aerial.sky.planNpcs"), icon: "wand-magic-sparkles", run: () => planNpcs(scene) };
  return [
    ...(fliers.some((flier) => needsAutoPlan(air, flier)) ? [npcs] : []),
    {
      label,
      icon: "dove",
      primary: unready.length === 0,
      run: async () => (unready.length === 0 || (await confirm(label, warning))) && sendAerial(match, "fly"),
    },
  ];
}
