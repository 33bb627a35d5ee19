import type { Point } from "../foundry/geometry";
import { reducedMotion } from "../ui/paint";

interface Area {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Screen pixels that Foundry's own controls cover. */
const CONTROLS = { left: 90, top: 56, bottom: 70 };
/** A point is in view when this many screen pixels around it are. */
const MARGIN = 20;
export const PAN_MS = 300;

const screenArea = (): Area => ({ ...CONTROLS, right: innerWidth, bottom: innerHeight - CONTROLS.bottom });

const windows = (): Area[] =>
  [...document.querySelectorAll("#sidebar, .application, .window-app")]
    .map((element) => element.getBoundingClientRect())
    .filter(({ width, height }) => width > 0 && height > 0);

const overlaps = (a: Area, b: Area): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

const sizeOf = ({ left, right, top, bottom }: Area): number => Math.max(0, right - left) * Math.max(0, bottom - top);

/** A large part of the screen that no window covers. A window that would leave too little is not avoided. */
export function clearArea(): Area {
  const least = sizeOf(screenArea()) / 8;
  return windows().reduce((area, window) => {
    if (!overlaps(area, window)) return area;
    const sides = [{ left: window.right }, { right: window.left }, { top: window.bottom }, { bottom: window.top }];
    const [largest] = sides.map((side) => ({ ...area, ...side })).sort((a, b) => sizeOf(b) - sizeOf(a));
    return largest && sizeOf(largest) > least ? largest : area;
  }, screenArea());
}

/** The part of the screen that some points of the scene take up. */
function boundsOf(points: Point[], margin: number): Area {
  const seen = points.map((point) => canvas.clientCoordinatesFromCanvas(point));
  const [xs, ys] = [seen.map(({ x }) => x), seen.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { left, top, right: Math.max(...xs) + margin, bottom: Math.max(...ys) + margin };
}

function isInView(point: Point, margin: number): boolean {
  const [spot, { left, right, top, bottom }] = [boundsOf([point], margin), screenArea()];
  const isOnScreen = spot.left >= left && spot.right <= right && spot.top >= top && spot.bottom <= bottom;
  return isOnScreen && !windows().some((window) => overlaps(window, spot));
}

/**
 * Pans if a point is off the screen or under a window, and returns whether it did. It takes in as many of the points
 * that come next as will fit, so that the view need not move again.
 */
export function bringIntoView(point: Point, next: Point[], margin = MARGIN): boolean {
  if (!canvas.stage || isInView(point, margin)) return false;
  const area = clearArea();
  const fits = ({ left, right, top, bottom }: Area): boolean =>
    right - left < area.right - area.left && bottom - top < area.bottom - area.top;
  const tooMany = next.findIndex((_, index) => !fits(boundsOf([point, ...next.slice(0, index + 1)], margin)));
  const wanted = boundsOf([point, ...(tooMany < 0 ? next : next.slice(0, tooMany))], margin);
  const { pivot, scale } = canvas.stage;
  const view = {
    x: pivot.x + (wanted.left + wanted.right - area.left - area.right) / 2 / scale.x,
    y: pivot.y + (wanted.top + wanted.bottom - area.top - area.bottom) / 2 / scale.x,
  };
  if (reducedMotion()) canvas.pan(view);
  else void canvas.animatePan({ ...view, duration: PAN_MS });
  return true;
}
