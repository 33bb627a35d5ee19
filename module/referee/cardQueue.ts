import { deleteMessage } from "../foundry/messages";
import { postCard } from "./cards";
import { latestStep, type Match } from "./match";
import type { RefereeLock } from "./refereeLock";

/** A card that can never be written must not hold back all that follow it. */
const MOST_TRIES = 5;

/** The chat cards that the referee has yet to post, update or delete. */
export class CardQueue {
  /** By step id, oldest first. Null is for a card that is to be deleted. */
  readonly #due = new Map<string, { match: Match; rolls: Roll[] } | null>();
  #tries = 0;

  constructor(private readonly lock: RefereeLock) {}

  /** Queues the card of a match's latest step. If an edit has left the step nothing to report, its card goes. */
  add(match: Match, rolls: Roll[] = []): void {
    const step = latestStep(match);
    if (step && !step.hasCard) return this.remove(step.id);
    if (!step || match.report === null) return;
    this.#due.set(step.id, { match, rolls: [...(this.#due.get(step.id)?.rolls ?? []), ...rolls] });
  }

  remove(stepId: string): void {
    this.#due.set(stepId, null);
  }

  reset(): void {
    this.#due.clear();
  }

  /** Stops at the first card that fails, so that the chat log keeps its order. */
  async flush(): Promise<void> {
    for (const [id, card] of this.#due) {
      this.lock.assertHeld();
      this.#tries += 1;
      if (this.#tries <= MOST_TRIES) await (card ? postCard(card.match, card.rolls) : deleteMessage(id));
      this.#due.delete(id);
      this.#tries = 0;
    }
  }
}
