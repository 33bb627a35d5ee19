import { Refusal, required } from "../refusal";
import type { Rule } from "../steps/ask";
import { isStopped, type Play } from "./asking";
import { resolveCheck } from "./checks";
import type { Move } from "./choices";
import { endRound, forfeit, mustForfeit, STALLING } from "./clock";
import { catchCordon, scramble } from "./cordon";
import { foul } from "./fouls";
import { bar } from "./harm";
import { leap } from "./leaps";
import { blowsOf, checkTarget, holderInReach, leapProblem, receiversOf } from "./options";
import { holderOf, holds, isActive, moverOf, playerAt } from "./players";
import type { FullMatch, Player } from "./state";
import { pass, shoot, throwAt } from "./throws";

/** Why the player cannot make this move, as the reason of a Refusal. */
function moveProblem(match: FullMatch, player: Player, move: Move): string | null {
  if (match.phase === "over") return "vinesOver";
  if (moverOf(match) !== player) return "vinesNotHisTurn";
  if (move.type === "endTurn") return null;
  if (move.type === "leap") return match.turn.leapt ? "vinesAlreadyLeapt" : leapProblem(match, player, move.to);
  if (match.turn.acted) return "vinesAlreadyActed";
  if (move.type === "scoop") return holderInReach(match, player) ? null : "vinesNobodyInReach";
  if (move.type === "check") {
    if (!blowsOf(player).includes(move.blow)) return "vinesNoClaw";
    return checkTarget(match, player) ? null : "vinesNobodyInReach";
  }
  if (!holds(match, player)) return "vinesNoCordon";
  if (move.type === "shoot" || move.type === "grasp") return null;
  const target = playerAt(match, move.target);
  if (move.type === "pass") return receiversOf(match, player).includes(target) ? null : "vinesCannotCatch";
  return target.team !== player.team && isActive(target) ? null : "vinesNotAnOpponent";
}

export function checkMove(match: FullMatch, player: Player, move: Move): Move {
  const problem = moveProblem(match, player, move);
  if (problem) throw new Refusal(problem, { name: player.name });
  return move;
}

/** V24. The sap causes a coma whether or not the referee calls the foul. */
function* grasp(play: Play, player: Player): Rule {
  yield* foul(play, "bareHands", player);
  if (!player.immune) bar(play, player, "coma");
}

function* scoop(play: Play, player: Player): Rule {
  if (!(yield* foul(play, "scooping", player))) yield* catchCordon(play, player, "scoop");
}

function ruleFor(play: Play, player: Player, move: Exclude<Move, { type: "endTurn" }>): Rule<unknown> {
  switch (move.type) {
    case "leap":
      return leap(play, player, move.to, move.boost);
    case "pass":
      return pass(play, player, playerAt(play.match, move.target), move.boost);
    case "shoot":
      return shoot(play, player, move.boost);
    case "throwAt":
      return throwAt(play, player, playerAt(play.match, move.target), move.boost);
    case "check":
      return resolveCheck(play, player, required(holderOf(play.match), "vinesNoCordon"), move.blow, move.boost);
    case "scoop":
      return scoop(play, player);
    case "grasp":
      return grasp(play, player);
  }
}

const isUnsettled = (match: FullMatch): boolean => match.cordon.loose !== null || mustForfeit(match);

/** Plays out any scramble or forfeit. Afterwards someone holds the cordon, or play has stopped. */
export function* settleCordon(play: Play): Rule {
  const { match } = play;
  while (isUnsettled(match)) {
    if (mustForfeit(match)) yield* forfeit(play);
    else if (match.cordon.loose) yield* scramble(play, match.cordon.loose);
  }
}

function hasMoveLeft(match: FullMatch, player: Player): boolean {
  if (!match.turn.leapt && player.role !== "goalie") return true;
  return !match.turn.acted && (holds(match, player) || holderInReach(match, player) !== null);
}

/** Settles what has just happened in the mover's turn, and goes on to the next turn if this one is over. */
export function* continueTurn(play: Play, mover: Player, done = false): Rule {
  const { match } = play;
  if (isUnsettled(match)) yield* settleCordon(play);
  if (!done && !isStopped(play) && isActive(mover) && hasMoveLeft(match, mover)) return;
  if (!isStopped(play) && holds(match, mover) && ++match.cordon.turnsHeld >= STALLING.turns) {
    match.cordon.turnsHeld = 0;
    yield* foul(play, "stalling", mover);
  }
  match.turn = { leapt: false, acted: false };
  mover.leapBonus &&= 0;
  do match.order.shift();
  while (!isStopped(play) && !isActive(playerAt(match, match.order[0] ?? 0)));
  if (isStopped(play)) yield* endRound(play);
}

/** V11. The move must be a legal one. */
export function* makeMove(play: Play, player: Player, move: Move): Rule {
  if (move.type !== "endTurn") {
    if (move.type === "leap") play.match.turn.leapt = true;
    else play.match.turn.acted = true;
    yield* ruleFor(play, player, move);
  }
  yield* continueTurn(play, player, move.type === "endTurn");
}
