import { execFileSync, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { cpus, loadavg } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { filesIn, ROOT } from "../build/files";
import { printFigure, rounded, type Suite } from "./measure";

const { values, positionals } = parseArgs({
  options: { seed: { type: "string" }, profile: { type: "boolean" }, inside: { type: "string" } },
  allowPositionals: true,
});
const seed = Number(values.seed ?? randomInt(1_000_000));

const namesIn = (folder: string, ending: string): string[] =>
  filesIn(join(ROOT, folder), ending).map((file) => basename(file, ending));

async function runSuite(name: string): Promise<void> {
  const { default: suite }: { default: Suite } = await import(`./suites/${name}.ts`);
  console.log(`\n${suite.title}`);
  for await (const figure of suite.run(seed)) printFigure(figure);
}

/** Each suite gets a process of its own, so that what the compiler learnt in one cannot slow or speed the next. */
function runInNode(name: string): void {
  const args = [...process.execArgv, fileURLToPath(import.meta.url), `--inside=${name}`, `--seed=${seed}`];
  // In production mode, the libraries that we compare with leave out their development checks.
  execFileSync(process.execPath, args, { stdio: "inherit", env: { ...process.env, NODE_ENV: "production" } });
}

/** These suites drive the practice table as the browser tests do, so an error in the page fails them. */
function runInBrowser(names: string[]): void {
  const vitest = [join(ROOT, "node_modules/vitest/vitest.mjs"), "run", "--config=tests/bench/vitest.config.ts"];
  const env = { ...process.env, NO_COLOR: "1", BENCH_SEED: String(seed), BENCH_PROFILE: values.profile ? "1" : "" };
  const files = names.map((name) => `${name}.bench.ts`);
  process.exitCode =
    spawnSync(process.execPath, [...vitest, ...files], { cwd: ROOT, stdio: "inherit", env }).status ?? 1;
}

function runAll(): void {
  const [inNode, inBrowser] = [namesIn("tools/bench/suites", ".ts"), namesIn("tests/bench", ".bench.ts")];
  const all = [...inNode, ...inBrowser];
  if (!Number.isInteger(seed) || positionals.some((name) => !all.includes(name))) {
    console.error(`Usage: npm run bench -- [--seed N] [--profile] [${all.join("] [")}]`);
    process.exit(1);
  }
  const isWanted = (name: string): boolean => positionals.length === 0 || positionals.includes(name);
  const load = (): string => rounded(loadavg()[0] ?? 0);
  console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0]?.model}, load ${load()}. Seed ${seed}.`);
  console.log("Times are medians unless they say otherwise. docs/developers/performance.md has the method.");
  inNode.filter(isWanted).forEach(runInNode);
  if (inBrowser.some(isWanted)) runInBrowser(inBrowser.filter(isWanted));
  console.log(`Took ${Math.round(process.uptime())} s, and ended at load ${load()}.`);
}

if (values.inside) await runSuite(values.inside);
else runAll();
