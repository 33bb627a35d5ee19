import type { Point } from "../../../foundry/geometry";
import { t } from "../../../foundry/i18n";
import { canSee } from "../../../foundry/tokens";
import { fromGoal } from "../../../rules/vines/arena";
import { awaitedPlayer } from "../../../rules/vines/awaited";
import { cordonAt, holderOf } from "../../../rules/vines/players";
import type { Button } from "../../../ui/draw";
import { reducedMotion } from "../../../ui/paint";
import { refreshViews } from "../../../ui/refresh";
import { isMineToPlay } from "../apps/pendingMove";
import { pitchOf } from "../referee/pitch";
import type { StoredVinesMatch } from "../referee/state";
import { followsCordon } from "../settings";

/** The match for which this user has asked to see the whole pitch. In the next, the camera follows the cordon again. */
let wholePitchMatchId: string | undefined;

const isFollowing = ({ id }: StoredVinesMatch): boolean => followsCordon.get() && wholePitchMatchId !== id;

/** Screen pixels to a yard: a token's picture can be made out, and a pass of 50 yards is in view. */
const PLAYING_ZOOM = 6.5;
const PAN_MS = 500;
/** Screen pixels that Foundry's own controls cover, down the left side and along the top and bottom. */
const CHROME = { left: 100, top: 60, bottom: 90 };
/** The view stays still while what it follows is within this share of its middle. */
const DEAD_ZONE = 0.16;

export const zoom = (): number => canvas.stage?.scale.x ?? 1;

interface ScreenArea {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** The part of the screen that neither the sidebar nor the match window covers. */
export function clearArea(): ScreenArea {
  const edges = (selector: string): DOMRect | undefined => document.querySelector(selector)?.getBoundingClientRect();
  const board = edges(".swv-match.swv-vines");
  const left = board && board.right < innerWidth / 2 ? Math.max(board.right, CHROME.left) : CHROME.left;
  const right = Math.max(innerWidth * 0.6, edges("#sidebar")?.left ?? innerWidth);
  return { left, right, top: CHROME.top, bottom: innerHeight - CHROME.bottom };
}

function centreOn({ x, y }: Point, scale: number): void {
  const { left, right } = clearArea();
  const middle = canvas.clientCoordinatesFromCanvas(canvas.stage?.pivot ?? { x, y });
  const aside = ((left + right) / 2 - middle.x) / scale;
  void canvas.animatePan({ x: x - aside, y, scale, duration: reducedMotion() ? 1 : PAN_MS });
}

/** Keeps the cordon in view, or this user's player when it must act. `closeIn` also zooms in far enough to play. */
export function followCordon(stored: StoredVinesMatch, closeIn: boolean): void {
  const { match } = stored.state;
  const asked = match.players.find(({ id }) => id === stored.question?.who) ?? awaitedPlayer(match);
  const subject = asked && isMineToPlay(asked) ? asked : holderOf(match);
  if (!canvas.scene || !isFollowing(stored) || (subject && !canSee(subject.id))) return;
  const pitch = pitchOf(canvas.scene, match.arena);
  const point = pitch.toPixels(subject?.at ?? cordonAt(match));
  const { left, right } = clearArea();
  const { x, y } = canvas.clientCoordinatesFromCanvas(point);
  const isCentred =
    Math.abs(x - (left + right) / 2) < (right - left) * DEAD_ZONE &&
    Math.abs(y - innerHeight / 2) < innerHeight * DEAD_ZONE;
  if (closeIn || !isCentred) centreOn(point, closeIn ? PLAYING_ZOOM / pitch.pixelsPerYard : zoom());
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
  const pressed = isFollowing(stored);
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
