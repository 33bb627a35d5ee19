import { decode, encode } from "../data/stored";
import { StepSchema, UNDO_DEPTH, type Match, type Step } from "./match";

// The steps that can be undone are most of a match, and a command changes only the latest. So each is a string of its
// own, in a ring of slots beside the match: a write sends, and each client checks, only those that have changed.

/** A text for each slot, empty where there is no step. */
export type History = unknown[];

export const SLOTS = Array.from({ length: UNDO_DEPTH }, (_, slot) => slot);

/** The stored text from which each step was read. A step is never changed, only replaced. */
const texts = new WeakMap<Step, unknown>();

type Listing = Pick<Match, "stepCount"> & { steps: { id: string }[] };

const slotOf = ({ stepCount, steps }: Listing, index: number): number =>
  (stepCount - steps.length + index) % UNDO_DEPTH;

export function historyOf(match: Match): History {
  const history: History = SLOTS.map(() => "");
  match.steps.forEach((step, index) => (history[slotOf(match, index)] = texts.get(step) ?? encode("step", step)));
  return history;
}

/** The steps that a stored match lists. Those in `known` are not read again. */
export function readSteps(listing: Listing, history: History, known: Step[], where: string): Step[] {
  const steps: Step[] = [];
  listing.steps.forEach(({ id }, index) => {
    const text = history[slotOf(listing, index)];
    const old = known.find((step) => step.id === id && texts.get(step) === text);
    const step = old ?? (text === "" ? null : decode("step", StepSchema, text, where));
    // A late write by the previous referee can reuse a slot. Undo cannot go past that slot until the match is restored.
    if (step?.id !== id) return void (steps.length = 0);
    texts.set(step, text);
    steps.push(step);
  });
  return steps;
}
