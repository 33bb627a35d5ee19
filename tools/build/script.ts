import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { directRules } from "./directRules";
import { filesIn, ROOT } from "./files";

/** The file that every world loads at the start. */
export const BUNDLE = "module.js";

/** The paths under templates/, without ".hbs". The module reads them as `__TEMPLATES__`. */
export const templateNames = (): string[] =>
  filesIn(join(ROOT, "templates"), ".hbs").map((path) => path.slice(0, -".hbs".length));

/** Bundles the module into a folder's scripts/. Each dynamic import becomes a file of its own. */
export async function buildScript(folder: string, { dev = false } = {}): Promise<void> {
  const entry = join(ROOT, dev ? "module/dev.ts" : "module/main.ts");
  const outDir = join(folder, "scripts");
  // Foundry stores a sheet's class name in the world, so class names must survive from one release to the next.
  const keepNames = { class: true, function: false };
  await build({
    configFile: false,
    root: ROOT,
    base: "./",
    publicDir: false,
    logLevel: "warn",
    define: { __TEMPLATES__: JSON.stringify(templateNames()) },
    worker: { plugins: () => [directRules()] },
    build: {
      outDir,
      emptyOutDir: true,
      target: "es2024",
      sourcemap: true,
      minify: !dev,
      license: { fileName: "THIRD-PARTY.md" },
      reportCompressedSize: false,
      lib: { entry, formats: ["es"] },
      rolldownOptions: {
        // Lets the bundle export what it shares with the lazy files, which would otherwise get a file of its own.
        preserveEntrySignatures: "allow-extension",
        output: {
          entryFileNames: BUNDLE,
          chunkFileNames: "[name]-[hash].js",
          // A release needs no comments, since its licences are in THIRD-PARTY.md.
          comments: dev,
          minify: !dev && { mangle: { keepNames }, compress: { keepNames }, codegen: { removeWhitespace: true } },
        },
      },
    },
  });
  // A host may add a query to the entry's address or redirect it, so a file that imported the entry would get a second copy.
  writeFileSync(join(outDir, "main.js"), `import "./${BUNDLE}";\n`);
}
