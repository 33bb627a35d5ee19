import { formatOf } from "../data/stored";

// Foundry sends every write to every client, and a command changes little of a long match. So a long text is stored as
// parts, each under a hash of its content, and a write sends only the parts that are new. A part ends where the text
// just before it says so, and not at a fixed length, so an insertion changes one part and leaves the rest as they were.

export type Parts = Record<string, string>;

export interface SplitText {
  /** What is stored in the text's own place: the text itself if it is short, or else a list of its parts' keys. */
  stored: string;
  parts: Parts;
}

const SHORT_TEXT = 400;
const SHORTEST_PART = 100;
const LONGEST_PART = 4000;
const LIST_START = '{"parts":"';
const COMMA = 44;

/** Two 32-bit hashes, cut to about 52 bits. Among 5,000 parts, two share a key once in 300 million matches. */
export function keyOf(part: string): string {
  let [first, second] = [0x811c9dc5, part.length];
  for (let index = 0; index < part.length; index++) {
    const code = part.charCodeAt(index);
    first = Math.imul(first ^ code, 0x01000193);
    second = Math.imul((second >>> 15) ^ second ^ code, 0x85ebca6b);
  }
  return ((first >>> 0) * 2 ** 20 + (second >>> 12)).toString(36);
}

export function splitText(text: string): SplitText {
  if (text.length <= SHORT_TEXT) return { stored: text, parts: {} };
  const pieces: string[] = [];
  // Each shift forgets one more character, so this depends only on the last 32.
  let recent = 0;
  let start = 0;
  for (let end = 1; end <= text.length; end++) {
    const code = text.charCodeAt(end - 1);
    recent = ((recent << 1) + Math.imul(code, 0x9e3779b1)) | 0;
    const isCut =
      code === COMMA && end - start >= SHORTEST_PART && (recent >>> 29 === 0 || end - start >= LONGEST_PART);
    if (!isCut && end < text.length) continue;
    pieces.push(text.slice(start, end));
    start = end;
  }
  const entries = pieces.map((piece) => [keyOf(piece), piece] as const);
  const list = { parts: entries.map(([key]) => key).join(","), format: formatOf("match") };
  // The list is sent with every write, so a long one is split in its turn.
  const { stored, parts } = splitText(JSON.stringify(list));
  return { stored, parts: { ...Object.fromEntries(entries), ...parts } };
}

const listedIn = (stored: unknown): string[] =>
  typeof stored === "string" && stored.startsWith(LIST_START) ? (stored.split('"')[3] ?? "").split(",") : [];

function joinOnce(keys: string[], parts: Parts): string | undefined {
  const pieces = keys.map((key) => parts[key]);
  return pieces.includes(undefined) ? undefined : pieces.join("");
}

/** The keys of all the parts that a stored text needs. There are none if it was stored whole. */
export function keysIn(stored: unknown, parts: Parts): string[] {
  const keys = listedIn(stored);
  const isList = parts[keys[0] ?? ""]?.startsWith(LIST_START);
  return isList ? [...keys, ...keysIn(joinOnce(keys, parts), parts)] : keys;
}

/** The text that was split, or undefined if a part of it is missing. */
export function joinText(stored: unknown, parts: Parts): unknown {
  const keys = listedIn(stored);
  return keys.length === 0 ? stored : joinText(joinOnce(keys, parts), parts);
}
