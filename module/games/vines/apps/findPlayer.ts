import type { Player } from "../../../rules/vines/state";
import { liveMatches } from "../../../ui/displayedMatches";
import { vinesGame } from "../referee/game";
import type { StoredVinesMatch } from "../referee/state";

/** The match that a token is playing in, and its player. */
export function findPlayer(uuid: string): { stored: StoredVinesMatch; player: Player } | undefined {
  return liveMatches(vinesGame).flatMap((stored) =>
    stored.state.match.players.filter(({ id }) => id === uuid).map((player) => ({ stored, player })),
  )[0];
}
