import { t } from "../foundry/i18n";
import { notify } from "../foundry/notifications";
import { seededRoller } from "../rules/dice/seeded";
import { at } from "../rules/lists";
import { Refusal } from "../rules/refusal";
import { careersOf } from "../rules/seasons/careers";
import { fixtureIn, isBought, namesOf, requireUnplayed } from "../rules/seasons/changes";
import { currentRound, type DrawnFixture } from "../rules/seasons/fixtures";
import { resultOf, type Link, type Season, type SeasonTeam } from "../rules/seasons/season";
import type { Pair } from "../rules/team";
import { sportOf } from "./sports";
import { actorAt, isGone, randomSeed, type Lineup, type Starter } from "./sports/sport";
import { changeSeason, updateSeason } from "./store";

/** Empty unless someone in the team has been deleted. */
export function goneWarning({ players }: Season, team: SeasonTeam): string[] {
  const gone = team.players.map((index) => at(players, index)).filter(isGone);
  const names = gone.map(({ name }) => name).join(", ");
  return gone.length > 0 ? [t("SWV.season.gone", { team: team.name, names, count: gone.length })] : [];
}

/** A reserve stands in for anyone who is banned, burnt out or unable to start, or whose actor has been deleted. */
function lineupsFor(season: Season, { sides, round }: DrawnFixture): Pair<Lineup> {
  const [sport, conditions] = [sportOf(season), careersOf(season, round)];
  const lineup = (side: number): Lineup => {
    const team = at(season.teams, side);
    const squad = team.players.map((index) => at(season.players, index));
    const players = team.players.map((index, place): Starter => {
      const [player, { wounds, euphoria, out }] = [at(squad, place), at(conditions, index)];
      const { name, sheet } = player;
      const isAble = !out && !isGone(player) && (typeof sheet !== "string" || sport.canStart(actorAt(sheet)));
      if (isAble) return { name, sheet, index, wounds, euphoria, isBought: isBought(season, round, index) };
      return { ...sport.reserve(squad, place, index), index: null, wounds: 0, euphoria: 0, isBought: false };
    });
    for (const warning of goneWarning(season, team)) notify("warn", warning);
    return { name: team.name, color: team.color, players, bench: team.bench?.filter((one) => !isGone(one)) };
  };
  return [lineup(sides[0]), lineup(sides[1])];
}

const placesOf = (lineups: Lineup[]): Link["players"] =>
  lineups.flatMap(({ players }) => players.map(({ index }) => index));

export const isUnplayed = ({ result, link }: DrawnFixture): boolean => !result && !link;

function restOfRound(season: Season): DrawnFixture[] {
  const round = currentRound(season);
  const awaited = round.find(({ result }) => !result);
  if (!awaited) throw new Refusal("seasonOver");
  if (!round.some(isUnplayed)) throw new Refusal("seasonBeingPlayed", namesOf(season, awaited));
  return round.filter(isUnplayed);
}

/** Plays these fixtures at once, or else all of the round that have not begun. */
export const playFixtures = (id: string, keys?: string[]): Promise<void> =>
  changeSeason(id, "round", (season) => {
    const roller = seededRoller(randomSeed());
    for (const fixture of keys?.map((key) => fixtureIn(season, key)) ?? restOfRound(season)) {
      requireUnplayed(season, fixture);
      const lineups = lineupsFor(season, fixture);
      const played = sportOf(season).simulate(lineups, season, roller);
      season.results[fixture.key] = resultOf(fixture.sides, placesOf(lineups), played);
      Reflect.deleteProperty(season.links, fixture.key);
    }
  });

/** Starts a fixture as an ordinary match, whose result the season then follows. */
export const playAtTable = (id: string, key: string, mode: string): Promise<void> =>
  updateSeason(id, async (stored) => {
    const { season } = stored;
    const fixture = fixtureIn(season, key);
    requireUnplayed(season, fixture);
    const lineups = lineupsFor(season, fixture);
    const match = await sportOf(season).open(lineups, season, mode);
    season.links[key] = { match, sides: fixture.sides, players: placesOf(lineups) };
    // The match rests on the season as it now stands.
    stored.history = [];
  });
