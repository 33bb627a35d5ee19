import { centreOf, sizeOf } from "../../../foundry/geometry";
import { ahead } from "../../../rules/aerial/sky/space";
import { reducedMotion } from "../../../ui/paint";
import { poseOf } from "../world/coordinates";

/** The screen pixels round a flier that must be clear, so that the start of its path can be seen and clicked. */
const MARGIN = 40;
/** The flier is put this share of the clear area behind its middle, so that most of what is shown lies ahead of it. */
const BEHIND_MIDDLE = 0.35;

const edgesOf = (selector: string): DOMRect | undefined => document.querySelector(selector)?.getBoundingClientRect();

/** Pans the map if the sky window or the planner's panel lies over a flier, or if it is off the screen. */
export function uncover(token: TokenDocument): void {
  const { stage } = canvas;
  const sky = edgesOf(".swv-match.swv-aerial");
  const panel = edgesOf(".swv-planner");
  if (!canvas.ready || !stage || !panel?.width) return;
  const flier = canvas.clientCoordinatesFromCanvas(centreOf(token));
  const room = MARGIN + (sizeOf(token).width * stage.scale.x) / 2;
  const covers = ({ left, right, top, bottom }: DOMRect): boolean =>
    flier.x > left - room && flier.x < right + room && flier.y > top - room && flier.y < bottom + room;
  const edge = edgesOf("#sidebar")?.left ?? innerWidth;
  const isOnScreen = flier.x > 0 && flier.x < edge && flier.y > 0 && flier.y < innerHeight;
  if (isOnScreen && !covers(panel) && !(sky && covers(sky))) return;

  // The flier goes below the panel, and on whichever side of the sky window has more room.
  const [left, right] = !sky ? [0, edge] : sky.left > edge - sky.right ? [0, sky.left] : [sky.right, edge];
  const middle = { x: (left + right) / 2, y: (panel.bottom + innerHeight) / 2, z: 0 };
  const clear = ahead(
    middle,
    poseOf(token).heading,
    -Math.min(right - left, innerHeight - panel.bottom) * BEHIND_MIDDLE,
  );
  const view = {
    x: stage.pivot.x + (flier.x - clear.x) / stage.scale.x,
    y: stage.pivot.y + (flier.y - clear.y) / stage.scale.x,
  };
  if (reducedMotion()) canvas.pan(view);
  else void canvas.animatePan(view);
}
