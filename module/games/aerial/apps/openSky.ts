import { onSceneShown } from "../../../foundry/canvas";
import { sceneInView } from "../../../foundry/scenes";
import type { Match } from "../../../referee/match";
import { required } from "../../../rules/refusal";
import { onMatchDisplayed } from "../../../ui/displayedMatches";
import { closeMatch, showMatch } from "../../../ui/matchWindow";
import { refreshViews } from "../../../ui/refresh";
import { refreshWithSheets } from "../../../ui/sheetChanges";
import { isSky, scenesInPlay, skyMatchOf } from "../client/displayedSky";
import { watchScene } from "../client/inView";
import { sendSky } from "../send";

/** Opens the window of a scene's sky. A GM's click makes the sky if there is none. */
export async function openSky(scene = sceneInView()): Promise<void> {
  const viewed = required(scene, "noScene");
  const id = skyMatchOf(viewed)?.id ?? (game.user.isGM ? await sendSky(viewed, "climate", {}) : null);
  await showMatch(required(id, "noSky"));
}

const isFlying = (match: Match | undefined): match is Match =>
  isSky(match) && !match.abandoned && match.state.phase !== "free";

export function registerSkyWindow(): void {
  onMatchDisplayed((id, match, previous) => {
    if (isFlying(match) && !isFlying(previous) && match.scene === sceneInView()?.id) void showMatch(id);
    if (isSky(match) && match.abandoned) closeMatch(id);
  });
  onSceneShown(() => {
    const scene = sceneInView();
    const match = scene && skyMatchOf(scene);
    if (isFlying(match)) void showMatch(match.id);
    // A window that stays open for another scene now names it.
    refreshViews();
  });
  // The views read tokens and actors as well as the sky.
  refreshWithSheets(() => scenesInPlay().flatMap(({ tokens }) => tokens.map(({ uuid }) => uuid)));
  watchScene();
}
