import type { Player } from "../../rules/vines/state";
import { liveMatches } from "../../ui/displayedMatches";
import { vinesGame } from "./referee/game";
import type { VinesMatch } from "./referee/state";

/** The match that a token is playing in, and its player. */
export function placeOf(uuid: string): { table: VinesMatch; player: Player } | undefined {
  return liveMatches(vinesGame).flatMap((table) =>
    table.state.match.players.filter(({ id }) => id === uuid).map((player) => ({ table, player })),
  )[0];
}
