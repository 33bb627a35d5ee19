import type { VinesPool } from "../creature";
import { sortFew } from "../lists";
import { otherTeam } from "../team";
import { yardsUpPitch, goalOf, isImperial, isInside, treeAt } from "./arena";
import { poolWith } from "./charms";
import { BLOWS, type VinesBlow, type Slot } from "./choices";
import { diceOf, dodgingPool, goalieOf, holderOf, holds, isActive, moverOf, playerAt, strikingPool } from "./players";
import { boosted, chanceOf, chanceToBeat, type Boost, type Pool } from "./pools";
import { yardsBetween, groundDistance, nearestOnPath, TOLERANCE, type ArenaPoint } from "./space";
import type { FullMatch, Player } from "./state";
import { LINE_UP } from "./teams";

/** Yards within which a player can intercept or check (V19, V21). */
export const REACH = 2;
/** A leap that ends within this many yards of the other team's goalie is contact (V24). */
export const CONTACT = 1;
/** A throw is at difficulty 0 up to here (V17). */
export const EASY_THROW = 50;
/** Further out than this, a shot is seldom worth taking. */
export const SHOOTING_RANGE = EASY_THROW + 10;
/** The goalie's extra dice, for having two straps (V18). */
export const GOALIE_DICE = 2;

const ownPool = (player: Player, pool: VinesPool, boost?: Boost): Pool =>
  poolWith(player, pool, diceOf(player, pool), boost);

/** V14. The goalie stays in the goal tree (V1). */
export function leapRange(player: Player): { horizontal: number; vertical: number } {
  const vertical = player.role === "goalie" ? 0 : player.pools.grab + (player.leapBonus ?? 0);
  return { horizontal: 2 * vertical, vertical };
}

export function withinLeap(player: Player, to: ArenaPoint): boolean {
  const { horizontal, vertical } = leapRange(player);
  return (
    groundDistance(player.at, to) <= horizontal + TOLERANCE && Math.abs(to.z - player.at.z) <= vertical + TOLERANCE
  );
}

/** From a point to the goal that the player attacks. */
export const yardsToGoal = (match: FullMatch, player: Player, from: ArenaPoint): number =>
  yardsBetween(from, goalOf(match.arena, otherTeam(player.team)));

/** V1 */
export const mayUseTrees = (match: FullMatch, { role }: Player): boolean =>
  role === "captain" || (role === "defender" && !match.options.defendersOnVines);

const nearestFirst = (players: Player[], from: ArenaPoint): Player[] =>
  sortFew(players, (a, b) => yardsBetween(from, a.at) - yardsBetween(from, b.at));

/** Opponents who still have their intercept and are within reach of a path, nearest its start first. */
export function inTheWay(match: FullMatch, player: Player, from: ArenaPoint, to: ArenaPoint): Player[] {
  // Nearly everyone is outside the box around the path, which is quick to tell.
  const x = (from.x + to.x) / 2;
  const y = (from.y + to.y) / 2;
  const long = Math.abs(to.x - x) + REACH + 1;
  const wide = Math.abs(to.y - y) + REACH + 1;
  const found: Player[] = [];
  const first = otherTeam(player.team) * LINE_UP.length;
  for (let slot = first; slot < first + LINE_UP.length; slot++) {
    const other = playerAt(match, slot);
    const { at } = other;
    if (Math.abs(at.x - x) > long || Math.abs(at.y - y) > wide || other.intercepted) continue;
    if (yardsBetween(nearestOnPath(from, to, at), at) <= REACH + TOLERANCE && isActive(other)) found.push(other);
  }
  return found.length > 1 ? nearestFirst(found, from) : found;
}

export function checkersOf(match: FullMatch, player: Player, to: ArenaPoint): Player[] {
  const near = inTheWay(match, player, player.at, to);
  return near.length > 0 ? near.filter(({ role }) => role !== "goalie") : near;
}

export function touchesGoalie(match: FullMatch, player: Player, point: ArenaPoint): boolean {
  const team = otherTeam(player.team);
  return yardsBetween(point, goalOf(match.arena, team)) <= CONTACT && goalieOf(match, team) !== undefined;
}

/** Why the player cannot leap there, as the reason of a Refusal. */
export function leapProblem(match: FullMatch, player: Player, to: ArenaPoint): string | null {
  if (player.role === "goalie") return "vinesGoalieStays";
  if (!withinLeap(player, to)) return "vinesTooFar";
  return !mayUseTrees(match, player) && treeAt(match.arena, to) ? "vinesOnlyVines" : null;
}

interface LeapOption {
  problem: string | null;
  /** The leap is allowed, but is this foul. */
  foul: "leaving" | "goalieContact" | null;
  onTree: boolean;
  /** The chance of landing, if nobody stops the leap. */
  chance: number;
  interceptors: Slot[];
}

export function leapOption(match: FullMatch, player: Player, to: ArenaPoint, boost?: Boost): LeapOption {
  const onTree = treeAt(match.arena, to) !== undefined;
  return {
    problem: leapProblem(match, player, to),
    foul: !isInside(match.arena, to) ? "leaving" : touchesGoalie(match, player, to) ? "goalieContact" : null,
    onTree,
    chance: onTree ? chanceOf(ownPool(player, "athletics", boost), 0) : 1,
    interceptors: checkersOf(match, player, to).map(({ slot }) => slot),
  };
}

export interface ThrowOption {
  /** Null for a shot. */
  target: Slot | null;
  yards: number;
  difficulty: number;
  dice: number;
  interceptors: Slot[];
  /** The exact chance, if everyone who can intercept tries and no opponent boosts a roll. */
  chance: number;
}

/** V3, V17 */
function rangeDifficulty(match: FullMatch, thrower: Player, yards: number): number {
  if (yards <= EASY_THROW + TOLERANCE) return 0;
  const poorSight = !isImperial(match.arena) || !thrower.goggles;
  return Math.ceil((yards - EASY_THROW - TOLERANCE) / 10) + Number(poorSight);
}

function throwOption(
  match: FullMatch,
  player: Player,
  target: Player | null,
  from: ArenaPoint,
  boost?: Boost,
): ThrowOption {
  const { arena } = match;
  const to = target?.at ?? goalOf(arena, otherTeam(player.team));
  const yards = yardsBetween(from, to);
  const backwards =
    target !== null && yardsUpPitch(arena, player.team, to) < yardsUpPitch(arena, player.team, from) - TOLERANCE;
  const ease = Number(backwards) + Number(target?.role === "goalie");
  const difficulty = Math.max(0, rangeDifficulty(match, player, yards) - ease);
  const goalie = target ? undefined : goalieOf(match, otherTeam(player.team));
  const rivals = inTheWay(match, player, from, to).filter((rival) => rival !== goalie && !rival.fumbled);
  const pool = ownPool(player, "thrown", boost);
  const chance = chanceOf(
    pool,
    difficulty,
    rivals.map((rival) => boosted(diceOf(rival, "athletics"))),
    goalie ? boosted(diceOf(goalie, "athletics", GOALIE_DICE)) : null,
  );
  const interceptors = rivals.map(({ slot }) => slot);
  return { target: target?.slot ?? null, yards, difficulty, dice: pool.dice, interceptors, chance };
}

export const passOption = (match: FullMatch, player: Player, target: Player, boost?: Boost): ThrowOption =>
  throwOption(match, player, target, player.at, boost);

/** `from` previews a shot from where a leap would end. */
export const shotOption = (match: FullMatch, player: Player, boost?: Boost, from = player.at): ThrowOption =>
  throwOption(match, player, null, from, boost);

export const receiversOf = (match: FullMatch, player: Player): Player[] =>
  match.players.filter((mate) => mate.team === player.team && mate !== player && isActive(mate) && !mate.fumbled);

/** V25. Range counts as it does for a pass, and the target must be beaten outright. */
export function throwAtOption(match: FullMatch, player: Player, target: Player, boost?: Boost): ThrowOption {
  const yards = yardsBetween(player.at, target.at);
  const difficulty = rangeDifficulty(match, player, yards);
  const pool = ownPool(player, "thrown", boost);
  const chance = chanceOf(pool, difficulty, [], boosted(diceOf(target, dodgingPool(target))));
  return { target: target.slot, yards, difficulty, dice: pool.dice, interceptors: [], chance };
}

export const blowsOf = (player: Player): VinesBlow[] => BLOWS.filter((blow) => blow !== "claw" || player.claw);

/** The chance that a blow lands on someone who Carries. */
function blowOdds(player: Player, mover: Player, blow: VinesBlow, boost?: Boost): { dice: number; chance: number } {
  const pool = ownPool(player, strikingPool(player, blow), boost);
  return { dice: pool.dice, chance: chanceToBeat(pool, boosted(diceOf(mover, dodgingPool(mover)))) };
}

/** The cordon's holder, if that is an opponent within this player's reach. */
export function holderInReach(match: FullMatch, player: Player): Player | null {
  const holder = holderOf(match);
  return holder && holder.team !== player.team && yardsBetween(holder.at, player.at) <= REACH + TOLERANCE
    ? holder
    : null;
}

/** V21: the holder, if this player could use their action for a check. */
export function checkTarget(match: FullMatch, player: Player): Player | null {
  const holder = holderInReach(match, player);
  return holder?.role === "goalie" || player.role === "goalie" ? null : holder;
}

interface TurnOptions {
  player: Slot;
  /** Null once the player has leapt, and for a goalie. */
  leap: { horizontal: number; vertical: number } | null;
  passes: ThrowOption[];
  shot: ThrowOption | null;
  throwsAt: ThrowOption[];
  checks: { blow: VinesBlow; target: Slot; dice: number; chance: number }[];
  scoop: boolean;
  grasp: boolean;
}

/** All that the player whose turn it is may still do. */
export function turnOptions(match: FullMatch, boost?: Boost): TurnOptions | null {
  const player = moverOf(match);
  if (!player) return null;
  const { leapt, acted } = match.turn;
  const mayThrow = !acted && holds(match, player);
  const target = acted ? null : checkTarget(match, player);
  const opponents = match.players.filter((other) => other.team !== player.team && isActive(other));
  return {
    player: player.slot,
    leap: leapt || player.role === "goalie" ? null : leapRange(player),
    passes: mayThrow ? receiversOf(match, player).map((mate) => passOption(match, player, mate, boost)) : [],
    shot: mayThrow ? shotOption(match, player, boost) : null,
    throwsAt: mayThrow ? opponents.map((other) => throwAtOption(match, player, other, boost)) : [],
    checks: target
      ? blowsOf(player).map((blow) => ({ blow, target: target.slot, ...blowOdds(player, target, blow, boost) }))
      : [],
    scoop: !acted && holderInReach(match, player) !== null,
    grasp: mayThrow,
  };
}
