import { encode } from "../data/stored";
import { readFlag } from "../foundry/id";
import { deletionOf } from "../foundry/version";
import { historyOf, SLOTS } from "./history";
import type { Match } from "./match";
import { packChanges, partsIn, repack, type Packs } from "./packs";
import { keysIn, splitText, type Parts } from "./textParts";

/** A match as its journal entry's flags hold it. */
export interface MatchFlags {
  match: unknown;
  /** A text for each slot of the undo history, which is empty where there is no step. */
  history: unknown[];
  /** The pieces of those texts that are too long to be stored whole. */
  parts: Parts;
}

type HeldFlags = MatchFlags & { packs: Packs; hasDeleted: boolean };

export function readMatchFlags(entry: JournalEntry | undefined): HeldFlags {
  const flag = (key: string): unknown => entry && readFlag(entry, key);
  const slots: Record<number, unknown> = Object(flag("history"));
  const packs: Packs = Object(flag("packs"));
  let parts: Parts | undefined;
  return {
    match: flag("match"),
    history: SLOTS.map((slot) => slots[slot]),
    packs,
    hasDeleted: flag("deleted") !== undefined,
    // Most readers only want to know that the match has not changed.
    get parts() {
      return (parts ??= partsIn(packs));
    },
  };
}

export function flagsOf(match: Match): MatchFlags {
  const { steps, extensions: sidelines, followUp: sequel, state, requests, report, ...rest } = match;
  // What changes at every write comes last and together, so that it spoils few parts.
  const ordered = { state, sidelines, requests, report, ...rest, sequel, steps: steps.map(({ id }) => ({ id })) };
  const own = splitText(encode("match", ordered));
  const history = historyOf(match);
  const parts = Object.assign({}, own.parts, ...history.map((slot) => slot.parts));
  return { match: own.stored, history: history.map((slot) => slot.stored), parts };
}

/** The update that turns the flags that an entry holds into new ones. The last of a match leaves nothing unused. */
export function flagsUpdate(held: HeldFlags, next: MatchFlags, isLast: boolean): object {
  const inUse = new Set([held.match, ...held.history].flatMap((stored) => keysIn(stored, held.parts)));
  const { added, dropped } = isLast ? repack(held.packs, next.parts) : packChanges(held.packs, inUse, next.parts);
  const changed = SLOTS.filter((slot) => next.history[slot] !== (held.history[slot] ?? ""));
  return {
    match: next.match,
    history: Object.fromEntries(changed.map((slot) => [slot, next.history[slot]])),
    packs: { ...added, ...Object.fromEntries(dropped.map(deletionOf)) },
    ...(isLast && held.hasDeleted && Object.fromEntries([deletionOf("deleted")])),
  };
}
