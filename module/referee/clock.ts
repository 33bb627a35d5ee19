/** Time, as the referee sees it. A test passes one that it winds on by hand. */
export interface Clock {
  now(): number;
  /** Calls `work` once after so many milliseconds. Returns a function that cancels it. */
  after(ms: number, work: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  after(ms, work) {
    const timer = setTimeout(work, ms);
    return () => clearTimeout(timer);
  },
};
