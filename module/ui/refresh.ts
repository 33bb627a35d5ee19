import { attempt } from "../foundry/errors";

const listeners = new Set<() => void>();
let isScheduled = false;

/** Returns a function that removes the listener. */
export function onRefreshViews(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/**
 * Draws the live cards, the match windows and the HUD again, for a change that is not in a match itself, such as a
 * token going out of sight. Many such changes come at once, so the views are drawn once afterwards.
 */
export function refreshViews(): void {
  if (isScheduled) return;
  isScheduled = true;
  setTimeout(() => {
    isScheduled = false;
    for (const listener of listeners) void attempt(listener);
  });
}
