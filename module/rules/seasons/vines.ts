// Vines in a season: a fixture played by the coach, what it leaves, and rivals who are a match for a team.
import { VINES_TRAITS, type Athlete, type VinesTrait } from "../creature";
import type { Roller } from "../dice/seeded";
import { at } from "../lists";
import { clamp } from "../numbers";
import { NO_EVENTS, simulate } from "../steps/simulate";
import type { Pair } from "../team";
import { NO_SECRETS, type Secrets } from "../vines/choices";
import { newFullMatch } from "../vines/open";
import { playFullMatch } from "../vines/play";
import { numberOf } from "../vines/players";
import type { FullMatch } from "../vines/state";
import { fromKeys, MOST_DOTS, poolsOf, type Roster } from "../vines/teams";
import type { Played } from "./season";

/** Goalies suffer most from the sap (V25), though they handle the cordon less often than a captain. */
const GOALIE_EXPOSURE = 5;

export function vinesPlayed({ score, result, players, bench = [] }: FullMatch, { contraband }: Secrets): Played {
  // A season follows those who were named to start, and a substitute may have taken their slot since.
  const starters = [...players, ...bench].sort((a, b) => numberOf(a) - numberOf(b));
  const fromBench: Pair<number> = [0, 0];
  for (const { team, tally } of starters.splice(players.length)) fromBench[team] += tally.goals;
  const appearances = starters.map(({ id, role, tally, exposed = 0, wounds, lethal, bashing, euphoria, barred }) => ({
    points: tally.goals,
    exposures: role === "goalie" ? exposed * GOALIE_EXPOSURE : exposed,
    wounds: wounds + lethal + bashing,
    euphoria,
    coma: barred === "coma",
    banned: barred === "ejected" && contraband.some(({ player, pieces }) => player === id && pieces > 0),
  }));
  return { score, winner: result?.winner ?? null, appearances, fromBench };
}

/** Plays a whole match by the extended rules. `throwing` are players' ids. */
export function playVines(rosters: Pair<Roster>, throwing: string[], roller: Roller): Played {
  const match = newFullMatch(rosters);
  const secrets = { ...NO_SECRETS, throwing };
  simulate(playFullMatch(match, NO_EVENTS, secrets), roller);
  return vinesPlayed(match, secrets);
}

/** These change how a player plays more than how often their team wins. */
const VARIED = ["melee", "brawl", "resistance"] as const;

/**
 * Traits for a player who is a match for this one. A team that is a dot better nearly always wins, so a rival is not
 * rolled up afresh: it has the same pools, with one lesser trait a dot higher and another a dot lower.
 */
export function rivalTraits(athlete: Athlete, roller: Roller): Record<VinesTrait, number> {
  const pools = poolsOf(athlete);
  const traits = { ...athlete.traits, martialArts: 0 };
  for (const ability of ["athletics", "thrown", "melee", "brawl", "dodge"] as const)
    traits[ability] = pools[ability] - traits.dexterity;
  traits.strength = pools.grab - traits.athletics;
  traits.resistance = pools.resistance - traits.stamina;
  for (const change of [1, -1]) traits[at(VARIED, roller(VARIED.length) - 1)] += change;
  return fromKeys(VINES_TRAITS, (trait) => clamp(traits[trait], 0, MOST_DOTS));
}
