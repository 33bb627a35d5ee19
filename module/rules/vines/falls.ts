import type { Rule } from "../steps/ask";
import { floorUnder } from "./arena";
import { judged, react, rolledOption, rollPool, type Play, type Reacted } from "./asking";
import { foul } from "./fouls";
import { damage, dropCordon, sendAway } from "./harm";
import { diceOf, holds, isActive, startOf } from "./players";
import type { Player } from "./state";

const GRAB_DIFFICULTY = { keep: 4, drop: 2 };
const GRAB_DROP = 5;
const YARDS_A_DIE = 5;
const ROUNDS_TO_CLIMB_BACK = 3;

/** V16: from the given height in the arena, down to the ground. */
export function* fallToGround(play: Play, player: Player, height: number): Rule {
  const yards = Math.max(0, height + play.match.arena.floor);
  dropCordon(play, player);
  play.events.push({ type: "fell", player: player.slot, yards });
  if (yards >= YARDS_A_DIE) yield* damage(play, player, Math.floor(yards / YARDS_A_DIE), false, null);
  if (isActive(player)) sendAway(play, player, "fallen", ROUNDS_TO_CLIMB_BACK);
  else player.at = startOf(play.match, player);
}

function* chooseGrab(play: Play, player: Player): Rule<Reacted<"grab">> {
  const dice = diceOf(player, "grab");
  const keep = rolledOption("keep" as const, dice, { difficulty: GRAB_DIFFICULTY.keep });
  const drop = rolledOption("drop" as const, dice, { difficulty: GRAB_DIFFICULTY.drop });
  const [good, bad] = keep.chance > 0.5 ? (["keep", "drop"] as const) : (["drop", "keep"] as const);
  return yield* react(play, player, { purpose: "grab", against: null, options: [keep, drop], good, bad });
}

/** V16. `by` is whoever struck the player. */
export function* loseFooting(play: Play, player: Player, by: Player | null): Rule {
  const { match } = play;
  const held = holds(match, player);
  player.tally.falls += 1;
  const { choice, boost }: Reacted<"grab"> = held ? yield* chooseGrab(play, player) : { choice: "drop" };
  if (choice === "drop") dropCordon(play, player);
  const test = judged(yield* rollPool(play, player, "grab", "grabVine", boost), GRAB_DIFFICULTY[choice]);
  play.events.push({ type: "grab", player: player.slot, keeping: choice === "keep", ...test });
  if (test.success) {
    player.at = { ...player.at, z: Math.max(floorUnder(match.arena, player.at), player.at.z - GRAB_DROP) };
    return;
  }
  yield* fallToGround(play, player, player.at.z);
  // The coach calls it deliberate if the victim's team did not even have the cordon.
  if (by && (yield* foul(play, "knockingOut", by, match.cordon.team !== player.team))) return;
  yield* foul(play, "leaving", player);
}
