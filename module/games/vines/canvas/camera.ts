import type { Point } from "../../../foundry/geometry";
import { t } from "../../../foundry/i18n";
import { canSee } from "../../../foundry/tokens";
import { otherTeam } from "../../../rules/team";
import { fromGoal } from "../../../rules/vines/arena";
import { awaitedPlayer } from "../../../rules/vines/awaited";
import { cordonAt, holderOf } from "../../../rules/vines/players";
import { bringIntoView, clearArea } from "../../../show/camera";
import { liveMatches } from "../../../ui/displayedMatches";
import type { Button } from "../../../ui/draw";
import { reducedMotion } from "../../../ui/paint";
import { refreshViews } from "../../../ui/refresh";
import { isMineToPlay } from "../apps/pendingMove";
import { vinesGame } from "../referee/game";
import { pitchOf } from "../referee/pitch";
import type { StoredVinesMatch } from "../referee/state";
import { followsCordon } from "../settings";

/** The match for which this user has asked to see the whole pitch. In the next, the camera follows the cordon again. */
let wholePitchMatchId: string | undefined;

export const isFollowing = (): boolean =>
  followsCordon.get() && !liveMatches(vinesGame, canvas.scene?.id).some(({ id }) => id === wholePitchMatchId);

/** Screen pixels to a yard: a token's picture can be made out, and a pass of 50 yards is in view. */
const PLAYING_ZOOM = 6.5;
const PAN_MS = 500;
/** Yards behind the goalie. */
const IN_THE_GOAL = 4.4;
/** Screen pixels that are kept in view around the action: room for a leap, and for the words over it. */
export const PLAY_MARGIN = 120;

export const zoom = (): number => canvas.stage?.scale.x ?? 1;

function centreOn({ x, y }: Point, scale: number): void {
  const { left, right } = clearArea();
  const middle = canvas.clientCoordinatesFromCanvas(canvas.stage?.pivot ?? { x, y });
  const aside = ((left + right) / 2 - middle.x) / scale;
  void canvas.animatePan({ x: x - aside, y, scale, duration: reducedMotion() ? 1 : PAN_MS });
}

/** Where the cordon is drawn, in yards. After a goal it lies in the goal until the teams line up again. */
export function restingPlace({ state: { match }, report }: StoredVinesMatch): Point {
  const goal = report?.events.findLast((event) => event.type === "goal");
  const liesInGoal = goal && match.phase === "tipOff" && !match.linedUp;
  return liesInGoal ? fromGoal(match.arena, otherTeam(goal.team), -IN_THE_GOAL) : cordonAt(match);
}

/**
 * Between shows, keeps the cordon in view as they do, or this user's player when it must act. `closeIn` also zooms in
 * far enough to play.
 */
export function followCordon(stored: StoredVinesMatch, closeIn: boolean): void {
  const { match } = stored.state;
  const asked = match.players.find(({ id }) => id === stored.question?.who) ?? awaitedPlayer(match);
  const subject = asked && isMineToPlay(asked) ? asked : holderOf(match);
  if (!canvas.scene || !isFollowing() || (subject && !canSee(subject.id))) return;
  const pitch = pitchOf(canvas.scene, match.arena);
  const point = pitch.toPixels(subject?.at ?? restingPlace(stored));
  if (closeIn) centreOn(point, PLAYING_ZOOM / pitch.pixelsPerYard);
  else bringIntoView(point, [], PLAY_MARGIN);
}

function showWholePitch({ id, state: { match } }: StoredVinesMatch, scene: Scene): void {
  const { arena } = match;
  const pitch = pitchOf(scene, arena);
  const { left, right, top, bottom } = clearArea();
  const fit = Math.min((right - left) / arena.length, (bottom - top) / arena.width) * 0.9;
  wholePitchMatchId = id;
  refreshViews();
  centreOn(pitch.toPixels(fromGoal(arena, 0, arena.length / 2)), fit / pitch.pixelsPerYard);
}

export function cameraButtons(stored: StoredVinesMatch): Button[] {
  const { scene } = canvas;
  if (!scene || scene.id !== stored.scene) return [];
  const pressed = isFollowing();
  const toggle = async (): Promise<void> => {
    wholePitchMatchId = undefined;
    await followsCordon.set(!pressed);
    refreshViews();
    followCordon(stored, true);
  };
  return [
    { label: t("SWV.vines.board.follow"), icon: "video", pressed, run: toggle },
    { label: t("SWV.vines.board.whole"), icon: "expand", run: () => showWholePitch(stored, scene) },
  ];
}
