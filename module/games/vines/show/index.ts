import { canSee } from "../../../foundry/tokens";
import { addShow } from "../../../show";
import { isFollowing, PLAY_MARGIN, zoom } from "../canvas/camera";
import { vinesGame } from "../referee/game";
import { pitchOf } from "../referee/pitch";
import { quickGame } from "../referee/quick";
import { TOKEN_YARDS } from "../setup/arenaScene";
import { hasBeats, vinesScript } from "./beats";
import { quickScript } from "./results";

/** Screen pixels. Effects are made for a token at least this wide, so that they show on a view of the whole pitch. */
const LEAST_TOKEN = 20;

export function addVinesShows(): void {
  addShow(vinesGame, {
    script(step, scene) {
      const { toPixels, pixelsPerYard } = pitchOf(scene, step.after.match.arena);
      const unit = Math.max(TOKEN_YARDS * pixelsPerYard, LEAST_TOKEN / zoom());
      return { ...vinesScript(step, { toPixels, unit, canSee }), margin: isFollowing() ? PLAY_MARGIN : null };
    },
    hasBeats,
  });
  addShow(quickGame, { script: quickScript, hasBeats: ({ events }) => events.some(({ type }) => type === "quickEnd") });
}
