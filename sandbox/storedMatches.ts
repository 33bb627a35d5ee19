import { inflateSync, strFromU8, strToU8 } from "fflate";
import { game } from "./core/game";
import { type Data, getProperty } from "./core/objects";

const opened = new Map<unknown, string[][]>();

/** The keys and parts in one of a match's compressed packs. */
function open(pack: unknown): string[][] {
  const lines = (): string[] => strFromU8(inflateSync(strToU8(atob(String(pack)), true))).split("\n");
  const parts = opened.get(pack) ?? lines().map((line) => line.split(/ (.*)/s));
  opened.set(pack, parts);
  return parts;
}

/** Reads one of the module's stored texts, which is either whole or a list of parts. */
function parse(text: unknown, parts: Data): Data {
  const data = JSON.parse(String(text)) as Data;
  return typeof data.parts === "string"
    ? parse(
        data.parts
          .split(",")
          .map((key) => parts[key])
          .join(""),
        parts,
      )
    : data;
}

/** For tests: the matches in the journal as they are stored, with their steps, read without the module's help. */
export function storedMatches(onlyId?: string): Data[] {
  return game.journal.contents.flatMap((entry) => {
    const { match, history, packs, copy } = Object(getProperty(entry, "flags.sting-wing-vine")) as Data;
    if (!match || copy || (onlyId ?? entry.id) !== entry.id) return [];
    const parts: Data = Object.fromEntries(Object.values(Object(packs)).flatMap(open));
    const stored = parse(match, parts);
    // Most callers never look at the steps, which are most of the text.
    const steps = (): unknown[] => {
      const all = Object.values(Object(history)).flatMap((text) => (text ? [parse(text, parts)] : []));
      return (stored.steps as Data[]).map((listed) => all.find((step) => step.id === listed.id) ?? listed);
    };
    return { ...stored, id: entry.id, readSteps: steps };
  });
}
