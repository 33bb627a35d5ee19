import { type Ticker, UPDATE_PRIORITY } from "pixi.js";
import { track } from "../core/activity";
import { switches } from "../switches";

const HURRIED = 50;

export interface Animation {
  /** Resolves when the animation has finished or been stopped. */
  done: Promise<void>;
  stop(): void;
}

/** Calls `frame` on each tick with the share of the time that has passed, ending at 1. */
export function animate(ticker: Ticker, milliseconds: number, frame: (share: number) => void): Animation {
  const [start, duration] = [performance.now(), switches.hurry ? Math.min(milliseconds, HURRIED) : milliseconds];
  let finish = (): void => {};
  const done = track(new Promise<void>((resolve) => (finish = resolve)));
  const stop = (): void => {
    ticker.remove(tick);
    finish();
  };
  function tick(): void {
    const share = Math.min(1, (performance.now() - start) / Math.max(duration, 1));
    if (share === 1) stop();
    frame(share);
  }
  ticker.add(tick, null, UPDATE_PRIORITY.INTERACTION);
  return { done, stop };
}
