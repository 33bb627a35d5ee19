import { setImmediate as drainPromises } from "node:timers/promises";

interface Task {
  id: number;
  due: number;
  run(): void;
}

/** How much of the table's time one wait may take before it is called stuck. */
const PATIENCE_MS = 120_000;

/**
 * The time in one world, and every timer, frame and message of its tabs. It moves only while a test is waiting for
 * something, and then jumps to whatever is due next, so a wait of three seconds costs nothing.
 */
export class Clock {
  readonly origin = Date.now();
  now = 0;
  #tasks: Task[] = [];
  #lastId = 0;
  readonly #waits = new Set<{ deadline: number; giveUp(error: Error): void }>();
  #isRunning = false;

  after(milliseconds: number, run: () => void): number {
    const task = { id: ++this.#lastId, due: this.now + milliseconds, run };
    this.#tasks.splice(this.#tasks.findLastIndex(({ due }) => due <= task.due) + 1, 0, task);
    return task.id;
  }

  cancel(id: number): void {
    this.#tasks = this.#tasks.filter((task) => task.id !== id);
  }

  pass(milliseconds: number): Promise<void> {
    return this.until(new Promise((resolve) => this.after(milliseconds, resolve)), milliseconds + PATIENCE_MS);
  }

  /** Runs the world until the promise settles. */
  until<T>(work: Promise<T>, patience = PATIENCE_MS): Promise<T> {
    return new Promise((resolve, giveUp) => {
      const wait = { deadline: this.now + patience, giveUp };
      this.#waits.add(wait);
      work.finally(() => this.#waits.delete(wait)).then(resolve, giveUp);
      if (!this.#isRunning) void this.#run();
    });
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    for (await drainPromises(); this.#waits.size > 0; await drainPromises()) {
      const task = this.#tasks.shift();
      for (const wait of this.#waits) {
        if (task && task.due <= wait.deadline) continue;
        this.#waits.delete(wait);
        wait.giveUp(new Error("The test is waiting for something that does not happen."));
      }
      this.now = Math.max(this.now, task?.due ?? 0);
      task?.run();
    }
    this.#isRunning = false;
  }
}
