import type { Rule } from "../steps/ask";
import { isImperial, isInside, treeAt } from "./arena";
import { judged, rollPool, type Play } from "./asking";
import { resolveCheck, chooseBlow } from "./checks";
import { loseFooting, fallToGround } from "./falls";
import { foul } from "./fouls";
import { checkersOf, touchesGoalie } from "./options";
import { holds } from "./players";
import type { Boost } from "./pools";
import { nearestOnPath, type ArenaPoint } from "./space";
import type { Player } from "./state";

/** V24. A forest has vines outside the arena too, so there the player swings back and does not fall. */
function* leaveArena(play: Play, player: Player, to: ArenaPoint): Rule {
  if (isImperial(play.match.arena)) {
    player.tally.falls += 1;
    yield* fallToGround(play, player, to.z);
  }
  yield* foul(play, "leaving", player);
}

/** V14, V15, V21 */
export function* leap(play: Play, player: Player, to: ArenaPoint, boost?: Boost): Rule {
  const { match, events } = play;
  const from = player.at;
  player.leapBonus &&= 0;
  const flight = { type: "leap" as const, player: player.slot, from, to, withCordon: holds(match, player) };
  events.push(flight);
  for (const checker of checkersOf(match, player, to)) {
    const reaction = yield* chooseBlow(play, checker, player);
    if (reaction.choice === "letGo") continue;
    checker.intercepted = true;
    const meeting = nearestOnPath(from, to, checker.at);
    if (isInside(match.arena, meeting)) player.at = meeting;
    const reached = player.at;
    // The card shows how far the player got, and not how far they meant to go.
    if (!(yield* resolveCheck(play, checker, player, reaction.choice, reaction.boost)))
      return void (flight.to = reached);
  }
  if (!isInside(match.arena, to)) return yield* leaveArena(play, player, to);
  player.at = to;
  if (touchesGoalie(match, player, to)) {
    yield* foul(play, "goalieContact", player);
  } else if (treeAt(match.arena, to)) {
    const test = judged(yield* rollPool(play, player, "athletics", "landing", boost), 0);
    events.push({ type: "landing", player: player.slot, cause: "tree", ...test });
    if (!test.success) yield* loseFooting(play, player, null);
  }
}
