// Node suites measure the rules as they are built. tsx wraps every closure to name it, which halves the speed of Vines.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Plugin } from "vite";
import type * as Rules from "../../module/rules";
import { DIST, ROOT } from "../build/files";
import { bundle } from "../build/node";

/** The commit of 0.1.0. */
export const RELEASED = "c7a1323";

async function importBundled<Exports>(entryIn: (folder: string) => string, plugins?: Plugin[]): Promise<Exports> {
  // Inside the project, so that its libraries are found.
  const outDir = mkdtempSync(join(DIST, "bench-"));
  try {
    return await import(pathToFileURL(await bundle(entryIn(outDir), "built.js", { outDir, plugins })).href);
  } finally {
    rmSync(outDir, { recursive: true });
  }
}

/** A file of the project, built as the simulator is or else with the plugins given. */
export const importBuilt = <Exports>(path: string, plugins?: Plugin[]): Promise<Exports> =>
  importBundled(() => join(ROOT, path), plugins);

const git = (...args: string[]): string => execFileSync("git", args, { cwd: ROOT, encoding: "utf8", stdio: "pipe" });

/** The rules of 0.1.0, built as they were then. Null in a copy of the project that lacks its git history. */
export async function importReleased(): Promise<typeof Rules | null> {
  let paths: string[];
  try {
    paths = git("ls-tree", "-r", "--name-only", RELEASED, "module/rules").trim().split("\n");
  } catch {
    return null;
  }
  return importBundled((folder) => {
    for (const path of paths) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), git("show", `${RELEASED}:${path}`));
    }
    return join(folder, "module/rules/index.ts");
  }, []);
}
