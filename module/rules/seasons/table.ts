import { at } from "../lists";
import { otherTeam, TEAMS } from "../team";
import { currentRound, playedFixtures } from "./fixtures";
import type { Season } from "./season";

/** The title is worth as much as this many wins (V34). */
const TITLE_PRIZES = 5;

export interface Row {
  /** An index into the season's teams. */
  index: number;
  played: number;
  won: number;
  drawn: number;
  lost: number;
  scored: number;
  conceded: number;
  /** Two for a win and one for a draw. */
  points: number;
  /** With those of earlier seasons, in the smallest coin. */
  prizes: number;
}

/** The table, best first, and the champion's index once every fixture has a result. */
export function tableOf(season: Season): { rows: Row[]; champion: number | null } {
  const blank = { played: 0, won: 0, drawn: 0, lost: 0, scored: 0, conceded: 0, points: 0 };
  const rows = season.teams.map(({ past }, index): Row => ({ index, ...blank, prizes: past?.prizes ?? 0 }));
  const knockedOutIn = new Map<number, number>();
  for (const { round, result } of playedFixtures(season)) {
    const { sides, score, winner } = result;
    for (const side of TEAMS) {
      const row = at(rows, sides[side]);
      const outcome = winner === null ? "drawn" : winner === side ? "won" : "lost";
      row.played += 1;
      row[outcome] += 1;
      row.points = 2 * row.won + row.drawn;
      row.scored += score[side];
      row.conceded += score[otherTeam(side)];
      if (outcome === "won") row.prizes += season.prize;
      if (outcome === "lost" && season.kind === "knockout") knockedOutIn.set(row.index, round);
    }
  }
  const merits: ((row: Row) => number)[] = [
    ({ index }) => knockedOutIn.get(index) ?? season.teams.length,
    ({ points }) => points,
    ({ scored, conceded }) => scored - conceded,
    ({ scored }) => scored,
  ];
  rows.sort((a, b) => merits.map((merit) => merit(b) - merit(a)).find(Boolean) ?? 0);
  if (currentRound(season).length > 0) return { rows, champion: null };
  at(rows, 0).prizes += TITLE_PRIZES * season.prize;
  return { rows, champion: at(rows, 0).index };
}
