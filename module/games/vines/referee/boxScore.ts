import { escapeEnrichers } from "../../../foundry/i18n";
import { TEAMS } from "../../../rules/team";
import { BOX_SCORE_COLUMNS, type FullMatch, type Player } from "../../../rules/vines/state";
import type { Block } from "../../../ui/draw";
import { html } from "../../../ui/templates";

const COLUMNS = BOX_SCORE_COLUMNS.filter((tally) => tally !== "completed");

/** Names are escaped here, since the window and the journal page need them escaped differently. */
export function boxScore(match: FullMatch, players: Player[], escape: (text: string) => string): Block {
  const row = ({ name, tally }: Player): object => ({
    name: escape(name),
    cells: COLUMNS.map((column) => (column === "passes" ? `${tally.completed}/${tally.passes}` : tally[column] || "·")),
  });
  const data = {
    columns: COLUMNS.map((column) => ({ short: `SWV.vines.tallyShort.${column}`, long: `SWV.vines.tally.${column}` })),
    teams: TEAMS.map((team) => ({
      name: escape(match.teams[team].name),
      score: match.score[team],
      rows: players.filter((player) => player.team === team).map(row),
    })),
  };
  return { template: "vines/box-score", data };
}

export function vinesRecord(match: FullMatch): string {
  const { template, data } = boxScore(match, match.players, escapeEnrichers);
  return html(template, data);
}
