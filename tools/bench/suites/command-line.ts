import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DIST } from "../../build/files";
import { scorpionFile, vinesFile } from "../matches";
import { wallMs, type Suite } from "../measure";

const CLI = join(DIST, "node/cli.js");

export default {
  title: "The command line, by the clock, with the start of Node",
  async *run(seed) {
    const cases: [what: string, file: object, ...args: string[]][] = [
      ["play: scorpion", scorpionFile(seed), "play"],
      ["play: scorpion, 50 innings", scorpionFile(seed, 50), "play"],
      ["play: quick Vines", vinesFile(seed, "vines-quick"), "play"],
      ["play: extended Vines", vinesFile(seed, "vines"), "play"],
      ["play: extended Vines, halves of 450 rounds", vinesFile(seed, "vines", 450), "play"],
      ["odds: scorpion", scorpionFile(seed), "odds"],
      ["odds: scorpion, 400,000 runs", scorpionFile(seed), "odds", "--runs=400000"],
      ["odds: quick Vines", vinesFile(seed, "vines-quick"), "odds"],
      ["odds: extended Vines", vinesFile(seed, "vines"), "odds"],
    ];
    const folder = mkdtempSync(join(tmpdir(), "swv-bench-"));
    const path = join(folder, "match.json");
    try {
      for (const [what, file, ...args] of cases) {
        writeFileSync(path, JSON.stringify(file));
        const value = await wallMs(() => execFileSync(process.execPath, [CLI, ...args, path, `--seed=${seed}`]));
        yield { what, value, unit: "ms" };
      }
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
} satisfies Suite;
