import { join } from "node:path";
import { filesIn, readSource, ROOT } from "./files";

type Strings = { [key: string]: string | Strings };

function merge(into: Strings, from: Strings): Strings {
  for (const [key, value] of Object.entries(from)) {
    const old = into[key];
    into[key] = typeof old === "object" && typeof value === "object" ? merge(old, value) : value;
  }
  return into;
}

/** lang/en.json, with the strings of lang/en.<area>.json laid over it. */
export const english = (): Strings =>
  filesIn(join(ROOT, "lang"), ".json")
    .sort((a, b) => a.length - b.length)
    .map((file) => JSON.parse(readSource("lang", file)) as Strings)
    .reduce(merge);
