import { decode, encode } from "../data/stored";
import { StepSchema, UNDO_DEPTH, type Match, type Step } from "./match";
import { joinText, keysIn, splitText, type Parts, type SplitText } from "./textParts";

// The steps that can be undone are most of a match, and a command changes only the latest. So each is a text of its
// own, in a ring of slots beside the match: a write sends, and each client checks, only those that have changed.

export const SLOTS = Array.from({ length: UNDO_DEPTH }, (_, slot) => slot);

const EMPTY_SLOT: SplitText = { stored: "", parts: {} };

/** The stored text from which each step was read. A step is never changed, only replaced. */
const texts = new WeakMap<Step, SplitText>();

type Listing = Pick<Match, "stepCount"> & { steps: { id: string }[] };

const slotOf = ({ stepCount, steps }: Listing, index: number): number =>
  (stepCount - steps.length + index) % UNDO_DEPTH;

/** What to store in each slot. */
export function historyOf(match: Match): SplitText[] {
  const history = SLOTS.map(() => EMPTY_SLOT);
  match.steps.forEach((step, index) => {
    history[slotOf(match, index)] = texts.get(step) ?? splitText(encode("step", step));
  });
  return history;
}

/** The steps that a stored match lists. Those in `known` are not read again. */
export function readSteps(
  listing: Listing,
  { history, parts }: { history: unknown[]; parts: Parts },
  known: Step[],
  where: string,
): Step[] {
  const steps: Step[] = [];
  listing.steps.forEach(({ id }, index) => {
    const stored = history[slotOf(listing, index)];
    const old = known.find((step) => step.id === id && texts.get(step)?.stored === stored);
    if (old) return void steps.push(old);
    const step = stored === "" ? null : decode("step", StepSchema, joinText(stored, parts), where);
    // A late write by the previous referee can reuse a slot. Undo cannot go past that slot until the match is restored.
    if (step?.id !== id) return void (steps.length = 0);
    texts.set(step, {
      stored: String(stored),
      parts: Object.fromEntries(keysIn(stored, parts).map((key) => [key, parts[key] ?? ""])),
    });
    steps.push(step);
  });
  return steps;
}
