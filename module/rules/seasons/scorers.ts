// Who scored for whom. A team's figures here always add up to its total in the table.
import { at, sum } from "../lists";
import { TEAMS } from "../team";
import { playedFixtures } from "./fixtures";
import { readLine, type Season } from "./season";

interface Scorers {
  /** By player, what they scored while they played for this team. */
  players: Map<number, number>;
  /** What reserves and substitutes scored. */
  reserves: number;
  /** What has no scorer. It is below 0 if a correction or a penalty took more away. */
  uncredited: number;
}

/** By team, for this season alone. */
export function scorersOf(season: Season): Scorers[] {
  const teams = season.teams.map((): Scorers => ({ players: new Map(), reserves: 0, uncredited: 0 }));
  for (const { result } of playedFixtures(season)) {
    const { sides, score, lines, reserves = [0, 0], split = Math.ceil(lines.length / 2) } = result;
    for (const side of TEAMS) {
      const team = at(teams, sides[side]);
      const own = (side === 0 ? lines.slice(0, split) : lines.slice(split)).map(readLine);
      for (const { player, points } of own)
        if (points > 0) team.players.set(player, (team.players.get(player) ?? 0) + points);
      team.reserves += reserves[side];
      team.uncredited += score[side] - reserves[side] - sum(own.map(({ points }) => points));
    }
  }
  return teams;
}
