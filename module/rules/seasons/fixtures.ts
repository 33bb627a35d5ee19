import { at } from "../lists";
import type { Pair } from "../team";
import type { Link, Result, Season } from "./season";

export interface Fixture {
  key: string;
  /** From 0. */
  round: number;
  /** Its place in the round, from 0. In a knock-out, a bye has a place too. */
  index: number;
  /** Indexes into the season's teams. In a knock-out, a side is null until the tie before it has been won. */
  sides: Pair<number | null>;
  result?: Result;
  link?: Link;
}

/** One whose teams are both known. */
export interface DrawnFixture extends Fixture {
  sides: Pair<number>;
}

export const isDrawn = (fixture: Fixture): fixture is DrawnFixture => !fixture.sides.includes(null);

function fixtureAt(season: Season, round: number, index: number, sides: Fixture["sides"]): Fixture {
  const key = `${round}.${index}`;
  // What was stored for other teams is kept, since it counts again if the bracket is put back as it was.
  const ifTheirs = <T extends Result | Link>(stored?: T): T | undefined =>
    stored?.sides[0] === sides[0] && stored.sides[1] === sides[1] ? stored : undefined;
  const link = ifTheirs(season.links[key]);
  return { key, round, index, sides, result: ifTheirs(season.results[key]), link: link?.replay ? undefined : link };
}

/** Everyone meets everyone once: one team stays put while the rest turn round it. With an odd number, one rests. */
function leagueRounds(season: Season): Fixture[][] {
  const { length } = season.teams;
  const turning = length - 1 + (length % 2);
  return Array.from({ length: turning }, (_, round) => {
    const pairs: Pair<number>[] = length > turning ? [[round, turning]] : [];
    for (let step = 1; step < turning / 2; step++)
      pairs.push([(round + step) % turning, (round + turning - step) % turning]);
    return pairs.map((sides, index) => fixtureAt(season, round, index, sides));
  });
}

const winnerOf = ({ sides, result }: Fixture): number | null =>
  result && result.winner !== null ? sides[result.winner] : null;

/** Teams are seeded as they are listed. If they do not fill the bracket, the first get a bye. */
function knockoutRounds(season: Season): Fixture[][] {
  const { length } = season.teams;
  let seeds = [0];
  while (seeds.length < length) seeds = seeds.flatMap((seed, _, all) => [seed, 2 * all.length - 1 - seed]);
  const rounds: Fixture[][] = [];
  for (let alive: (number | null)[] = seeds; alive.length > 1;) {
    const fixtures: Fixture[] = [];
    const before = alive;
    alive = Array.from({ length: before.length / 2 }, (_, tie) => {
      const sides: Fixture["sides"] = [at(before, 2 * tie), at(before, 2 * tie + 1)];
      if ((sides[1] ?? 0) >= length) return sides[0];
      const fixture = fixtureAt(season, rounds.length, tie, sides);
      fixtures.push(fixture);
      return winnerOf(fixture);
    });
    rounds.push(fixtures);
  }
  return rounds;
}

export const roundsOf = (season: Season): Fixture[][] =>
  season.kind === "league" ? leagueRounds(season) : knockoutRounds(season);

/** The results that count, in the order of their rounds. */
export const playedFixtures = (season: Season): (Fixture & { result: Result })[] =>
  roundsOf(season)
    .flat()
    .filter((fixture): fixture is Fixture & { result: Result } => fixture.result !== undefined);

/** The fixtures of the first round that is not complete. Empty once the season is over. */
export const currentRound = (season: Season): DrawnFixture[] =>
  roundsOf(season)
    .find((fixtures) => fixtures.some(({ result }) => !result))
    ?.filter(isDrawn) ?? [];
