import { join } from "node:path";
import { build } from "vite";
import { filesIn, MODULE_FOLDER, ROOT } from "./files";

/** Bundles the module as scripts/main.js. Each dynamic import becomes a file beside it. */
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
      target: "es2023",
      sourcemap: true,
      license: { fileName: "THIRD-PARTY.md" },
      reportCompressedSize: false,
      lib: { entry, formats: ["es"] },
      rolldownOptions: {
        // Lets main.js export what it shares with the lazy files, which would otherwise get a file of its own.
        preserveEntrySignatures: "allow-extension",
        output: {
          entryFileNames: "main.js",
          chunkFileNames: "[name]-[hash].js",
          // Licences ship in THIRD-PARTY.md, and no bundler will read this file.
          comments: false,
          minify: { mangle: { keepNames }, compress: { keepNames }, codegen: { removeWhitespace: true } },
        },
      },
    },
  });
}
