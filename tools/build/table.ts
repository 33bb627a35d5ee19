import { join } from "node:path";
import { build } from "vite";
import { DIST, ROOT } from "./files";

/** Writes dist/table/, the practice table, with its fonts and icons. */
export async function buildTable(): Promise<void> {
  await build({
    configFile: false,
    root: join(ROOT, "sandbox"),
    base: "./",
    logLevel: "warn",
    build: {
      outDir: join(DIST, "table"),
      emptyOutDir: true,
      target: "es2023",
      // Hooks are named after classes, and a readable stack is worth more here than a small file.
      minify: false,
      reportCompressedSize: false,
      chunkSizeWarningLimit: Infinity,
    },
  });
}
