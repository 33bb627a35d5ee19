import type { Rule } from "../steps/ask";
import { otherTeam } from "../team";
import { goalOf } from "./arena";
import { judged, react, rolledOption, rollPool, unrolled, type Play } from "./asking";
import { scoreGoal } from "./clock";
import { catchCordon } from "./cordon";
import type { Test } from "./events";
import { expose, setLoose } from "./harm";
import { GOALIE_DICE, passOption, shotOption, throwAtOption, type ThrowOption } from "./options";
import { diceOf, dodgingPool, goalieOf, playerAt } from "./players";
import type { Boost } from "./pools";
import type { Player } from "./state";

const successesLeft = ({ roll, difficulty }: Test): number => roll.successes - difficulty;

/** V19. Returns whether someone took it. */
function* intercepted(play: Play, thrower: Player, { interceptors }: ThrowOption, left: number): Rule<boolean> {
  for (const slot of interceptors) {
    const player = playerAt(play.match, slot);
    const attempt = rolledOption("try" as const, diceOf(player, "athletics"), { difficulty: left + 1 });
    const { choice, boost } = yield* react(play, player, {
      purpose: "intercept",
      against: thrower,
      options: [attempt, unrolled("letGo")],
      good: attempt.chance > 0 ? "try" : "letGo",
      bad: "letGo",
    });
    if (choice === "letGo") continue;
    player.intercepted = true;
    const test = judged(yield* rollPool(play, player, "athletics", "interception", boost), left + 1);
    play.events.push({ type: "intercept", player: slot, thrower: thrower.slot, ...test });
    if (!test.success) continue;
    player.tally.interceptions += 1;
    yield* catchCordon(play, player, "intercept");
    return true;
  }
  return false;
}

/** V17, V20 */
export function* pass(play: Play, player: Player, target: Player, boost?: Boost): Rule {
  const option = passOption(play.match, player, target);
  const test = judged(yield* rollPool(play, player, "thrown", "pass", boost), option.difficulty);
  player.tally.passes += 1;
  play.events.push({ type: "pass", player: player.slot, target: target.slot, yards: option.yards, ...test });
  if (!test.success) return setLoose(play, target.at);
  if (yield* intercepted(play, player, option, successesLeft(test))) return;
  player.tally.completed += 1;
  yield* catchCordon(play, target, "catch");
}

/** V18: a tie is a save. */
function* saves(play: Play, goalie: Player, shooter: Player, left: number): Rule<boolean> {
  const dice = diceOf(goalie, "athletics", GOALIE_DICE);
  const { boost } = yield* react(play, goalie, {
    purpose: "save",
    against: shooter,
    options: [rolledOption("roll", dice, { difficulty: left })],
    good: "roll",
    bad: "roll",
  });
  const test = judged(yield* rollPool(play, goalie, "athletics", "saveShot", boost, GOALIE_DICE), left);
  play.events.push({ type: "save", player: goalie.slot, shooter: shooter.slot, ...test });
  return test.success;
}

/** V18 */
export function* shoot(play: Play, player: Player, boost?: Boost): Rule {
  const { match } = play;
  const option = shotOption(match, player);
  const test = judged(yield* rollPool(play, player, "thrown", "shot", boost), option.difficulty);
  const left = successesLeft(test);
  player.tally.shots += 1;
  match.cordon.roundsHeld = 0;
  play.events.push({ type: "shot", player: player.slot, yards: option.yards, ...test });
  if (test.success && (yield* intercepted(play, player, option, left))) return;

  const goalie = goalieOf(match, otherTeam(player.team));
  if (!goalie) {
    if (test.success) scoreGoal(play, player.team, player);
    else setLoose(play, goalOf(match.arena, otherTeam(player.team)));
  } else if (left <= 0 || (yield* saves(play, goalie, player, left))) {
    goalie.tally.saves += 1;
    yield* catchCordon(play, goalie, "save");
  } else {
    scoreGoal(play, player.team, player);
  }
}

/** V25 */
export function* throwAt(play: Play, player: Player, target: Player, boost?: Boost): Rule {
  const { difficulty } = throwAtOption(play.match, player, target);
  const roll = yield* rollPool(play, player, "thrown", "throwAt", boost);
  const dodge = yield* rollPool(play, target, dodgingPool(target), "dodge");
  const hit = roll.successes - difficulty > dodge.successes;
  play.events.push({ type: "throwAt", player: player.slot, target: target.slot, roll, dodge, hit });
  setLoose(play, target.at);
  if (hit) yield* expose(play, target, 2);
}
