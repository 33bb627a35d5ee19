import { t } from "../../../foundry/i18n";
import { canSee } from "../../../foundry/tokens";
import type { Match } from "../../../referee/match";
import { isPlayed } from "../../../rules/aerial/flight/envelope";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { fliersInView, orderInView } from "../client/inView";
import { mayFly } from "../referee/permissions";
import { currentTurn, leaderOf } from "../world/turnOrder";

/** Whose turn it is, for everyone but that player. With no initiative order, anyone may act. */
function awaitedTurn(scene: Scene, sky: Sky): string[] {
  const order = orderInView(scene, sky);
  const turn = currentTurn(order);
  if (!turn?.played) return order.combat && !game.user.isGM ? [t("SWV.prompt.theGM")] : [];
  if (!game.user.isGM && mayFly(game.user, sky, turn.token)) return [];
  const { uuid, name } = leaderOf(turn);
  return [canSee(uuid) ? name : t("SWV.unseen")];
}

/** While flights are planned, the table waits for each player's flier, and then for the GM. */
export function awaitedFliers({ state: sky, scene: sceneId }: Match<Sky>): string[] | undefined {
  const scene = game.scenes.get(sceneId ?? "");
  if (!scene || sky.phase === "free") return [];
  if (sky.phase === "act" || sky.movement === "inTurn") return awaitedTurn(scene, sky);
  const { air, fliers } = fliersInView(scene, sky);
  const planning = fliers.filter((flier) => isPlayed(air, flier) && !sky.plans[flier.id]);
  return planning.length > 0 ? planning.map(({ name }) => name) : undefined;
}
