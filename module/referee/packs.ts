// The parts that one write adds to a match (see textParts.ts) are compressed together, as a pack. A pack is never
// changed, and is deleted when none of its parts is in use.
import { compress, expand } from "../data/compression";
import { sum } from "../rules/lists";
import { keyOf, type Parts } from "./textParts";

/** Compressed texts, by a hash of each. */
export type Packs = Record<string, unknown>;

/** A pack holds on to its unused parts too, so past this many each write takes over what is in use of the emptiest. */
const MOST_PACKS = 14;
/** A pack with more characters in use than this is left as it is, or one write would be several times its usual size. */
const MOST_TAKEN_OVER = 6000;
const MOST_REMEMBERED = 20 * MOST_PACKS;

/** The parts of the packs that were read last, by their text. Each write brings one pack, and the rest are known. */
const remembered = new Map<unknown, Parts>();

/** A pack has a line for each part: its key, a space and its text. JSON has no line breaks of its own. */
function open(pack: unknown): Parts {
  const known = remembered.get(pack);
  if (known) return known;
  const lines = expand(pack)?.split("\n") ?? [];
  const parts = Object.fromEntries(lines.map((line) => [line.split(" ", 1)[0], line.slice(line.indexOf(" ") + 1)]));
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(pack, parts);
  return parts;
}

function packOf(parts: [string, string][]): Packs {
  if (parts.length === 0) return {};
  const pack = compress(parts.map((part) => part.join(" ")).join("\n"));
  return { [keyOf(pack)]: pack };
}

/** A damaged pack gives none. */
export const partsIn = (packs: Packs): Parts => Object.assign({}, ...Object.values(packs).map(open));

export interface PackChanges {
  added: Packs;
  /** The keys of packs to delete. */
  dropped: string[];
}

/** One pack in place of all that are held. */
export function repack(held: Packs, next: Parts): PackChanges {
  const added = packOf(Object.entries(next));
  return { added, dropped: Object.keys(held).filter((key) => !(key in added)) };
}

/**
 * What must change for the packs to hold the `next` parts. Those `inUse` until now are kept for one more write, because
 * a late write by the previous referee may still refer to them. It may also delete any other, so none is relied on.
 */
export function packChanges(held: Packs, inUse: Set<string>, next: Parts): PackChanges {
  const present = partsIn(held);
  const fresh = Object.entries(next).filter(([key]) => !inUse.has(key) || !(key in present));
  const packs = Object.entries(held).map(([key, pack]) => {
    const parts = Object.entries(open(pack)).filter(([part]) => inUse.has(part));
    return { key, parts, length: sum(parts.map(([, text]) => text.length)) };
  });
  const used = packs.filter(({ length }) => length > 0).sort((a, b) => a.length - b.length);
  const takenOver = used.length < MOST_PACKS ? [] : used.slice(0, 1).filter(({ length }) => length <= MOST_TAKEN_OVER);
  const added = packOf([...fresh, ...takenOver.flatMap(({ parts }) => parts)]);
  const dropped = packs.filter((pack) => (pack.length === 0 || takenOver.includes(pack)) && !(pack.key in added));
  return { added, dropped: dropped.map(({ key }) => key) };
}
