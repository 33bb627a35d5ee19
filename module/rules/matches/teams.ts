import { at } from "../lists";
import type { Pair, Team } from "../team";
import type { FileField } from "./fields";

const LETTERS = ["A", "B"];

interface FileTeam<Player> {
  name: string;
  players: (Player & { id: string; name: string })[];
  /** Where a fault in the line-up is reported. */
  field: FileField;
}

/** Players get the ids A1, A2 … and B1, B2 …, so that two of them may share a name. */
export function readTeams<Player>(
  file: FileField,
  [fewest, most]: Pair<number>,
  readPlayer: (player: FileField) => Player,
): Pair<FileTeam<Player>> {
  const teams = file.get("teams").list(2, 2, "teams");
  const read = (team: Team): FileTeam<Player> => {
    const letter = at(LETTERS, team);
    const field = at(teams, team).get("players");
    const players = field.list(fewest, most, "players").map((player, index) => {
      const id = `${letter}${index + 1}`;
      return { ...readPlayer(player), id, name: player.get("name").text(id) };
    });
    return { name: at(teams, team).get("name").text(`Team ${letter}`), players, field };
  };
  return [read(0), read(1)];
}
