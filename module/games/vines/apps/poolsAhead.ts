// Which pools a player may be about to roll, so that they are offered only the Charms that could help.
import type { VinesPool } from "../../../rules/creature";
import type { Question } from "../../../rules/steps/replay";
import { checkTarget, mayUseTrees } from "../../../rules/vines/options";
import { dodgingPool, holds, strikingPool } from "../../../rules/vines/players";
import type { Player } from "../../../rules/vines/state";
import type { StoredVinesMatch } from "../referee/state";

/** The pool that is rolled for one answer to a reaction. */
export function poolOfChoice(player: Player, choice: string): VinesPool {
  switch (choice) {
    case "shoulder":
    case "knee":
    case "strap":
    case "claw":
      return strikingPool(player, choice);
    case "tackle":
      return strikingPool(player, "knee");
    case "strapTackle":
      return strikingPool(player, "strap");
    case "carry":
      return dodgingPool(player);
    case "keep":
    case "drop":
      return "grab";
    default:
      return "athletics";
  }
}

export function poolsAhead(stored: StoredVinesMatch, player: Player): VinesPool[] {
  const { match } = stored.state;
  const question = stored.question as Question<"vines"> | null;
  if (question?.purpose === "boost") return [question.detail.pool];
  if (question && "options" in question.detail) {
    return question.detail.options.flatMap(({ choice, dice }) => (dice === null ? [] : poolOfChoice(player, choice)));
  }
  const blows = checkTarget(match, player) ? (["knee", "strap", "claw"] as const) : [];
  const action: VinesPool[] = holds(match, player) ? ["thrown"] : blows.map((blow) => strikingPool(player, blow));
  const mayLand = !match.turn.leapt && mayUseTrees(match, player);
  return [...(match.turn.acted ? [] : action), ...(mayLand ? (["athletics"] as const) : [])];
}
