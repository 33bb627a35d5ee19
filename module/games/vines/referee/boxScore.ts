import { TEAMS } from "../../../rules/team";
import { BOX_SCORE_COLUMNS, type FullMatch, type Player } from "../../../rules/vines/state";

const COLUMNS = BOX_SCORE_COLUMNS.filter((tally) => tally !== "completed");

/** Names are escaped here, since the window and the journal page need them escaped differently. */
export function boxScore(match: FullMatch, players: Player[], escape: (text: string) => string): object {
  const row = ({ name, tally }: Player): object => ({
    name: escape(name),
    cells: COLUMNS.map((column) => (column === "passes" ? `${tally.completed}/${tally.passes}` : tally[column] || "·")),
  });
  return {
    columns: COLUMNS.map((column) => ({ short: `SWV.vines.tallyShort.${column}`, long: `SWV.vines.tally.${column}` })),
    teams: TEAMS.map((team) => ({
      name: escape(match.teams[team].name),
      score: match.score[team],
      rows: players.filter((player) => player.team === team && !player.unused).map(row),
    })),
  };
}
