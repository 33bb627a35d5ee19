import * as v from "valibot";
import { attempt } from "../../../foundry/errors";
import { moduleSocket } from "../../../foundry/socket";
import { matchStore, referee } from "../../../referee";
import { requestFor } from "../../../referee/request";
import { lastForecast } from "../../../rules/wagers/forecast";
import { QuoteSchema, WAGERS, type Book, type Quote } from "./book";

const ProgressMessage = v.object({ type: v.literal("pricing"), match: v.string(), quote: QuoteSchema });

/** By match, the prices as they firm up. They are only shown: no bet is taken at them. */
export const provisional = new Map<string, Quote>();
export const progressListeners = new Set<(matchId: string) => void>();

function show({ match, quote }: v.InferOutput<typeof ProgressMessage>): void {
  provisional.set(match, quote);
  for (const listener of progressListeners) listener(match);
}

export function listenForProgress(): void {
  moduleSocket.on((message, sender) => {
    if (v.is(ProgressMessage, message) && sender.isGM) show(message);
  });
}

interface Job {
  quote: Quote;
  cancel: AbortController;
}

/** By match, what the referee's tab is simulating. */
const jobs = new Map<string, Job>();

/** Returns at once. The result joins the queue later, as the command "post". */
export function startPricing(book: Book): void {
  const { id } = book.snapshot;
  if (jobs.get(id)?.quote.key === book.key) return;
  stopPricing(id);
  const job = { quote: { key: book.key, forecast: lastForecast([]) }, cancel: new AbortController() };
  jobs.set(id, job);
  void attempt(() => run(book, job));
}

async function run({ snapshot: { id }, contest, key }: Book, job: Job): Promise<void> {
  // If the simulator fails, the empty forecast is posted, so that no board waits for ever.
  await attempt(async () => {
    const { simulateInWorker } = await import("../simulator");
    await simulateInWorker({ contest, seed: key }, job.cancel.signal, ({ forecast }) => {
      job.quote = { key, forecast };
      const message = { type: "pricing", match: id, quote: job.quote } as const;
      moduleSocket.emit(message);
      show(message);
    });
  });
  try {
    if (jobs.get(id) === job && referee.isActive)
      await referee.submit(requestFor(matchStore.get(id), `${WAGERS}.post`, key));
  } finally {
    if (jobs.get(id) === job) jobs.delete(id);
  }
}

/** Cancels a match's simulation, and returns as much as it had found. */
export function stopPricing(matchId: string): Quote | undefined {
  const job = jobs.get(matchId);
  jobs.delete(matchId);
  job?.cancel.abort();
  return job?.quote;
}

/** Cancels a simulation of a state that the match has left. */
export function dropStalePricing(matchId: string, book: () => Book): void {
  const job = jobs.get(matchId);
  if (job && !(book().isOpen && book().key === job.quote.key)) stopPricing(matchId);
}
