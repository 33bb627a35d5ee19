import type { VinesPool } from "../creature";
import { at } from "../lists";
import type { Team } from "../team";
import { startPosition } from "./arena";
import type { VinesBlow, Slot } from "./choices";
import { yardsBetween, type ArenaPoint } from "./space";
import type { Absence, FullMatch, Player } from "./state";

/** `at` would do, but it sees every kind of list, and the simulator calls this more than anything else. */
export function playerAt(match: FullMatch, slot: Slot): Player {
  const player = match.players[slot];
  if (!player) throw new RangeError(`No player in slot ${slot}`);
  return player;
}

/** The twelve on the pitch, and then the bench. */
export const everyone = ({ players, bench }: Pick<FullMatch, "players" | "bench">): Player[] =>
  bench ? [...players, ...bench] : players;

export const numberOf = (player: Player): number => player.number ?? player.slot;

export const holderOf = (match: FullMatch): Player | null =>
  match.cordon.holder === null ? null : playerAt(match, match.cordon.holder);

export const holds = (match: FullMatch, player: Player): boolean => match.cordon.holder === player.slot;

/** Whose turn it is; nobody's between rounds. */
export const moverOf = (match: FullMatch): Player | null =>
  match.order[0] === undefined ? null : playerAt(match, match.order[0]);

/** Before a tip-off the referee holds it above the centre. */
export const cordonAt = (match: FullMatch): ArenaPoint =>
  holderOf(match)?.at ??
  match.cordon.loose ?? { x: match.arena.length / 2, y: match.arena.width / 2, z: match.arena.height };

/** The fields that decide a player's dice penalty. A sheet outside any match can supply them too. */
type Condition = Pick<Player, "wounds" | "bashing" | "lethal" | "healthLevels" | "stunned" | "euphoria">;

export const levelsLost = (player: Condition): number => player.wounds + player.bashing + player.lethal;

/** Why a player is out of play, or null if they are in play. */
export function absenceOf(player: Player): Absence | null {
  if (player.barred) return player.barred;
  if (player.down) return "down";
  if (levelsLost(player) > player.healthLevels.length) return "incapacitated";
  if (player.euphoria > player.stamina) return "euphoric";
  return player.away?.reason ?? null;
}

export const isActive = (player: Player): boolean => absenceOf(player) === null;

const activeOf = (match: FullMatch, team: Team): Player[] =>
  match.players.filter((player) => player.team === team && isActive(player));

export const goalieOf = (match: FullMatch, team: Team): Player | undefined =>
  match.players.find((player) => player.team === team && player.role === "goalie" && isActive(player));

function nearest(players: readonly Player[], point: ArenaPoint): Player | undefined {
  let best: Player | undefined;
  for (const player of players)
    if (!best || yardsBetween(player.at, point) < yardsBetween(best.at, point)) best = player;
  return best;
}

/** The captain or, if the captain is out of play, the nearest active teammate (V12). */
export function captainOf(match: FullMatch, team: Team, near?: ArenaPoint): Player | undefined {
  const captain = match.players.find((player) => player.team === team && player.role === "captain");
  if (!captain || isActive(captain)) return captain;
  return nearest(activeOf(match, team), near ?? captain.at);
}

export const startOf = (
  { arena }: Pick<FullMatch, "arena">,
  player: Pick<Player, "team" | "role" | "wing">,
): ArenaPoint => startPosition(arena, player.team, player.role, player.wing);

/** Dice lost to wounds, stun and euphoria (V8, V10, V22, V25). */
export function penaltyOf(player: Condition): number {
  const level = Math.min(levelsLost(player), player.healthLevels.length);
  return (level > 0 ? at(player.healthLevels, level - 1) : 0) + (player.stunned > 0 ? 2 : 0) + player.euphoria;
}

/** A player's dice after penalties, never below one (V8). */
export const diceOf = (player: Player, pool: VinesPool, bonus = 0): number =>
  Math.max(1, player.pools[pool] + bonus - penaltyOf(player));

const better = ({ pools }: Player, first: VinesPool, second: VinesPool): VinesPool =>
  pools[first] >= pools[second] ? first : second;

/** V21, V26: the best pool that the blow allows. */
export const strikingPool = (player: Player, blow: VinesBlow): VinesPool =>
  blow === "claw" ? "melee" : better(player, "athletics", blow === "strap" ? "melee" : "brawl");

/** V22, V25 */
export const dodgingPool = (player: Player): VinesPool => better(player, "athletics", "dodge");
