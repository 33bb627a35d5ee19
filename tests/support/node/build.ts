// Bundles the module and the practice table from source, once a run, as scripts that a `vm` context can run.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { build, type Plugin } from "vite";
import type { TestProject } from "vitest/node";
import { filesIn, MODULE_ID, readSource, ROOT } from "../../../tools/build/files";
import { staticFiles } from "../../../tools/build/module";
import { compendiums } from "../../../tools/build/packs";
import { templateNames } from "../../../tools/build/script";

declare module "vitest" {
  interface ProvidedContext {
    nodeBuild?: string;
  }
}

const WORKER = "?worker&inline";

/** The globals that these replacements call are in window.ts. */
const forNode = (): Plugin => ({
  name: "for-node",
  enforce: "pre",
  resolveId(id, importer = "") {
    if (id.endsWith(".css")) return "\0styles";
    if (id.endsWith(WORKER)) return `\0worker:${join(dirname(importer), id.slice(0, -WORKER.length))}`;
  },
  async load(id) {
    if (id === "\0styles") return "";
    if (id.endsWith("sandbox/world/store.ts")) return "export const { transact } = nodeTab;";
    if (!id.startsWith("\0worker:")) return;
    const script = await bundle(`${id.slice("\0worker:".length)}.ts`);
    return `export default function () { return new Worker(${JSON.stringify(script)}); }`;
  },
  transform(code, id) {
    if (id.includes("node_modules")) return;
    // A lazy file takes a while to arrive in a browser, so it must not be there at once here.
    return code
      .replace("import(/* @vite-ignore */", "nodeTab.runModule(")
      .replace(/(?<!typeof )\bimport\("[^"]+"\)(?!\.[A-Z])/g, "nodeTab.download().then(() => $&)");
  },
});

async function bundle(entry: string): Promise<string> {
  const [{ output }] = await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: "error",
    plugins: [forNode()],
    build: { write: false, minify: false, target: "es2024", lib: { entry, formats: ["iife"], name: "bundle" } },
    define: { __TEMPLATES__: JSON.stringify(templateNames()) },
  });
  return `"use strict";${output[0].code}`;
}

/** What a tab can fetch, by its path on the server. */
function servedFiles(): Record<string, string> {
  return Object.fromEntries([
    ["/", readSource("sandbox/index.html")],
    ["/packs.json", JSON.stringify(compendiums())],
    ...filesIn(join(ROOT, "sandbox/public")).map((file) => [`/${file}`, readSource("sandbox/public", file)]),
    ...Object.entries(staticFiles()).map(([path, text]) => [`/modules/${MODULE_ID}/${path}`, text]),
  ]);
}

export default async function setup(project: TestProject): Promise<() => void> {
  const folder = mkdtempSync(join(tmpdir(), "swv-world-"));
  async function write(): Promise<void> {
    const [table, module] = await Promise.all(["sandbox", "module"].map((name) => bundle(join(ROOT, name, "main.ts"))));
    writeFileSync(join(folder, "table.js"), table);
    writeFileSync(join(folder, "module.js"), module);
    writeFileSync(join(folder, "files.json"), JSON.stringify(servedFiles()));
  }
  await write();
  project.onTestsRerun(write);
  project.provide("nodeBuild", folder);
  return () => rmSync(folder, { recursive: true });
}
