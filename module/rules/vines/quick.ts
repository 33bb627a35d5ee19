import * as v from "valibot";
import type { VinesPool } from "../creature";
import { dice } from "../dice/formula";
import { sum } from "../lists";
import { Refusal } from "../refusal";
import { askRoll, roll, type Rolled, type Rule } from "../steps/ask";
import { leader, otherTeam, TEAMS, TeamSchema, type Pair, type Team } from "../team";
import { isQuickOver, quickOutcome, type Outcome } from "./outcome";
import { checkRosters, poolsOf, type Entrant, type Roster } from "./teams";

/** Who is asked for the dice that belong to no one player. */
export const REFEREE = "referee";

const D10 = dice(1, 10);

export const RatedTeamSchema = v.object({
  name: v.string(),
  color: v.nullable(v.string()),
  /** Sums over the six players, to show the working. The last three each include Dexterity. */
  totals: v.object({ dexterity: v.number(), athletics: v.number(), melee: v.number(), thrown: v.number() }),
  /** V4, in twelfths, so that they compare exactly. */
  offense: v.number(),
  defense: v.number(),
  /** How many of the six cannot play, if any. */
  absent: v.optional(v.number()),
});
export type RatedTeam = v.InferOutput<typeof RatedTeamSchema>;

export const QuickMatchSchema = v.object({
  teams: v.tuple([RatedTeamSchema, RatedTeamSchema]),
  /** The team that scored in each half so far, and in overtime. */
  goals: v.array(TeamSchema),
  /** Null until the cordon has been rolled for in this half. */
  possession: v.nullable(TeamSchema),
});
export type QuickMatch = v.InferOutput<typeof QuickMatchSchema>;

/** `half` is 3 in overtime. Rolls are in the order of the teams. */
export type QuickEvent =
  | { type: "quickToss"; half: number; rolls: Pair<Rolled>; winner: Team | null }
  | { type: "quickAttack"; half: number; team: Team; rolls: Pair<Rolled>; twelfths: Pair<number>; scored: boolean }
  | { type: "quickEnd"; score: Pair<number>; winner: Team };

/** V4, from the pools of those who can play. */
export const ratingsOf = (pools: Record<VinesPool, number>[]): Pick<RatedTeam, "offense" | "defense"> => ({
  offense: sum(pools.map(({ athletics, melee }) => athletics + melee)),
  defense: sum(pools.map(({ athletics, thrown }) => athletics + thrown)),
});

/** Whether a full match would let this player start (V10, V25). */
export const canStart = ({ down, athlete: { wounds, healthLevels, euphoria, traits } }: Entrant): boolean =>
  !down && wounds <= healthLevels.length && euphoria <= traits.stamina;

/** V4. A player who cannot play adds nothing to the means. */
export function rateTeam({ name, color, players }: Roster): RatedTeam {
  const athletes = players.filter(canStart).map(({ athlete }) => athlete);
  const pools = athletes.map(poolsOf);
  const totals = {
    dexterity: sum(athletes.map(({ traits }) => traits.dexterity)),
    athletics: sum(pools.map((pool) => pool.athletics)),
    melee: sum(pools.map((pool) => pool.melee)),
    thrown: sum(pools.map((pool) => pool.thrown)),
  };
  const absent = players.length - athletes.length;
  return { name, color: color ?? null, totals, ...ratingsOf(pools), ...(absent > 0 && { absent }) };
}

/** Neither team could ever score. */
export const isDeadlock = (teams: Pair<RatedTeam>): boolean => TEAMS.every((team) => attackChance(teams, team) === 0);

export function openQuickMatch(rosters: Pair<Roster>): QuickMatch {
  checkRosters(rosters);
  const teams: Pair<RatedTeam> = [rateTeam(rosters[0]), rateTeam(rosters[1])];
  if (isDeadlock(teams)) throw new Refusal("vinesDeadlock");
  return { teams, goals: [], possession: null };
}

/** V6 */
const attackTotals = (teams: Pair<RatedTeam>, team: Team, attack: number, defence: number): Pair<number> => [
  attack * 12 + teams[team].offense,
  defence * 12 + teams[otherTeam(team)].defense,
];

const scores = ([attack, defence]: Pair<number>): boolean => attack > defence;

/** The chance that one attack by this team scores. */
function attackChance(teams: Pair<RatedTeam>, team: Team): number {
  let wins = 0;
  for (let attack = 1; attack <= 10; attack++) {
    for (let defence = 1; defence <= 10; defence++) wins += Number(scores(attackTotals(teams, team, attack, defence)));
  }
  return wins / 100;
}

/** Before the match and at half-time. */
export const quickBettingOpen = (match: QuickMatch): boolean => match.possession === null && match.goals.length < 2;

/** One roll of both teams: for the cordon (V5), or an attack (V6). With `byRoll` it waits for a click. */
export function* playQuickRoll(match: QuickMatch, events: QuickEvent[], byRoll = false): Rule {
  if (isQuickOver(match)) throw new Refusal("vinesOver");
  const half = match.goals.length + 1;
  const team = match.possession;
  const purpose = team === null ? "quickToss" : "quickAttack";
  const rolls: Pair<Rolled> = [
    yield askRoll(REFEREE, D10, byRoll, { purpose, detail: { half, team } }),
    yield roll(REFEREE, purpose, D10),
  ];
  if (team === null) {
    match.possession = leader([rolls[0].total, rolls[1].total]);
    events.push({ type: "quickToss", half, rolls, winner: match.possession });
    return;
  }
  const totals = attackTotals(match.teams, team, rolls[team].total, rolls[otherTeam(team)].total);
  const scored = scores(totals);
  events.push({ type: "quickAttack", half, team, rolls, twelfths: [totals[team], totals[otherTeam(team)]], scored });
  match.possession = scored ? null : otherTeam(team);
  if (scored) match.goals.push(team);
  const { score, winner } = quickOutcome(match);
  if (winner !== null) events.push({ type: "quickEnd", score, winner });
}

/** Plays to the next goal. */
export function* playQuickHalf(match: QuickMatch, events: QuickEvent[], byRoll = false): Rule {
  const before = match.goals.length;
  while (match.goals.length === before) yield* playQuickRoll(match, events, byRoll);
}

/** V7: plays from any state to the end. */
export function* playQuickMatch(match: QuickMatch, events: QuickEvent[], byRoll = false): Rule {
  while (!isQuickOver(match)) yield* playQuickRoll(match, events, byRoll);
}

/** The chance that the first team scores the next goal. */
function nextGoalChance(teams: Pair<RatedTeam>, possession: Team | null): number {
  const first = attackChance(teams, 0);
  const second = attackChance(teams, 1);
  const holding = first / (1 - (1 - first) * (1 - second));
  const defending = (1 - second) * holding;
  return possession === null ? (holding + defending) / 2 : possession === 0 ? holding : defending;
}

/** Every way in which the match can still end, with its exact chance. */
export function quickOutcomes(match: QuickMatch): { outcome: Outcome; chance: number }[] {
  if (isQuickOver(match)) return [{ outcome: quickOutcome(match), chance: 1 }];
  const first = nextGoalChance(match.teams, match.possession);
  return TEAMS.flatMap((team) =>
    quickOutcomes({ teams: match.teams, goals: [...match.goals, team], possession: null }).map(
      ({ outcome, chance }) => ({ outcome, chance: chance * (team === 0 ? first : 1 - first) }),
    ),
  );
}

export function quickOdds(match: QuickMatch): { win: Pair<number>; draw: number; overtime: number } {
  const outcomes = quickOutcomes(match);
  const chanceThat = (holds: (outcome: Outcome) => boolean): number =>
    sum(outcomes.map(({ outcome, chance }) => (holds(outcome) ? chance : 0)));
  return {
    win: [chanceThat(({ winner }) => winner === 0), chanceThat(({ winner }) => winner === 1)],
    draw: 0,
    overtime: chanceThat(({ overtime }) => overtime),
  };
}

declare module "../steps/ask" {
  interface QuestionDetails {
    "vines-quick": Record<"quickToss" | "quickAttack", { half: number; team: Team | null }>;
  }
}
