import { centreOf, sizeOf } from "../../../foundry/geometry";
import { reducedMotion } from "../../../ui/paint";

/** The screen pixels round a flier that must be clear, so that the start of its path can be seen and clicked. */
const MARGIN = 60;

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
  const clear = { x: (left + right) / 2, y: (panel.bottom + innerHeight) / 2 };
  const view = {
    x: stage.pivot.x + (flier.x - clear.x) / stage.scale.x,
    y: stage.pivot.y + (flier.y - clear.y) / stage.scale.x,
  };
  if (reducedMotion()) canvas.pan(view);
  else void canvas.animatePan(view);
}
