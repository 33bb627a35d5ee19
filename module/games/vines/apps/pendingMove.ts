import { t } from "../../../foundry/i18n";
import { findActor, mayActFor } from "../../../foundry/tokens";
import { clamp } from "../../../rules/numbers";
import { awaitedPlayer } from "../../../rules/vines/awaited";
import type { Move } from "../../../rules/vines/choices";
import { OFFENCE_RULES, OFFENCES, type Offence } from "../../../rules/vines/offences";
import { leapOption, leapRange } from "../../../rules/vines/options";
import { moverOf } from "../../../rules/vines/players";
import type { ArenaPoint } from "../../../rules/vines/space";
import type { FullMatch, Player } from "../../../rules/vines/state";
import { confirm } from "../../../ui/dialogs";
import { refreshViews } from "../../../ui/refresh";
import { awaitsReferee } from "../referee/commands";
import type { StoredVinesMatch } from "../referee/state";
import { sendVines } from "../send";
import { spendBoost } from "./boosts";

/** The leap that this user is preparing for one turn, and has not sent yet. */
interface PendingLeap {
  turn: string;
  /** Yards that the leap is to rise. */
  climb: number;
  /** Whether clicks on the map count as moves. */
  aiming: boolean;
}

let pendingLeap: PendingLeap | undefined;

/** Whether this user is the one to move a player. That is its owner if one is connected, and otherwise the GM. */
export function isMineToPlay({ id }: Player): boolean {
  if (!game.user.isGM) return mayActFor(game.user, id);
  return !findActor(id)?.hasPlayerOwner || !game.users.some((user) => user.active && !user.isGM && mayActFor(user, id));
}

/** The player whom this user could move now. */
export function movablePlayer({ question, abandoned, state }: StoredVinesMatch): Player | null {
  const mover = moverOf(state.match);
  const isHeld = question || abandoned || awaitsReferee(state, game.user);
  return mover && !isHeld && mayActFor(game.user, mover.id) ? mover : null;
}

export function pendingLeapOf({ id, state: { match } }: StoredVinesMatch): PendingLeap {
  const turn = `${id} ${match.roundsPlayed} ${match.order[0]}`;
  const asked = awaitedPlayer(match);
  return pendingLeap?.turn === turn ? pendingLeap : { turn, climb: 0, aiming: asked !== null && isMineToPlay(asked) };
}

/** Changes the pending leap, and redraws everything that shows it. */
export function updatePendingLeap(stored: StoredVinesMatch, change: Partial<PendingLeap>): void {
  pendingLeap = { ...pendingLeapOf(stored), ...change };
  refreshViews();
}

export function climbBy(stored: StoredVinesMatch, player: Player, yards: number): void {
  const { vertical } = leapRange(player);
  updatePendingLeap(stored, { climb: clamp(pendingLeapOf(stored).climb + yards, -vertical, vertical), aiming: true });
}

export const leapHeight = (stored: StoredVinesMatch, player: Player): number =>
  player.at.z + pendingLeapOf(stored).climb;

/** A leap to a vine rolls nothing, and leaves the boost for the throw. */
function takesBoost(
  match: FullMatch,
  player: Player,
  move: Move,
): move is Exclude<Move, { type: "scoop" | "grasp" | "endTurn" }> {
  if (move.type === "leap") return leapOption(match, player, move.to).onTree;
  return !["scoop", "grasp", "endTurn"].includes(move.type);
}

function offenceIn(match: FullMatch, player: Player, move: Move): Offence | null {
  if (move.type === "leap") return leapOption(match, player, move.to).foul;
  return OFFENCES.find((offence) => OFFENCE_RULES[offence].move === move.type) ?? null;
}

/** A move that is certain to be a foul needs confirming, since only the GM can take it back. */
export async function sendMove(stored: StoredVinesMatch, player: Player, move: Move): Promise<void> {
  const { match } = stored.state;
  const offence = offenceIn(match, player, move);
  const key = move.type === "grasp" && !player.immune ? "isFoulAndComa" : "isFoul";
  const warning =
    offence && t(`SWV.vines.turn.${key}`, { offence: t(`SWV.vines.offence.${offence}`), name: player.name });
  if (warning && !(await confirm(t("SWV.vines.turn.anyway"), warning))) return;
  if (!takesBoost(match, player, move)) return void (await sendVines(stored, "move", { player: player.slot, move }));
  await spendBoost(player.id, (boost) => sendVines(stored, "move", { player: player.slot, move: { ...move, boost } }));
}

export const leapTo = (stored: StoredVinesMatch, player: Player, to: ArenaPoint): Promise<void> =>
  sendMove(stored, player, { type: "leap", to });

/** Whether to mark a player as "you". Never for a GM, who owns all twelve. */
export const isOwn = ({ id }: Player): boolean => !game.user.isGM && mayActFor(game.user, id);
