/** Counts the table's unfinished work, so that a test can wait for it without sleeping. */
const unfinished = new Set<Promise<unknown>>();
let started = 0;

export function track<T>(work: Promise<T>): Promise<T> {
  started++;
  const tracked = work.finally(() => unfinished.delete(tracked));
  unfinished.add(tracked);
  return tracked;
}

export function pause(milliseconds: number): Promise<void> {
  return track(new Promise((resolve) => setTimeout(resolve, milliseconds)));
}

/** Resolves, once nothing is unfinished, to the amount of work ever started. */
export async function quiet(): Promise<number> {
  do {
    await Promise.allSettled(unfinished);
    await new Promise(requestAnimationFrame);
  } while (unfinished.size > 0);
  return started;
}

/** Runs tasks one at a time, in order. */
export function queue(): <T>(task: () => T | Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => undefined);
    return track(result);
  };
}
