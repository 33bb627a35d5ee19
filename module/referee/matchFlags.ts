import { encode } from "../data/stored";
import { readFlag } from "../foundry/id";
import { deletionOf } from "../foundry/version";
import { historyOf, SLOTS } from "./history";
import type { Match } from "./match";
import { keysIn, splitText, type Parts } from "./textParts";

/** A match as its journal entry's flags hold it. */
export interface MatchFlags {
  match: unknown;
  /** A text for each slot of the undo history, which is empty where there is no step. */
  history: unknown[];
  /** The pieces of those texts that are too long to be stored whole. */
  parts: Parts;
}

export function readMatchFlags(entry: JournalEntry | undefined): MatchFlags {
  const flag = (key: string): unknown => entry && readFlag(entry, key);
  const slots: Record<number, unknown> = Object(flag("history"));
  return { match: flag("match"), history: SLOTS.map((slot) => slots[slot]), parts: Object(flag("parts")) };
}

export function flagsOf(match: Match): MatchFlags {
  const { steps, extensions: sidelines, followUp: sequel, ...rest } = match;
  const own = splitText(encode("match", { ...rest, sidelines, sequel, steps: steps.map(({ id }) => ({ id })) }));
  const history = historyOf(match);
  const parts = Object.assign({}, own.parts, ...history.map((slot) => slot.parts));
  return { match: own.stored, history: history.map((slot) => slot.stored), parts };
}

/**
 * The update that turns the flags that an entry holds into new ones. A part that has just fallen out of use is kept
 * until the write after, unless this is the last, because a late write by the previous referee may still refer to it.
 */
export function flagsUpdate(held: MatchFlags, next: MatchFlags, isLast: boolean): object {
  const inUse = new Set([held.match, ...held.history].flatMap(keysIn));
  const added = Object.entries(next.parts).filter(([key]) => !inUse.has(key) || !(key in held.parts));
  const unused = Object.keys(held.parts).filter((key) => !(key in next.parts) && (isLast || !inUse.has(key)));
  const changed = SLOTS.filter((slot) => next.history[slot] !== (held.history[slot] ?? ""));
  return {
    match: next.match,
    history: Object.fromEntries(changed.map((slot) => [slot, next.history[slot]])),
    parts: Object.fromEntries([...added, ...unused.map(deletionOf)]),
  };
}
