import { execFile } from "node:child_process";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { build } from "vite";
import { DIST, filesIn, ROOT } from "./files";

const RULES = join(ROOT, "module/rules/index.ts");

async function bundle(entry: string, name: string, banner = ""): Promise<void> {
  await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: "warn",
    ssr: { noExternal: true },
    build: {
      ssr: entry,
      outDir: join(DIST, "node"),
      emptyOutDir: false,
      target: "node26",
      license: { fileName: `${name}.THIRD-PARTY.md` },
      rolldownOptions: { output: { entryFileNames: name, codeSplitting: false, postBanner: banner } },
    },
  });
}

async function declareRules(): Promise<void> {
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  await promisify(execFile)(process.execPath, [compiler, "-p", join(ROOT, "tools/build/tsconfig.rules.json")]);
  // Node's own module resolution, which a user's project may follow, wants an extension on each relative import.
  for (const file of filesIn(join(DIST, "types")).map((path) => join(DIST, "types", path))) {
    const withExtension = (_: string, path: string): string =>
      `"${path}${existsSync(join(dirname(file), `${path}.d.ts`)) ? "" : "/index"}.js"`;
    writeFileSync(file, readFileSync(file, "utf8").replace(/"(\.\.?(?:\/[\w./-]+)?)"/g, withExtension));
  }
}

/** Writes the command line, and the rules with their types, none of which needs another package to run. */
export async function buildNode(): Promise<void> {
  await bundle(join(ROOT, "tools/cli/index.ts"), "cli.js", "#!/usr/bin/env node");
  chmodSync(join(DIST, "node/cli.js"), 0o755);
  await Promise.all([bundle(RULES, "rules.js"), declareRules()]);
}
