import { addLuck, chooseLuck, isOfferedLuck, luckCouldTurn, offerLuck } from "../dice/d20";
import type { Rule } from "../steps/ask";
import { isStanding, type Circle, type CirclePlayer } from "./circle";
import type { CheckEvent } from "./events";

const isHalfling = ({ luck }: CirclePlayer): boolean => luck !== null && luck.factor > 1;

/** S7. The player is asked about their own Luck. A halfling teammate's is not asked for: the GM enters it on a card. */
export function* tryLuck(circle: Circle, player: CirclePlayer, event: CheckEvent): Rule {
  const { check } = event;
  const halfling = circle.seats.find(
    (mate) => mate.team === player.team && mate !== player && isStanding(mate) && isHalfling(mate),
  );
  if (halfling?.luck && luckCouldTurn(check, halfling.luck)) {
    const points = yield* chooseLuck(halfling.id, check, halfling.luck, { purpose: "lentLuck", waits: false });
    event.lent = { who: halfling.id, points };
    halfling.luck.score -= points.value;
    if (points.value > 0) addLuck(check, { points: 0, gain: points.value * halfling.luck.factor, roll: null });
  }
  if (player.luck && isOfferedLuck(check, player.luck)) yield* offerLuck(player.id, check, player.luck);
}
