import { addShow } from "../../show";
import { liveMatches } from "../../ui/displayedMatches";
import type { GameDefinition } from "../../ui/gameDefinition";
import { showMatch } from "../../ui/matchWindow";
import { refreshWithSheets } from "../../ui/sheetChanges";
import { setUpCircle } from "./apps/setUpWindow";
import { circleScript } from "./canvas/beats";
import { circleOverlay } from "./canvas/overlay";
import { scorpionGame } from "./referee/game";
import { onPresentMap } from "./referee/places";
import { circleOf, scorpionHud, scorpionView } from "./view";

/** Shows the circle that is being played here, unless the GM has selected tokens for another. */
function openCircle(): Promise<void> {
  const selected = canvas.tokens?.controlled.map(({ document }) => document) ?? [];
  const [playing] = liveMatches(scorpionGame, canvas.scene?.id ?? null);
  const forAnother = selected.length > 1 && !selected.some(({ uuid }) => circleOf(uuid));
  return playing && !forAnother ? showMatch(playing.id) : setUpCircle(selected);
}

export const definition: GameDefinition = {
  views: [scorpionView],
  hud: [scorpionHud],
  overlays: [circleOverlay],
  open: openCircle,
  start() {
    addShow(scorpionGame, {
      script: (step, { grid }) => circleScript({ ...step, after: onPresentMap(step.after) }, grid.size),
      hasBeats: ({ move }) => !["seat", "news", "oneMore"].includes(move),
    });
    refreshWithSheets(() => liveMatches(scorpionGame).flatMap(({ state }) => state.circle.seats.map(({ id }) => id)));
  },
};
