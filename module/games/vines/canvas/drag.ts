import { attempt } from "../../../foundry/errors";
import { sizeOf } from "../../../foundry/geometry";
import type { Waypoint } from "../../../foundry/hooks";
import { endOfMove, isByHand } from "../../../foundry/movement";
import { isRefereeWrite } from "../../../referee/applyWrites";
import { moveDurations } from "../../../referee/moveTokens";
import { Refusal, required } from "../../../rules/refusal";
import { withinLeap } from "../../../rules/vines/options";
import type { Player } from "../../../rules/vines/state";
import { leapHeight, leapTo, movable } from "../apps/pendingMove";
import { pitchOf } from "../pitch";
import { placeOf } from "../place";
import type { VinesMatch } from "../referee/state";
import { sendVines } from "../send";

/** At Foundry's own pace, a player would take seconds to cross the yards of several rounds. */
export const MOVE_MS = 600;

/** The mover's token leaps where it is dropped. The GM may put anyone anywhere. */
async function dropped(
  table: VinesMatch,
  player: Player,
  token: TokenDocument,
  to: Waypoint,
  dragged: boolean,
): Promise<void> {
  const { match } = table.state;
  const pitch = pitchOf(required(token.parent, "noScene"), match.arena);
  const { width, height } = sizeOf(token);
  const mayLeap = dragged && movable(table) === player;
  const level = mayLeap ? leapHeight(table, player) : player.at.z;
  const z = to.elevation === token._source.elevation ? level : pitch.toHeight(to.elevation);
  const point = pitch.toYards({ x: to.x + width / 2, y: to.y + height / 2 }, z);
  if (game.user.isGM && !(mayLeap && !match.turn.leapt && withinLeap(player, point))) {
    await sendVines(table, "place", { player: player.slot, to: point });
  } else if (mayLeap) await leapTo(table, player, point);
  else throw new Refusal("vinesMovesOnHisTurn", { name: player.name });
}

export function watchDrags(): void {
  Hooks.on("preMoveToken", (token, movement, operation) => {
    // Whatever a script moves is put right by the next step.
    const place = !isRefereeWrite(operation) && isByHand(token, movement) && placeOf(token.uuid);
    if (!place) return true;
    void attempt(() => dropped(place.table, place.player, token, endOfMove(movement), movement.method === "dragging"));
    return false;
  });
  moveDurations.push(({ uuid }) => placeOf(uuid) && MOVE_MS);
}
