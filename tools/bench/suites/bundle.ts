import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { filesIn, MODULE_FOLDER } from "../../build/files";
import { BUNDLE } from "../../build/script";
import type { Suite } from "../measure";

const SCRIPTS = join(MODULE_FOLDER, "scripts");

const gzipped = (file: string): number => gzipSync(readFileSync(join(SCRIPTS, file)), { level: 9 }).length / 1000;

export default {
  title: "JavaScript, gzipped",
  async *run() {
    yield { what: `${BUNDLE}, which Foundry loads`, value: gzipped(BUNDLE), unit: "kB", budget: { atMost: 130 } };
    const later = filesIn(SCRIPTS, ".js").filter((file) => file !== "main.js" && file !== BUNDLE);
    const value = later.reduce((sum, file) => sum + gzipped(file), 0);
    yield { what: `the ${later.length} files that load on first use`, value, unit: "kB" };
  },
} satisfies Suite;
