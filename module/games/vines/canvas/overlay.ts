import { attempt } from "../../../foundry/errors";
import { isOf } from "../../../referee/match";
import type { Arena } from "../../../rules/vines/arena";
import { awaitedPlayer } from "../../../rules/vines/awaited";
import { cordonAt } from "../../../rules/vines/players";
import { followers, type Follower } from "../../../show/followers";
import { queuedShows } from "../../../show/player";
import { displayedMatches, heldMatch, liveMatches } from "../../../ui/displayedMatches";
import type { Overlay, OverlayLayers } from "../../../ui/overlay";
import { onRefreshViews, refreshViews } from "../../../ui/refresh";
import { arenaOf, pitchOf, SURROUND } from "../referee/pitch";
import { vinesGame } from "../referee/game";
import type { StoredVinesMatch } from "../referee/state";
import { MoveTargets } from "./moveTargets";
import { Goals } from "./goals";
import { Marks } from "./marks";
import { paintArena } from "./scenery";
import { followCordon, zoom } from "./camera";

/** How long the view and the windows are given to come to rest. */
const SETTLE_MS = 100;

/** A key that changes when the camera should move. It stays the same while the GM rearranges other players. */
const focusOf = (stored: StoredVinesMatch | undefined): string =>
  JSON.stringify(stored && [cordonAt(stored.state.match), stored.question?.who, awaitedPlayer(stored.state.match)?.at]);

const isPlaying = ({ id }: StoredVinesMatch): boolean => queuedShows().some(({ matchId }) => matchId === id);

/** The match on a scene, as far as the show has revealed it. One that is over stays until its last beat. */
function matchOn({ id }: Scene): StoredVinesMatch | undefined {
  const all = [...displayedMatches().values()].filter((match) => isOf(vinesGame, match));
  const stored = all.find((match) => match.scene === id && isPlaying(match)) ?? liveMatches(vinesGame, id)[0];
  return stored && (heldMatch(stored) ?? stored);
}

function overlayOf({ scene, ground, marks: layer }: OverlayLayers, arena: Arena): Overlay {
  const pitch = pitchOf(scene, arena);
  const texture = PIXI.Texture.from(paintArena(arena), { mipmap: PIXI.MIPMAP_MODES.ON });
  const picture = ground.addChild(new PIXI.Sprite(texture));
  const corner = pitch.toPixels({ x: -SURROUND, y: -SURROUND });
  picture.position.set(corner.x, corner.y);
  picture.scale.set(((arena.length + 2 * SURROUND) * pitch.pixelsPerYard) / texture.width);

  const goals = new Goals(layer, pitch, arena);
  const marks = new Marks(layer, pitch);
  const aim = new MoveTargets(layer, pitch, marks);
  let current: StoredVinesMatch | undefined;
  let drawnAt = zoom();
  let settling: ReturnType<typeof setTimeout> | undefined;
  let focus = focusOf(undefined);

  // The choices would give the outcome away, and a click that was meant to skip the show would make one of them.
  const showAim = (): void => aim.show(current && !isPlaying(current) ? current : undefined);
  const stopListening = onRefreshViews(showAim);
  const drawAimSoon = (): void => {
    clearTimeout(settling);
    settling = setTimeout(() => aim.draw(), SETTLE_MS);
  };
  goals.show(undefined);
  const hook = Hooks.on("canvasPan", () => {
    goals.place();
    drawAimSoon();
    if (zoom() === drawnAt) return;
    drawnAt = zoom();
    marks.resize();
    aim.draw();
  });

  const look = (closeIn: boolean): void => {
    if (current && current.scene === canvas.scene?.id && (closeIn || !isPlaying(current)))
      followCordon(current, closeIn);
  };
  function show(): void {
    const stored = matchOn(scene);
    const begins = stored?.id !== current?.id;
    if (begins) goals.show(stored?.state.match);
    if (stored !== current) marks.show(stored);
    current = stored;
    showAim();
    // While a show plays, it moves the view.
    const wanted = stored && isPlaying(stored) ? focus : focusOf(stored);
    // The match window opens in this same moment, and the view makes room for it.
    if (begins) setTimeout(() => look(true), SETTLE_MS);
    // Measuring the page any sooner would lay it out before the card is in it.
    else if (wanted !== focus) requestAnimationFrame(() => look(false));
    focus = wanted;
  }
  const follower: Follower = {
    frame(frame) {
      if (frame.matchId === current?.id) marks.follow(frame);
    },
    leave: () => marks.follow(undefined),
    idle: show,
  };
  followers.add(follower);

  return {
    show,
    refreshToken({ document }) {
      if (marks.place(document.uuid) && current) refreshViews();
      drawAimSoon();
    },
    destroy() {
      current = undefined;
      stopListening();
      Hooks.off("canvasPan", hook);
      clearTimeout(settling);
      followers.delete(follower);
      marks.follow(undefined);
      aim.destroy();
      picture.destroy({ texture: true, baseTexture: true });
    },
  };
}

/** An arena that cannot be read is reported, and the other games' overlays are still made. */
export function arenaOverlay(stage: OverlayLayers): Overlay {
  let overlay: Overlay = { show: () => undefined };
  void attempt(() => {
    const arena = arenaOf(stage.scene);
    if (arena) overlay = overlayOf(stage, arena);
  });
  return overlay;
}
