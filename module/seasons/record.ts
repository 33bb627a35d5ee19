// What the window and the journal page both show of a season. The page holds no secret.
import { t } from "../foundry/i18n";
import { money } from "../games/wagers/referee/purses";
import { roundsOf, type Fixture } from "../rules/seasons/fixtures";
import type { Season } from "../rules/seasons/season";
import { tableOf } from "../rules/seasons/table";
import { TEAMS } from "../rules/team";
import type { Button } from "../ui/draw";
import { squadCareers, topScorers, type Escape } from "./careers";

const LAST_ROUNDS = ["final", "semiFinals", "quarterFinals"];

export function roundName(season: Season, round: number): string {
  const name = season.kind === "knockout" && LAST_ROUNDS[roundsOf(season).length - 1 - round];
  return name ? t(`SWV.season.round.${name}`) : t("SWV.season.round.numbered", { number: round + 1 });
}

export function fixtureView({ teams }: Season, { sides, result }: Fixture, escape: Escape): object {
  const [first, second] = TEAMS.map((side) => ({
    name: escape(teams[sides[side] ?? -1]?.name ?? "…"),
    won: result?.winner === side,
  }));
  return { first, second, corrected: result?.corrected, score: result?.score.join("–") ?? t("SWV.season.versus") };
}

/** A bye leaves a gap in the bracket, so that each tie stands beside the one that it feeds. */
const withByes = (ties: Fixture[], roundsAfter: number): (Fixture | null)[] =>
  Array.from({ length: 2 ** roundsAfter }, (_, place) => ties.find(({ index }) => index === place) ?? null);

/** Names are escaped here, since the window and the journal page need them escaped differently. Only the window gives `correct`. */
export function seasonRecord(season: Season, escape: Escape, correct?: (fixture: Fixture) => Button | null): object {
  const { rows, champion } = tableOf(season);
  const rounds = roundsOf(season);
  const teamName = (index: number): string => escape(season.teams[index]?.name ?? "");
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
      fixtures: (season.kind === "league" ? fixtures : withByes(fixtures, rounds.length - 1 - round)).map(
        (one) => one && { ...fixtureView(season, one, escape), correct: correct?.(one) },
      ),
    })),
    scorers: topScorers(season, escape),
    squads: squadCareers(season, escape, correct !== undefined),
  };
}
