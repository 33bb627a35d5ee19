import type { Point } from "../foundry/geometry";
import type { Pair } from "../rules/team";

/** Blue and orange, which do not depend on telling red from green. The styles use the same pair. */
export const TEAM_COLOURS: Readonly<Pair<number>> = [0x3d9bf0, 0xf59a23];
export const INK = 0x17120e;
export const CHALK = 0xfff7e6;

/** Outlined text, centred on its position. */
export function label(text: string, fontSize: number, fill: number = CHALK): PIXI.Text {
  const style = {
    fontSize,
    fill,
    fontWeight: "bold",
    stroke: INK,
    strokeThickness: Math.max(2, fontSize / 5),
  } as const;
  const { PreciseText } = foundry.canvas.containers;
  const label = new PreciseText(text, PreciseText.getTextStyle({ ...style, dropShadow: false, lineJoin: "round" }));
  label.anchor.set(0.5);
  return label;
}

/** The head of an arrow of this width, and the point where its shaft meets it. */
export function arrowhead(from: Point, to: Point, width: number): { corners: Point[]; neck: Point } {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const back = (length: number, turn: number): Point => ({
    x: to.x - Math.cos(angle + turn) * length,
    y: to.y - Math.sin(angle + turn) * length,
  });
  const side = width * 3.2;
  return { corners: [to, back(side, 0.5), back(side, -0.5)], neck: back(side * Math.cos(0.5), 0) };
}

/** A line with a solid head at `to`. */
export function arrow(graphics: PIXI.Graphics, from: Point, to: Point, width: number, colour: number, alpha = 1): void {
  const { corners, neck } = arrowhead(from, to, width);
  graphics.lineStyle(width, colour, alpha).moveTo(from.x, from.y).lineTo(neck.x, neck.y).lineStyle(0);
  graphics.beginFill(colour, alpha).drawPolygon(corners).endFill();
}

export const reducedMotion = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Calls `frame` with a share that runs up to 1, and then leaves the ticker, so a still scene costs nothing.
 * With reduced motion it goes straight to 1. Returns a function that stops it where it is.
 */
export function animate(durationMs: number, frame: (share: number) => void): () => void {
  const ticker = canvas.app?.ticker;
  if (!ticker || durationMs <= 0 || reducedMotion()) {
    frame(1);
    return () => undefined;
  }
  const start = performance.now();
  const stop = (): void => void ticker.remove(tick);
  function tick(): void {
    const share = Math.min(1, (performance.now() - start) / durationMs);
    if (share === 1) stop();
    frame(share);
  }
  ticker.add(tick);
  return stop;
}
