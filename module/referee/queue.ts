let tail: Promise<unknown> = Promise.resolve();

/** The referee does one thing at a time. Nothing queued here waits for a person or an animation. */
export function enqueue<T>(work: () => Promise<T>): Promise<T> {
  const result = tail.then(work);
  tail = result.catch(() => undefined);
  return result;
}
