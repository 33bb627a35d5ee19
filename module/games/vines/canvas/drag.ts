import { attempt } from "../../../foundry/errors";
import { sizeOf } from "../../../foundry/geometry";
import type { Waypoint } from "../../../foundry/hooks";
import { endOfMove, isByHand, isNewMove } from "../../../foundry/movement";
import { isRefereeWrite } from "../../../referee/applyWrites";
import { moveDurations } from "../../../referee/moveTokens";
import { Refusal, required } from "../../../rules/refusal";
import { withinLeap } from "../../../rules/vines/options";
import type { Player } from "../../../rules/vines/state";
import { leapHeight, leapTo, movablePlayer } from "../apps/pendingMove";
import { pitchOf } from "../referee/pitch";
import { findPlayer } from "../apps/findPlayer";
import type { StoredVinesMatch } from "../referee/state";
import { sendVines } from "../send";

/** How long a token's move takes. At Foundry's own speed, several rounds' worth of leaps would take seconds. */
const MOVE_MS = 600;

/** The mover's token leaps where it is dropped. The GM may put anyone anywhere. */
async function dropped(
  stored: StoredVinesMatch,
  player: Player,
  token: TokenDocument,
  to: Waypoint,
  dragged: boolean,
): Promise<void> {
  const { match } = stored.state;
  const pitch = pitchOf(required(token.parent, "noScene"), match.arena);
  const { width, height } = sizeOf(token);
  const mayLeap = dragged && movablePlayer(stored) === player;
  const level = mayLeap ? leapHeight(stored, player) : player.at.z;
  const z = to.elevation === token._source.elevation ? level : pitch.toHeight(to.elevation);
  const point = pitch.toYards({ x: to.x + width / 2, y: to.y + height / 2 }, z);
  if (game.user.isGM && !(mayLeap && !match.turn.leapt && withinLeap(player, point))) {
    await sendVines(stored, "place", { player: player.slot, to: point });
  } else if (mayLeap) await leapTo(stored, player, point);
  else throw new Refusal("vinesMovesOnHisTurn", { name: player.name });
}

export function watchDrags(): void {
  Hooks.on("preMoveToken", (token, movement, operation) => {
    const playing = !isRefereeWrite(operation) && isNewMove(movement) && findPlayer(token.uuid);
    if (!playing) return true;
    // A script's move counts as a drag. If it were let through, the next step would take it back without a word.
    const dragged = movement.method === "dragging" || !isByHand(token, movement);
    void attempt(() => dropped(playing.stored, playing.player, token, endOfMove(movement), dragged));
    return false;
  });
  moveDurations.push(({ uuid }) => findPlayer(uuid) && MOVE_MS);
}
