import type { GameDefinition } from "../../ui/gameDefinition";
import { showMatch } from "../../ui/matchWindow";
import { liveMatches } from "../../ui/shown";
import { circleOf, hudOf, scorpionFace } from "./face";
import { scorpionGame } from "./game";
import { circleOverlay } from "./overlay";
import { setUpCircle } from "./setUp";

/** Shows the circle that is being played here, unless the GM has selected tokens for another. */
function openCircle(): Promise<void> {
  const selected = canvas.tokens?.controlled.map(({ document }) => document) ?? [];
  const [playing] = liveMatches(scorpionGame, canvas.scene?.id ?? null);
  const forAnother = selected.length > 1 && !selected.some(({ uuid }) => circleOf(uuid));
  return playing && !forAnother ? showMatch(playing.id) : setUpCircle(selected);
}

export const definition: GameDefinition = {
  views: [scorpionFace],
  hud: [hudOf],
  overlays: [circleOverlay],
  open: openCircle,
};
