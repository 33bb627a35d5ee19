// What a GM can do to a season besides playing it. Each function changes the season that it is given, or refuses.
import { at } from "../lists";
import { Refusal, required } from "../refusal";
import { leader, type Pair } from "../team";
import { isDrawn, roundsOf, type DrawnFixture } from "./fixtures";
import { teamOf, type Season, type SeasonPlayer } from "./season";

const MOST_SCORE = 999;

export const fixtureIn = (season: Season, key: string): DrawnFixture =>
  required(
    roundsOf(season)
      .flat()
      .filter(isDrawn)
      .find((fixture) => fixture.key === key),
    "seasonNoFixture",
  );

export const namesOf = ({ teams }: Season, { sides }: DrawnFixture): { first: string; second: string } => ({
  first: at(teams, sides[0]).name,
  second: at(teams, sides[1]).name,
});

export function requireUnplayed(season: Season, fixture: DrawnFixture): void {
  if (fixture.result) throw new Refusal("seasonPlayedAlready", namesOf(season, fixture));
  if (fixture.link) throw new Refusal("seasonBeingPlayed", namesOf(season, fixture));
}

/** Gives a fixture another score, or with null takes its result away. It then no longer follows any match at the table. */
export function correctResult(season: Season, key: string, score: Pair<number> | null): void {
  const { sides, result } = fixtureIn(season, key);
  if (score?.some((goals) => !Number.isInteger(goals) || goals < 0 || goals > MOST_SCORE))
    throw new Refusal("seasonBadScore", { limit: MOST_SCORE });
  const winner = score && leader(score);
  if (score && winner === null && (season.game === "vines" || season.kind === "knockout"))
    throw new Refusal("seasonNoDraws");
  Reflect.deleteProperty(season.links, key);
  if (score) season.results[key] = { lines: [], ...result, sides, score, winner, corrected: true };
  else Reflect.deleteProperty(season.results, key);
}

/** The later ties of a knock-out, played or begun, that rest on who won this one. */
export function tiesRestingOn(season: Season, key: string): DrawnFixture[] {
  const without = structuredClone(season);
  correctResult(without, key, null);
  const left = new Set(
    roundsOf(without)
      .flat()
      .filter(isDrawn)
      .map((fixture) => fixture.key),
  );
  return roundsOf(season)
    .flat()
    .filter(isDrawn)
    .filter((fixture) => (fixture.result ?? fixture.link) && !left.has(fixture.key));
}

function placeOf(season: Season, player: number): { players: number[]; place: number } {
  const { players } = required(season.teams[teamOf(season, player)], "seasonNoPlayer");
  return { players, place: players.indexOf(player) };
}

/** Two players change places, so that both teams stay whole. In one team, they change roles. */
export function transfer(season: Season, first: number, second: number): void {
  if (first === second) throw new Refusal("seasonSamePlayer");
  const [from, to] = [placeOf(season, first), placeOf(season, second)];
  from.players[from.place] = second;
  to.players[to.place] = first;
}

/** A newcomer takes a player's place, and gives up any seat on a bench. The one who leaves keeps their record. */
export function sign(season: Season, leaving: number, newcomer: SeasonPlayer): void {
  const { players, place } = placeOf(season, leaving);
  players[place] = season.players.push(newcomer) - 1;
  for (const team of season.teams) team.bench &&= team.bench.filter(({ sheet }) => sheet !== newcomer.sheet);
}

/** V28. The player will throw their team's next fixture. */
export function buy(season: Season, player: number): void {
  placeOf(season, player);
  const team = teamOf(season, player);
  const next = roundsOf(season)
    .flat()
    .find(({ sides, result, link }) => sides.includes(team) && !result && !link);
  const { round } = required(next, "seasonNothingToThrow", { name: at(season.teams, team).name });
  if (!isBought(season, round, player)) season.bought.push({ round, player });
}

export const isBought = ({ bought }: Season, round: number, player: number | null): boolean =>
  bought.some((one) => one.round === round && one.player === player);
