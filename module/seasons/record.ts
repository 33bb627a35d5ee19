// What the window and the journal page both show of a season. It holds no secret.
import { t } from "../foundry/i18n";
import { money } from "../games/wagers/referee/purses";
import { at } from "../rules/lists";
import { BURN_OUT, careersOf, type Standing } from "../rules/seasons/careers";
import { currentRound, roundsOf, type Fixture } from "../rules/seasons/fixtures";
import { teamOf, type Season } from "../rules/seasons/season";
import { tableOf } from "../rules/seasons/table";
import { TEAMS } from "../rules/team";
import { LINE_UP } from "../rules/vines/teams";
import type { Button } from "../ui/draw";

const TOP_SCORERS = 5;
const LAST_ROUNDS = ["final", "semiFinals", "quarterFinals"];

export function roundName(season: Season, round: number): string {
  const name = season.kind === "knockout" && LAST_ROUNDS[roundsOf(season).length - 1 - round];
  return name ? t(`SWV.season.round.${name}`) : t("SWV.season.round.numbered", { number: round + 1 });
}

export const roleName = (season: Season, place: number): string =>
  season.game === "vines" ? t(`SWV.choice.${at(LINE_UP, place)}`) : "";

function conditionText({ out, wounds, euphoria }: Standing): string {
  if (out) return t(`SWV.season.condition.${out}`);
  const harms = Object.entries({ wounds, euphoria }).filter(([, count]) => count > 0);
  return harms.map(([harm, count]) => t(`SWV.season.condition.${harm}`, { count })).join(", ");
}

type Escape = (text: string) => string;

export function fixtureView({ teams }: Season, { sides, result }: Fixture, escape: Escape): object {
  const [first, second] = TEAMS.map((side) => ({
    name: escape(teams[sides[side] ?? -1]?.name ?? "…"),
    won: result?.winner === side,
  }));
  return { first, second, score: result?.score.join("–") ?? t("SWV.season.versus") };
}

/** Names are escaped here, since the window and the journal page need them escaped differently. */
export function seasonRecord(season: Season, escape: Escape, correct?: (fixture: Fixture) => Button | null): object {
  const { rows, champion } = tableOf(season);
  const rounds = roundsOf(season);
  const careers = careersOf(season, currentRound(season)[0]?.round ?? rounds.length);
  // A player whose fixture is ahead of the round has scored all the same.
  const totals = careersOf(season);
  const teamName = (index: number): string => escape(season.teams[index]?.name ?? "");
  const playerName = (index: number): string => escape(at(season.players, index).name);
  const isVines = season.game === "vines";
  return {
    isVines,
    isLeague: season.kind === "league",
    hasPrizes: season.prize > 0,
    points: `SWV.season.points.${season.game}`,
    champion: champion !== null && teamName(champion),
    rows: rows.map((row, rank) => ({ ...row, rank: rank + 1, name: teamName(row.index), prizes: money(row.prizes) })),
    rounds: rounds.map((fixtures, round) => ({
      name: roundName(season, round),
      fixtures: fixtures.map((one) => ({ ...fixtureView(season, one, escape), correct: correct?.(one) })),
    })),
    scorers: totals
      .map(({ scored }, index) => ({ scored, name: playerName(index), team: teamName(teamOf(season, index)) }))
      .filter(({ scored }) => scored > 0)
      .sort((a, b) => b.scored - a.scored)
      .slice(0, TOP_SCORERS),
    squads: season.teams.map(({ players, past }, team) => ({
      name: teamName(team),
      titles: past?.titles && t("SWV.season.titles", { count: past.titles }),
      players: players.map((index, place) => {
        const { played, points, exposures } = at(totals, index).career;
        const sap = `${Math.min(100, Math.floor((100 * exposures) / BURN_OUT))}%`;
        const condition = conditionText(at(careers, index));
        return { name: playerName(index), role: roleName(season, place), played, points, sap, condition };
      }),
    })),
  };
}
