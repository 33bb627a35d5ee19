import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRoller } from "../../module/rules/dice/seeded";
import { sum } from "../../module/rules/lists";
import { BURN_OUT, careersOf, nextRoundOf, nextSeason } from "../../module/rules/seasons/careers";
import { buy, correctResult, sign, tiesRestingOn, transfer } from "../../module/rules/seasons/changes";
import { currentRound, isDrawn, roundsOf } from "../../module/rules/seasons/fixtures";
import { giftsOf } from "../../module/rules/seasons/gifts";
import { scorersOf } from "../../module/rules/seasons/scorers";
import { playCircle } from "../../module/rules/seasons/scorpion";
import { newSeason, resultOf } from "../../module/rules/seasons/season";
import { tableOf } from "../../module/rules/seasons/table";
import { playVines, rivalTraits, vinesPlayed } from "../../module/rules/seasons/vines";
import { substitute } from "../../module/rules/vines/bench";
import { newFullMatch } from "../../module/rules/vines/open";
import { generatePlayers, mortalAthlete } from "../../module/rules/vines/teams";
import { circleOf } from "./scorpion/circles";

/** Team n has the one player n. */
const seasonOf = (teams, kind = "league", game = "scorpion") =>
  newSeason(
    { game, kind, prize: 10 },
    Array.from({ length: teams }, (_, n) => ({ name: `T${n}`, players: [{ name: `P${n}`, sheet: {} }] })),
  );

/** The first side of each fixture wins, and team 0's player has the appearance that is given. */
function playRound(season, appearance = {}) {
  for (const { key, sides } of currentRound(season)) {
    const appearances = sides.map((side) => ({ points: 0, ...(side === 0 && appearance) }));
    season.results[key] = resultOf(sides, sides, { score: [1, 0], winner: 0, appearances });
  }
}

const SIZES = Array.from({ length: 15 }, (_, n) => n + 2);

describe("fixtures", () => {
  it.each(SIZES)("in a league of %i, each pair meets once and nobody plays twice in a round", (teams) => {
    const rounds = roundsOf(seasonOf(teams));
    const pairs = rounds.flat().map(({ sides }) => sides.toSorted().join());
    expect([pairs.length, new Set(pairs).size]).toEqual(Array(2).fill((teams * (teams - 1)) / 2));
    for (const round of rounds) expect(new Set(round.flatMap(({ sides }) => sides)).size).toBe(teams - (teams % 2));
  });

  it.each(SIZES)("in a knock-out of %i, everyone but the champion loses once", (teams) => {
    const season = seasonOf(teams, "knockout");
    for (let round = 0; round < Math.log2(teams); round++) {
      expect(tableOf(season).champion).toBeNull();
      playRound(season);
    }
    const { rows, champion } = tableOf(season);
    expect([champion, ...rows.map(({ lost }) => lost)]).toEqual([0, 0, ...Array(teams - 1).fill(1)]);
  });

  it("sets a final aside while a corrected semi-final names other teams", () => {
    const season = seasonOf(4, "knockout");
    playRound(season);
    playRound(season);
    expect(["0.0", "1.0"].map((key) => tiesRestingOn(season, key).map((tie) => tie.key))).toEqual([["1.0"], []]);
    correctResult(season, "0.0", [0, 1]);
    expect(currentRound(season)).toMatchObject([{ sides: [3, 1], result: undefined }]);
    correctResult(season, "0.0", [2, 1]);
    expect(tableOf(season).champion).toBe(0);
  });

  it.each([
    [() => seasonOf(1), "seasonTeamCount"],
    [() => seasonOf(17), "seasonTeamCount"],
    [() => correctResult(seasonOf(4, "knockout"), "1.0", [1, 0]), "seasonNoFixture"],
    [() => correctResult(seasonOf(4, "knockout"), "0.0", [1, 1]), "seasonNoDraws"],
    [() => correctResult(seasonOf(4), "0.0", [-1, 1]), "seasonBadScore"],
    [() => transfer(seasonOf(4), 1, 9), "seasonNoPlayer"],
    [() => nextSeason(seasonOf(4)), "seasonNotOver"],
  ])("refuses %s", (act, reason) => expect(act).toThrow(reason));
});

it("has a table that always equals the sum of its results, whatever is entered, corrected or cleared", async () => {
  const entry = fc.record({ pick: fc.nat(), score: fc.option(fc.tuple(fc.nat(6), fc.nat(6))) });
  const terms = [fc.constantFrom(...SIZES), fc.constantFrom("league", "knockout"), fc.array(entry, { size: "medium" })];
  await fc.assert(
    fc.property(...terms, (teams, kind, entries) => {
      const season = seasonOf(teams, kind);
      // The test's own record of what was entered, by fixture and teams.
      const entered = new Map();
      for (const { pick, score } of entries) {
        if (kind === "knockout" && score && score[0] === score[1]) continue;
        const drawn = roundsOf(season).flat().filter(isDrawn);
        const { key, sides } = drawn[pick % drawn.length];
        correctResult(season, key, score);
        entered.set(key, score && { sides, score });

        const counted = roundsOf(season)
          .flat()
          .flatMap((fixture) =>
            String(entered.get(fixture.key)?.sides) === String(fixture.sides) ? entered.get(fixture.key) : [],
          );
        const { rows } = tableOf(season);
        expect(rows).toHaveLength(teams);
        for (const row of rows) {
          const own = counted
            .filter((result) => result.sides.includes(row.index))
            .map((result) => (result.sides[0] === row.index ? result.score : result.score.toReversed()));
          const count = (sign) => own.filter(([ours, theirs]) => Math.sign(ours - theirs) === sign).length;
          const totals = [0, 1].map((side) => sum(own.map((goals) => goals[side])));
          const { played, won, drawn, lost, scored, conceded } = row;
          expect([played, won, drawn, lost, scored, conceded]).toEqual([
            own.length,
            count(1),
            count(0),
            count(-1),
            ...totals,
          ]);
        }
        const points = rows.map((row) => 2 * row.won + row.drawn);
        if (kind === "league") expect(points).toEqual(points.toSorted((a, b) => b - a));
      }
    }),
    { numRuns: 60 },
  );
});

it("accounts for every goal, for the team that it was scored for, through reserves, transfers and corrections", async () => {
  const place = fc.record({ points: fc.nat(3), isReserve: fc.boolean() });
  const game = fc.record({
    places: fc.array(place, { minLength: 4, maxLength: 4 }),
    fromBench: fc.tuple(fc.nat(1), fc.nat(1)),
    decider: fc.nat(1),
    correction: fc.option(fc.tuple(fc.nat(6), fc.nat(6)), { freq: 2 }),
    swap: fc.uniqueArray(fc.nat(7), { minLength: 2, maxLength: 2 }),
  });
  await fc.assert(
    fc.property(fc.array(game, { maxLength: 6 }), (games) => {
      const squads = [..."ABCD"].map((name) => ({ name, players: Array(2).fill({ name, sheet: {} }) }));
      const season = newSeason({ game: "scorpion", kind: "league", prize: 0 }, squads);
      const expected = squads.map(() => ({ players: new Map(), reserves: 0 }));
      for (const { places, fromBench, decider, correction, swap } of games) {
        const { key, sides } = currentRound(season).find(({ result }) => !result);
        const named = sides.flatMap((side) => season.teams[side].players);
        const players = named.map((player, index) => (places[index].isReserve ? null : player));
        const score = [fromBench[0] + decider, fromBench[1]];
        for (const side of [0, 1]) expected[sides[side]].reserves += fromBench[side];
        for (const [index, { points, isReserve }] of places.entries()) {
          const team = expected[sides[index >> 1]];
          score[index >> 1] += points;
          if (isReserve) team.reserves += points;
          else if (points) team.players.set(named[index], (team.players.get(named[index]) ?? 0) + points);
        }
        season.results[key] = resultOf(sides, players, { score, winner: 0, appearances: places, fromBench });
        if (correction) correctResult(season, key, correction);
        transfer(season, ...swap);
      }
      const scorers = scorersOf(season);
      expect(scorers.map(({ players, reserves }) => ({ players, reserves }))).toEqual(expected);
      for (const { index, scored } of tableOf(season).rows) {
        const { players, reserves, uncredited } = scorers[index];
        expect(sum([...players.values(), reserves, uncredited])).toBe(scored);
      }
    }),
  );
});

describe("V34", () => {
  it("leaves an actor's wounds to their sheet, and looks ahead to each team's own next fixture", () => {
    const season = seasonOf(3);
    season.players[0].sheet = "Actor.one";
    expect([0, 1].map((team) => nextRoundOf(season, team))).toEqual([1, 0]);
    for (let round = 0; round < 2; round++) playRound(season, { wounds: 5, euphoria: 3, coma: true });
    expect(careersOf(season, 2)[0]).toMatchObject({ wounds: 0, euphoria: 0, out: "coma" });
    expect([0, 2].map((team) => nextRoundOf(season, team))).toEqual([2, Infinity]);
  });

  it("heals two levels a round, and a coma costs one fixture", () => {
    const season = seasonOf(4);
    playRound(season, { wounds: 5, euphoria: 3, coma: true });
    expect(careersOf(season, 1)[0]).toMatchObject({ wounds: 3, euphoria: 1, out: "coma" });
    expect(careersOf(season, 2)[0]).toMatchObject({ wounds: 1, euphoria: 0, out: null });
  });

  it("carries exposures, goals, prizes and titles into the next season, until a player burns out", () => {
    const first = seasonOf(2);
    playRound(first, { points: 2, exposures: BURN_OUT - 1 });
    const second = nextSeason(first);
    expect(second.teams[0].past).toEqual({ titles: 1, prizes: 60 });
    expect(careersOf(second)[0]).toMatchObject({ out: null, scored: 0, career: { played: 1, points: 2 } });
    playRound(second, { exposures: 1 });
    expect(careersOf(second)[0].out).toBe("burntOut");
  });

  it("bans a player who is ejected with contraband, and nobody else who is ejected", () => {
    const match = newFullMatch(["a", "b"].map((name) => ({ name, players: generatePlayers(3, 1, name) })));
    match.players[0].barred = match.players[1].barred = "ejected";
    const { appearances } = vinesPlayed(match, { throwing: [], contraband: [{ player: "a.0", pieces: 1 }] });
    expect(appearances.map(({ banned }) => banned).slice(0, 2)).toEqual([true, false]);
    const season = seasonOf(2);
    playRound(season, appearances[0]);
    expect(careersOf(nextSeason(season))[0].out).toBe("banned");
  });

  it("gives a starter their own goals, and not those of the substitute who took their place", () => {
    const roster = (name) => ({ name, players: generatePlayers(3, 1, name), bench: generatePlayers(3, 2, `${name}'`) });
    const match = newFullMatch([roster("a"), roster("b")]);
    match.players[1].tally.goals = 1;
    substitute(match, 1, match.bench[0].id, []);
    match.players[1].tally.goals = 4;
    const { appearances, fromBench } = vinesPlayed(match, { throwing: [], contraband: [] });
    expect(fromBench).toEqual([4, 0]);
    expect(appearances.map(({ points }) => points)).toEqual(Array(12).fill(0).with(1, 1));
  });

  it("takes a newcomer off the bench that they sat on", () => {
    const season = seasonOf(2);
    season.teams[0].bench = ["Yew", "Larch"].map((name) => ({ name, sheet: `Actor.${name}` }));
    sign(season, 1, { name: "Yew", sheet: "Actor.Yew" });
    expect(season.teams[0].bench).toMatchObject([{ name: "Larch" }]);
  });

  it("keeps a career with a player who moves, and a bribe for their team's next fixture", () => {
    const season = seasonOf(4);
    playRound(season, { points: 3 });
    transfer(season, 0, 2);
    sign(season, 1, { name: "New", sheet: {} });
    buy(season, 0);
    expect(season.teams.map(({ players }) => players)).toEqual([[2], [4], [0], [3]]);
    expect([careersOf(season)[0].scored, season.bought]).toEqual([3, [{ round: 1, player: 0 }]]);
  });
});

it("makes rivals who win about half their matches against a lopsided team of Exalts", () => {
  const roller = seededRoller(3);
  const team = generatePlayers(3, 5, "a");
  for (const { athlete } of team.slice(0, 3)) athlete.pools = { athletics: 10, thrown: 9 };
  const charm = { name: "Sure Hand", buys: "dice", cost: 1, gives: 1, cap: null, pools: ["thrown", "athletics"] };
  for (const { athlete } of team) Object.assign(athlete, { charms: [charm], motes: 40, charmRank: 1 });
  let wins = 0;
  for (let match = 0; match < 60; match++) {
    const rivals = team.map(({ id, name, athlete }) => ({
      id: `b${id}`,
      name,
      athlete: { ...mortalAthlete(athlete.role, rivalTraits(athlete, roller)), ...giftsOf(athlete) },
    }));
    wins += playVines(
      [
        { name: "A", players: team },
        { name: "B", players: rivals },
      ],
      [],
      roller,
    ).winner;
  }
  expect(Math.abs(wins - 30)).toBeLessThan(12);
}, 30_000);

it("lights more scorpions only where someone must win", () => {
  const roller = seededRoller(1);
  const draws = (mustBeWon) =>
    Array.from({ length: 50 }, () => playCircle(circleOf(), mustBeWon, roller)).filter(({ winner }) => winner === null)
      .length;
  expect(draws(false)).toBeGreaterThan(5);
  expect(draws(true)).toBe(0);
});
