import { TEAMS, type Pair, type Team } from "../rules/team";
import type { Block } from "./draw";

/** Two teams' names and scores, side by side. */
export function scoreBlock(teams: Pair<string | { name: string }>, score: Pair<number>, winner: Team | null): Block {
  const names = teams.map((team) => (typeof team === "string" ? team : team.name));
  const rows = TEAMS.map((team) => ({ name: names[team], score: score[team], won: team === winner }));
  return { template: "ui/score", data: { teams: rows } };
}
