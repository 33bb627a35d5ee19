import { otherTeam } from "../../team";
import { goalOf } from "../arena";
import type { Move } from "../choices";
import { STALLING } from "../clock";
import {
  checkersOf,
  EASY_THROW,
  GOALIE_DICE,
  leapRange,
  passOption,
  receiversOf,
  SHOOTING_RANGE,
  shotOption,
  yardsToGoal,
} from "../options";
import { diceOf, goalieOf } from "../players";
import { boosted, chanceOf } from "../pools";
import { groundDistance, yardsBetween, type ArenaPoint } from "../space";
import type { FullMatch, Player } from "../state";
import { markersOn, waysRound } from "./height";
import { threatsAt, vineTowards } from "./routes";

/** With more yards than this to go, there is time to pass to the best thrower before the shot. */
const ROOM_TO_PASS = 15;

/** A move, and roughly the chance of a goal from this possession if the holder makes it. */
interface Plan {
  move: Move;
  value: number;
}

/** The share of its value that a possession keeps for each yard to go, nearby opponent, check, pass and lost round. */
const KEPT = { yard: 0.98, threat: 0.78, check: 0.8, pass: 0.97, round: 0.8 };

const HOPELESS = 0.01;

/** Radians off the straight line to the goal. */
const HEADINGS = [0, 0.7, -0.7, 1.5, -1.5];

/** The value to the holder's team of a given player having the cordon at a given point. */
type Rating = (player: Player, at: ArenaPoint) => number;

function attacking(match: FullMatch, holder: Player): Rating {
  const goal = goalOf(match.arena, otherTeam(holder.team));
  const goalie = goalieOf(match, otherTeam(holder.team));
  const keeper = goalie ? boosted(diceOf(goalie, "athletics", GOALIE_DICE)) : null;
  const finishWith = (dice: number): number => chanceOf(boosted(dice), 0, [], keeper);
  let most = diceOf(holder, "thrown");
  for (const mate of receiversOf(match, holder)) most = Math.max(most, diceOf(mate, "thrown"));
  const best = finishWith(most);
  return (player, at) => {
    const toGo = yardsBetween(at, goal) - EASY_THROW;
    const finish = toGo > ROOM_TO_PASS ? best : finishWith(diceOf(player, "thrown"));
    return finish * KEPT.yard ** Math.max(0, toGo) * KEPT.threat ** threatsAt(match, player, at);
  };
}

/** The chance that a stalling player keeps the cordon from each opponent within reach. */
const SAFE_FROM_THREAT = 0.6;

const keepingAway =
  (match: FullMatch): Rating =>
  (player, at) =>
    SAFE_FROM_THREAT ** threatsAt(match, player, at);

function leaps(match: FullMatch, player: Player, rate: Rating): Plan[] {
  const goal = goalOf(match.arena, otherTeam(player.team));
  const { at } = player;
  const ahead = Math.atan2(goal.y - at.y, goal.x - at.x);
  const { horizontal } = leapRange(player);
  // The headings are mirrored for a player on the other wing. One in the middle, whose wing is 0, takes them as they are.
  const mirror = player.wing || 1;
  const ends: ArenaPoint[] = [];
  for (const heading of HEADINGS) {
    const angle = ahead + heading * mirror;
    const aim = {
      x: at.x + Math.cos(angle) * horizontal,
      y: at.y + Math.sin(angle) * horizontal,
      z: (at.z + goal.z) / 2,
    };
    const to = vineTowards(match, player, aim);
    if (!to) continue;
    ends.push(to);
    if (heading !== 0) continue;
    const markers = markersOn(match, player, to);
    // A full leap straight into open space cannot be bettered.
    if (markers.length === 0 && groundDistance(at, to) > horizontal - 1 && threatsAt(match, player, to) === 0) break;
    for (const round of waysRound(match, player, markers)) ends.push(round.to);
  }
  return ends.map((to) => {
    const shot =
      !match.turn.acted && yardsBetween(to, goal) <= SHOOTING_RANGE ? shotOption(match, player, undefined, to) : null;
    const worth = Math.max(rate(player, to) * KEPT.round, shot?.chance ?? 0);
    return { move: { type: "leap", to }, value: worth * KEPT.check ** checkersOf(match, player, to).length };
  });
}

/** Leaves out those that would be worth less than `least` even if they were sure to arrive. */
function passes(match: FullMatch, player: Player, rate: Rating, least: number): Plan[] {
  const plans: Plan[] = [];
  for (const mate of receiversOf(match, player)) {
    if (yardsBetween(mate.at, player.at) > EASY_THROW * 2) continue;
    const rating = rate(mate, mate.at);
    const kept = match.order.includes(mate.slot) ? KEPT.pass : KEPT.pass * KEPT.round;
    if (rating * kept < least) continue;
    const value = passOption(match, player, mate).chance * rating * kept;
    plans.push({ move: { type: "pass", target: mate.slot }, value });
  }
  return plans;
}

const bestOf = (plans: Plan[]): Plan | undefined =>
  plans.reduce<Plan | undefined>((best, plan) => (best && best.value >= plan.value ? best : plan), undefined);

/** For one who is throwing the match: the worst throw that is not absurd. */
const worstOf = (plans: Plan[]): Plan | undefined =>
  bestOf(plans.filter(({ value }) => value > HOPELESS).map(({ move, value }) => ({ move, value: -value })));

/** A pass that fails is loose beside its receiver (V20), so even a hopeless one is better than a shot from far out. */
function sensible(match: FullMatch, player: Player, move: Move): Move {
  if (move.type !== "shoot" || yardsToGoal(match, player, player.at) <= EASY_THROW * 2) return move;
  if (shotOption(match, player).chance > HOPELESS) return move;
  const away = (mate: Player): number => yardsBetween(mate.at, player.at);
  const [nearest] = receiversOf(match, player).sort((a, b) => away(a) - away(b));
  return nearest ? { type: "pass", target: nearest.slot } : move;
}

export function moveWithCordon(match: FullMatch, player: Player, losingOnPurpose: boolean): Move {
  const { cordon, turn, score } = match;
  const lastRound = match.round >= match.options.halfRounds || cordon.roundsHeld >= STALLING.rounds - 1;
  const stalls =
    match.teams[player.team].tactic === "stall" && score[player.team] > score[otherTeam(player.team)] && !lastRound;
  const rate = stalls ? keepingAway(match) : attacking(match, player);
  const mayLeap = !turn.leapt && player.role !== "goalie";
  const leap = mayLeap ? bestOf(leaps(match, player, rate)) : undefined;
  const wait: Plan = { move: { type: "endTurn" }, value: rate(player, player.at) * (stalls ? 1 : KEPT.round) };
  if (turn.acted) return (leap && leap.value > wait.value ? leap : wait).move;

  // A leap that nobody can stop costs nothing, and the throw can still follow it.
  const gains = !losingOnPurpose && leap !== undefined && leap.value > wait.value;
  if (gains && leap.move.type === "leap" && checkersOf(match, player, leap.move.to).length === 0) return leap.move;

  const shot: Plan = { move: { type: "shoot" }, value: stalls ? 0 : shotOption(match, player).chance };
  if (losingOnPurpose)
    return sensible(match, player, (worstOf([shot, ...passes(match, player, rate, 0)]) ?? shot).move);
  if (lastRound && shot.value > HOPELESS) return shot.move;
  const throws = [shot, ...passes(match, player, rate, Math.max(shot.value, leap?.value ?? 0))];
  const mayWait = cordon.turnsHeld < STALLING.turns - 1;
  return sensible(
    match,
    player,
    (bestOf([...(mayWait ? [wait] : []), ...throws, ...(leap ? [leap] : [])]) ?? shot).move,
  );
}
