// V34: what players carry from one fixture, and one season, to the next.
import { at } from "../lists";
import { Refusal } from "../refusal";
import { playedFixtures, roundsOf } from "./fixtures";
import { readLine, type Career, type Season } from "./season";
import { tableOf } from "./table";

/** Exposures to the sap that end a career. A goalie gets there in about twenty full matches. */
export const BURN_OUT = 500;

/** Levels of wounds, and of euphoria, that heal from one round to the next. */
const HEALING = 2;

export interface Condition {
  wounds: number;
  euphoria: number;
  /** Why the player cannot take part. */
  out: "banned" | "burntOut" | "coma" | null;
}

export interface Standing extends Condition {
  career: Career;
  /** Goals, or points in the circle, in this season alone. */
  scored: number;
}

/** The round of a team's next fixture. With none left it is Infinity, since everything heals between seasons. */
export const nextRoundOf = (season: Season, team: number): number =>
  roundsOf(season)
    .flat()
    .find(({ sides, result }) => sides.includes(team) && !result)?.round ?? Infinity;

/** By player, their career and their condition as a round begins. An actor's wounds and euphoria are left to their sheet. */
export function careersOf(season: Season, round = Infinity): Standing[] {
  const standings = season.players.map(({ past }): Standing => {
    const career = { played: 0, points: 0, exposures: 0, banned: false, ...past };
    return { career, scored: 0, wounds: 0, euphoria: 0, out: null };
  });
  for (const fixture of playedFixtures(season)) {
    const since = round - fixture.round;
    if (since < 1) break;
    for (const line of fixture.result.lines.map(readLine)) {
      const standing = at(standings, line.player);
      const { career } = standing;
      career.played += 1;
      career.points += line.points;
      career.exposures += line.exposures;
      career.banned ||= line.banned;
      standing.scored += line.points;
      standing.out = line.coma && since === 1 ? "coma" : null;
      if (typeof at(season.players, line.player).sheet === "string") continue;
      standing.wounds = Math.max(0, line.wounds - HEALING * since);
      standing.euphoria = Math.max(0, line.euphoria - HEALING * since);
    }
  }
  for (const standing of standings) {
    if (standing.career.banned) standing.out = "banned";
    else if (standing.career.exposures >= BURN_OUT) standing.out = "burntOut";
  }
  return standings;
}

/** The same teams, with their careers, titles and prizes. They are seeded as they finished. */
export function nextSeason(season: Season): Season {
  const { rows, champion } = tableOf(season);
  if (champion === null) throw new Refusal("seasonNotOver");
  const careers = careersOf(season);
  const teams = rows.map(({ index, prizes }) => {
    const team = at(season.teams, index);
    return { ...team, past: { prizes, titles: (team.past?.titles ?? 0) + Number(index === champion) } };
  });
  const players = season.players.map((player, index) => ({ ...player, past: at(careers, index).career }));
  return { ...season, teams, players, results: {}, links: {}, bought: [] };
}
