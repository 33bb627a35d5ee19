import type { Athlete, VinesRole } from "../creature";
import { required } from "../refusal";
import { TEAMS, type Pair, type Team } from "../team";
import { ArenaSchema, standardArena, type Arena } from "./arena";
import { parseInput } from "./asking";
import { benchSeat } from "./bench";
import { defaultOrders } from "./choices";
import type { Outcome } from "./outcome";
import { everyone, playerAt, startOf } from "./players";
import { openQuickMatch } from "./quick";
import { OptionsSchema, BOX_SCORE_COLUMNS, type FullMatch, type Options, type Player } from "./state";
import { fromKeys, LINE_UP, poolsOf, type Entrant, type Roster } from "./teams";

export interface Setup extends Partial<Options> {
  /** The Imperial box unless given. */
  arena?: Arena;
}

/** The numbers that come from a sheet. They can be read again during a match, since what the rules spend leaves the sheet too. */
export type SheetNumbers = Pick<
  Player,
  | "pools"
  | "strength"
  | "stamina"
  | "healthLevels"
  | "wounds"
  | "soak"
  | "immune"
  | "charmRank"
  | "charms"
  | "motes"
  | "willpower"
  | "oiled"
  | "goggles"
  | "claw"
>;

/** V10, V26 */
export const soakOf = (stamina: number): Player["soak"] => ({ bashing: stamina, lethal: Math.floor(stamina / 2) });

export function sheetNumbersOf(athlete: Athlete, role: VinesRole): SheetNumbers {
  const { strength, stamina } = athlete.traits;
  return {
    pools: poolsOf(athlete),
    strength,
    stamina,
    healthLevels: athlete.healthLevels.map(Math.abs),
    wounds: athlete.wounds,
    soak: {
      bashing: athlete.soak.bashing ?? soakOf(stamina).bashing,
      lethal: athlete.soak.lethal ?? soakOf(stamina).lethal,
    },
    immune: athlete.immune,
    charmRank: athlete.charmRank,
    charms: athlete.charms,
    motes: athlete.motes,
    willpower: athlete.willpower,
    oiled: athlete.oiled,
    goggles: athlete.goggles,
    claw: athlete.claw && role !== "goalie",
  };
}

function enter(arena: Arena, team: Team, { id, name, athlete, person }: Entrant, index: number): Player {
  const role = required(athlete.role, "vinesNoRole", { name });

  const wing = LINE_UP[index + 1] === role ? -1 : LINE_UP[index - 1] === role ? 1 : 0;
  return {
    id,
    name,
    slot: team * LINE_UP.length + index,
    team,
    role,
    wing,
    ...sheetNumbersOf(athlete, role),
    at: startOf({ arena }, { team, role, wing }),

    bashing: 0,
    lethal: 0,
    stunned: 0,
    exposures: 0,
    exposed: 0,
    euphoria: athlete.euphoria,
    away: null,
    barred: null,
    intercepted: false,
    fumbled: false,
    carriedOff: false,
    isPerson: person ?? false,
    asked: 0,
    standing: defaultOrders(person ?? false),
    tally: fromKeys(BOX_SCORE_COLUMNS, () => 0),
  };
}

/** Substitutes are numbered on from the twelve who start. */
function seatBench(arena: Arena, rosters: Pair<Roster>): Player[] {
  const seated = TEAMS.flatMap((team) =>
    (rosters[team].bench ?? []).map((entrant, seat) => ({
      ...enter(arena, team, { ...entrant, athlete: { ...entrant.athlete, role: "attacker" } }, 0),
      at: benchSeat(arena, team, seat),
    })),
  );
  return seated.map((player, index) => ({ ...player, number: 2 * LINE_UP.length + index, unused: true }));
}

/** The state before the first inspection. Each team's players are put in the order of `LINE_UP`. */
export function newFullMatch(rosters: Pair<Roster>, setup: Setup = {}): FullMatch {
  const [first, second] = openQuickMatch(rosters).teams;
  const arena = parseInput(ArenaSchema, setup.arena ?? standardArena(), "vinesBadOption");
  const bench = seatBench(arena, rosters);
  const place = ({ athlete }: Entrant): number => LINE_UP.findIndex((role) => role === athlete.role);
  return {
    arena,
    options: parseInput(OptionsSchema, setup, "vinesBadOption"),
    teams: [
      { ...first, tactic: "playOn", grudge: null },
      { ...second, tactic: "playOn", grudge: null },
    ],
    players: TEAMS.flatMap((team) =>
      rosters[team].players
        .toSorted((a, b) => place(a) - place(b))
        .map((entrant, index) => enter(arena, team, entrant, index)),
    ),
    ...(bench.length > 0 && { bench }),
    phase: "ready",
    half: 1,
    round: 0,
    roundsPlayed: 0,
    initiative: [],
    order: [],
    turn: { leapt: false, acted: false },
    cordon: { holder: null, loose: null, team: null, turnsHeld: 0, roundsHeld: 0, defences: null },
    score: [0, 0],
    firstGoal: null,
    result: null,
  };
}

/** Before the match and at half-time. */
export const bettingOpen = ({ phase }: FullMatch): boolean => phase === "ready" || phase === "halfTime";

export function outcomeOf(match: FullMatch): Outcome {
  const scorer = match.firstGoal?.player ?? null;
  return {
    score: [...match.score],
    winner: match.result?.winner ?? null,
    overtime: match.half === 3,
    firstGoal: match.firstGoal?.team ?? null,
    firstScorer: scorer === null ? null : (match.firstGoal?.id ?? playerAt(match, scorer).id),
    carriedOff: everyone(match).some((player) => player.carriedOff),
  };
}
