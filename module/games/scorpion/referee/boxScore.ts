import { signed, t } from "../../../foundry/i18n";
import type { Circle, CirclePlayer } from "../../../rules/scorpion/circle";
import { TEAMS } from "../../../rules/team";

/** Names are escaped here, since the window and the journal page need them escaped differently. */
export function circleBoxScore(circle: Circle, players: CirclePlayer[], escape: (text: string) => string): object {
  return {
    teams: TEAMS.map((team) => ({
      name: escape(circle.teams[team]),
      score: circle.score[team],
      players: players
        .filter((player) => player.team === team)
        .map((player) => ({ ...player, name: escape(player.name) })),
    })),
    innings: circle.innings.map(({ rounds, end, points }, index) => ({
      number: index + 1,
      rounds,
      points: points.map((gained) => (gained === 0 ? 0 : signed(gained))),
      end: t(`SWV.scorpion.board.${end ?? "cutShort"}`),
    })),
  };
}
