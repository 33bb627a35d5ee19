import { join } from "node:path";
import { filesIn, readSource, ROOT } from "./files";

export interface Words {
  [key: string]: string | Words;
}

/** Merges the parts of a language, given by file name. Two parts may share a branch, but never a string. */
export function mergeWords(parts: Record<string, Words>): Words {
  const merge = (target: Words, source: Words, file: string, path: string[]): void => {
    for (const [key, value] of Object.entries(source)) {
      const present = target[key];
      if (present === undefined) target[key] = structuredClone(value);
      else if (typeof present === "object" && typeof value === "object") merge(present, value, file, [...path, key]);
      else throw new Error(`${file} defines ${[...path, key].join(".")}, which another part already defines.`);
    }
  };
  const words: Words = {};
  for (const [file, part] of Object.entries(parts)) merge(words, part, file, []);
  return words;
}

export function english(): Words {
  const files = filesIn(join(ROOT, "lang"), ".json");
  return mergeWords(Object.fromEntries(files.map((file) => [`lang/${file}`, JSON.parse(readSource("lang", file))])));
}
