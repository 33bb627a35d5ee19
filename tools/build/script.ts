import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { filesIn, MODULE_FOLDER, ROOT } from "./files";

/** All that is used in play. */
export const BUNDLE = "module.js";

/** Bundles the module under scripts/. Each dynamic import becomes a file of its own. */
export async function buildScript(
  entry = join(ROOT, "module/main.ts"),
  outDir = join(MODULE_FOLDER, "scripts"),
): Promise<void> {
  const templates = filesIn(join(ROOT, "templates"), ".hbs").map((path) => path.slice(0, -".hbs".length));
  // Foundry stores a sheet's class name in the world, so class names must survive from one release to the next.
  const keepNames = { class: true, function: false };
  await build({
    configFile: false,
    root: ROOT,
    base: "./",
    publicDir: false,
    logLevel: "warn",
    define: { __TEMPLATES__: JSON.stringify(templates) },
    build: {
      outDir,
      emptyOutDir: true,
      target: "es2024",
      sourcemap: true,
      license: { fileName: "THIRD-PARTY.md" },
      reportCompressedSize: false,
      lib: { entry, formats: ["es"] },
      rolldownOptions: {
        // Lets the bundle export what it shares with the lazy files, which would otherwise get a file of its own.
        preserveEntrySignatures: "allow-extension",
        output: {
          entryFileNames: BUNDLE,
          chunkFileNames: "[name]-[hash].js",
          // Licences ship in THIRD-PARTY.md, and no bundler will read this file.
          comments: false,
          minify: { mangle: { keepNames }, compress: { keepNames }, codegen: { removeWhitespace: true } },
        },
      },
    },
  });
  // A host may add a query to the entry's address or redirect it, so a file that imported the entry would get a second copy.
  writeFileSync(join(outDir, "main.js"), `import "./${BUNDLE}";\n`);
}
