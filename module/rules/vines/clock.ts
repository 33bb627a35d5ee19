import { dice } from "../dice/formula";
import { at, sortFew } from "../lists";
import { roll, type Rule } from "../steps/ask";
import { leader, TEAMS, type Pair, type Team } from "../team";
import type { Play } from "./asking";
import { returnToReferee } from "./cordon";
import { foul } from "./fouls";
import { recover, rest } from "./harm";
import { holderOf, isActive, playerAt } from "./players";
import {
  isDeadlock,
  playQuickHalf,
  ratingsOf,
  REFEREE,
  type QuickEvent,
  type QuickMatch,
  type RatedTeam,
} from "./quick";
import type { FullMatch, Player } from "./state";
import { LINE_UP } from "./teams";

/** V12 */
export const STALLING = { turns: 3, rounds: 15 };

const INITIATIVE = dice(12, 10);

function stopPlay(match: FullMatch, phase: FullMatch["phase"]): void {
  match.phase = phase;
  match.order = [];
  returnToReferee(match);
}

function finish({ match, events }: Play, winner: Team, by: NonNullable<FullMatch["result"]>["by"]): void {
  stopPlay(match, "over");
  match.result = { winner, by };
  events.push({ type: "end", score: [...match.score], winner, by });
}

function addGoal({ match, events }: Play, team: Team, scorer: Player | null): void {
  const player = scorer?.slot ?? null;
  match.score[team] += 1;
  match.firstGoal ??= { team, player };
  if (scorer) scorer.tally.goals += 1;
  events.push({ type: "goal", team, player, score: [...match.score] });
}

export function scoreGoal(play: Play, team: Team, scorer: Player): void {
  addGoal(play, team, scorer);
  rest(play, 0);
  if (play.match.half === 3) finish(play, team, "suddenDeath");
  else stopPlay(play.match, "tipOff");
}

/** Being away for a few rounds does not keep a player out of quick play. */
const isFit = (player: Player): boolean => isActive({ ...player, away: null });

/** V12: one round of quick play, as if it were the overtime of a match at 1–1. */
function* decideByQuickPlay(play: Play): Rule {
  const { teams, players } = play.match;
  const rated = (team: Team): RatedTeam => ({
    ...teams[team],
    ...ratingsOf(players.filter((player) => player.team === team && isFit(player)).map(({ pools }) => pools)),
  });
  const now: Pair<RatedTeam> = [rated(0), rated(1)];
  // The ratings that the match opened with are known to allow a goal.
  const quick: QuickMatch = { teams: isDeadlock(now) ? teams : now, goals: [0, 1], possession: null };
  const events: QuickEvent[] = [];
  yield* playQuickHalf(quick, events);
  play.events.push(...events.filter(({ type }) => type !== "quickEnd"));
  const winner = at(quick.goals, 2);
  addGoal(play, winner, null);
  finish(play, winner, "quickPlay");
}

function canPlay(match: FullMatch, team: Team): boolean {
  for (let slot = team * LINE_UP.length; slot < (team + 1) * LINE_UP.length; slot++) {
    const player = playerAt(match, slot);
    if (player.role !== "goalie" && isActive(player)) return true;
  }
  return false;
}

export const mustForfeit = (match: FullMatch): boolean =>
  match.phase !== "over" && !(canPlay(match, 0) && canPlay(match, 1));

/** V12. If neither team can play on, the score stands, and quick play breaks a tie. */
export function* forfeit(play: Play): Rule {
  const { match } = play;
  const [able] = TEAMS.filter((team) => canPlay(match, team));
  const winner = able ?? leader(match.score);
  if (winner === null) yield* decideByQuickPlay(play);
  else finish(play, winner, "forfeit");
}

function runClocks(play: Play, player: Player): void {
  player.intercepted = false;
  player.fumbled = false;
  if (player.stunned > 0) player.stunned -= 1;
  if (player.away && --player.away.rounds <= 0) recover(play, player, () => (player.away = null));
}

/** V11. A tie goes to the better Dexterity + Wits, and then to each team in turn. */
export function* beginRound(play: Play): Rule {
  const { match } = play;
  match.round += 1;
  match.roundsPlayed += 1;
  for (const player of match.players) runClocks(play, player);
  const rolled = yield roll(REFEREE, "order", INITIATIVE);
  const favoured = match.roundsPlayed % 2;
  const ranks = match.players.map(
    ({ slot, team, pools }) =>
      (at(rolled.faces, slot) + pools.order) * 1000 + pools.order * 2 + Number(team === favoured),
  );
  match.initiative = sortFew(
    match.players.map(({ slot }) => slot),
    (a, b) => at(ranks, b) - at(ranks, a),
  );
  match.order = match.initiative.filter((slot) => isActive(playerAt(match, slot)));
  match.turn = { leapt: false, acted: false };
  play.events.push({ type: "round", half: match.half, round: match.round, roll: rolled, order: [...match.order] });
}

function* endHalf(play: Play): Rule {
  const { match, events } = play;
  const winner = leader(match.score);
  if (match.half === 3) return yield* decideByQuickPlay(play);
  if (match.half === 2 && winner !== null) return finish(play, winner, "time");
  match.round = 0;
  if (match.options.mode === "full") for (const player of match.players) player.asked = 0;
  if (match.half === 1) {
    match.half = 2;
    stopPlay(match, "halfTime");
    events.push({ type: "halfTime", score: [...match.score] });
    rest(play, 1);
  } else {
    match.half = 3;
    stopPlay(match, "tipOff");
    events.push({ type: "suddenDeath" });
  }
}

/** V12 */
export function* endRound(play: Play): Rule {
  const { match } = play;
  if (match.phase === "over") return;
  if (match.round >= match.options.halfRounds) return yield* endHalf(play);
  const holder = holderOf(match);
  if (!holder || ++match.cordon.roundsHeld < STALLING.rounds) return;
  match.cordon.roundsHeld = 0;
  yield* foul(play, "stalling", holder);
}
