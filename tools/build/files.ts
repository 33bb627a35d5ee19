import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const MODULE_ID = "sting-wing-vine";
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "dist");
export const MODULE_FOLDER = join(DIST, MODULE_ID);

/** Every file below a folder that ends in `suffix`: sorted, relative to the folder, with forward slashes. */
export function filesIn(folder: string, suffix = ""): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(suffix))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .sort();
}

export function readSource(...path: string[]): string {
  return readFileSync(join(ROOT, ...path), "utf8");
}

/** Leaves a file alone if it already has this content, so that Foundry hot-reloads only what has changed. */
export function writeFile(folder: string, path: string, content: string): void {
  const target = join(folder, path);
  if (existsSync(target) && readFileSync(target, "utf8") === content) return;
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, content);
}
