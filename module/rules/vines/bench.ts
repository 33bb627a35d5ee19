// Substitutes. The article has none, so all of this is our ruling (V1).
import { Refusal, required } from "../refusal";
import type { Team } from "../team";
import type { Arena } from "./arena";
import type { Slot } from "./choices";
import type { VinesEvent } from "./events";
import { isActive, numberOf, penaltyOf, playerAt, startOf } from "./players";
import type { ArenaPoint } from "./space";
import type { FullMatch, Player } from "./state";

/** Yards from the side of the arena to the benches, and between two seats. */
const GAP = 6;

/** A team's seats run from the middle of the pitch towards its own goal. */
export const benchSeat = (arena: Arena, team: Team, seat: number): ArenaPoint => ({
  x: arena.length / 2 + (team === 0 ? -GAP : GAP) * (seat + 1),
  y: arena.width + GAP,
  z: 0,
});

/** Whenever a tip-off is to come: before the match, after a goal and between halves. */
export const isStoppage = ({ phase }: FullMatch): boolean => phase !== "play" && phase !== "over";

/** A team must serve out its penalties short-handed. */
export const mayBeReplaced = ({ barred, away }: Player): boolean =>
  barred !== "ejected" && away?.reason !== "suspended";

/** Whether a team is a player short for longer than a few rounds, and has someone on its bench to bring on. */
export const needsSubstitute = ({ players, bench = [] }: FullMatch): boolean =>
  players.some(
    (off) =>
      !isActive({ ...off, away: null }) &&
      mayBeReplaced(off) &&
      bench.some((on) => on.team === off.team && isActive(on)),
  );

/** The substitute takes the role of the player in `slot`, who takes their seat and may come back later. */
export function substitute(match: FullMatch, slot: Slot, id: string, events: VinesEvent[]): void {
  if (!isStoppage(match)) throw new Refusal("vinesNoStoppage");
  const { bench = [], firstGoal } = match;
  const off = playerAt(match, slot);
  const seated = bench.find((player) => player.id === id && player.team === off.team);
  const on = required(seated, "vinesNotOnBench", { team: match.teams[off.team].name });
  if (on.barred) throw new Refusal("vinesOutOfMatch", { name: on.name });
  if (!mayBeReplaced(off)) throw new Refusal("vinesServesPenalty", { name: off.name });

  const { role, wing } = off;
  match.players[slot] = { ...on, slot, role, wing, unused: false, at: startOf(match, off) };
  match.bench = bench.with(bench.indexOf(on), { ...off, number: numberOf(off), at: on.at });
  if (firstGoal?.player === slot) match.firstGoal = { id: off.id, ...firstGoal };
  for (const team of match.teams) if (team.grudge === slot) team.grudge = null;
  events.push({ type: "substitution", player: slot, off: { id: off.id, name: off.name } });
}

const needOfRest = (player: Player): number => (isActive(player) ? penaltyOf(player) : Number.MAX_SAFE_INTEGER);

/** Whom a substitute had best replace: whoever is worst off, and else a generated player, in their own role if possible. */
export function nextOff(
  mates: Player[],
  substitute: Player,
  isGenerated: (player: Player) => boolean,
): Player | undefined {
  const reasons = [
    needOfRest,
    isGenerated,
    ({ isPerson }: Player) => !isPerson,
    ({ role }: Player) => role === substitute.role,
    ({ role }: Player) => role !== "captain",
  ];
  return mates.toSorted((a, b) => reasons.reduce((lead, reason) => lead || +reason(b) - +reason(a), 0))[0];
}
