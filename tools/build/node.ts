import { execFile } from "node:child_process";
import { appendFileSync, chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { build } from "vite";
import { directRules } from "./directRules";
import { DIST, filesIn, ROOT } from "./files";

const RULES = join(ROOT, "module/rules/index.ts");

/** Bundles a program for Node, with its libraries, and returns its path. In Node only the simulator plays the rules. */
export async function bundle(
  entry: string,
  name: string,
  { banner = "", outDir = join(DIST, "node"), plugins = [directRules()] } = {},
): Promise<string> {
  await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: "warn",
    plugins,
    ssr: { noExternal: true },
    build: {
      ssr: entry,
      outDir,
      emptyOutDir: false,
      target: "node26",
      license: { fileName: `${name}.THIRD-PARTY.md` },
      rolldownOptions: { output: { entryFileNames: name, codeSplitting: false, postBanner: banner } },
    },
  });
  return join(outDir, name);
}

async function declareTypes(): Promise<void> {
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  await promisify(execFile)(process.execPath, [compiler, "-p", join(ROOT, "tools/build/tsconfig.types.json")]);
  // A host adapter's types name two of Foundry's classes, whose own types a user's project may not have.
  const standIns = 'import type { FoundryDocument as Actor, FoundryDocument as User } from "../api/types";\n';
  appendFileSync(join(DIST, "types/hosts/host.d.ts"), standIns);
  // Node's own module resolution, which a user's project may follow, wants an extension on each relative import.
  for (const file of filesIn(join(DIST, "types")).map((path) => join(DIST, "types", path))) {
    const withExtension = (_: string, path: string): string =>
      `"${path}${existsSync(join(dirname(file), `${path}.d.ts`)) ? "" : "/index"}.js"`;
    writeFileSync(file, readFileSync(file, "utf8").replace(/"(\.\.?(?:\/[\w./-]+)?)"/g, withExtension));
  }
}

/** Writes the command line and the rules, which need no other package to run, and the types of the rules and the API. */
export async function buildNode(): Promise<void> {
  chmodSync(await bundle(join(ROOT, "tools/cli/index.ts"), "cli.js", { banner: "#!/usr/bin/env node" }), 0o755);
  await Promise.all([bundle(RULES, "rules.js"), declareTypes()]);
}
