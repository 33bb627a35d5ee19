import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { cpus } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { filesIn, ROOT } from "../build/files";
import type { Figure, Suite } from "./measure";

const { values, positionals } = parseArgs({
  options: { seed: { type: "string" }, inside: { type: "string" } },
  allowPositionals: true,
});
const seed = Number(values.seed ?? randomInt(1_000_000));

function verdict({ value, budget }: Figure): string {
  if (!budget) return "";
  const [holds, bound] =
    "atLeast" in budget
      ? [value >= budget.atLeast, `at least ${budget.atLeast}`]
      : [value <= budget.atMost, `at most ${budget.atMost}`];
  return `${holds ? "holds" : "MISSED"}: ${bound}`;
}

async function runSuite(name: string): Promise<void> {
  const { default: suite }: { default: Suite } = await import(`./suites/${name}.ts`);
  console.log(`\n${suite.title}`);
  for await (const figure of suite.run(seed)) {
    const value = figure.value.toLocaleString("en", { maximumSignificantDigits: 3 });
    console.log(
      `  ${figure.what.padEnd(58)}${value.padStart(12)} ${figure.unit.padEnd(10)}${verdict(figure)}`.trimEnd(),
    );
  }
}

/** Each suite gets a process of its own, so that what the compiler learnt in one cannot slow or speed the next. */
function runAll(): void {
  const all = filesIn(join(ROOT, "tools/bench/suites"), ".ts").map((file) => basename(file, ".ts"));
  if (!Number.isInteger(seed) || positionals.some((name) => !all.includes(name))) {
    console.error(`Usage: npm run bench -- [--seed N] [${all.join("] [")}]`);
    process.exit(1);
  }
  console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0]?.model}. Medians; seed ${seed}.`);
  for (const name of positionals.length > 0 ? positionals : all) {
    const words = [...process.execArgv, fileURLToPath(import.meta.url), `--inside=${name}`, `--seed=${seed}`];
    // The peers leave out their development checks.
    execFileSync(process.execPath, words, { stdio: "inherit", env: { ...process.env, NODE_ENV: "production" } });
  }
}

if (values.inside) await runSuite(values.inside);
else runAll();
