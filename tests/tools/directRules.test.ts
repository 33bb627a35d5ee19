import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import * as written from "../../module/rules";
import { withoutSuspending } from "../../tools/build/directRules";
import { ROOT } from "../../tools/build/files";
import { bundle } from "../../tools/build/node";
import { exampleFile } from "../rules/wagers/contests";

it("makes plain functions of rules, and leaves other generators alone", () => {
  const other = "function* ones(): Generator<number> { yield 1; }";
  const rule = "function* play(): Rule { yield* sting(yield roll(yield ask)); }\nsimulate(play(), roller);";
  expect(withoutSuspending("other.ts", other)).toBe(other);
  expect(withoutSuspending("rule.ts", `\n${rule}\n${other}`).split("\n").slice(1)).toEqual([
    "function play(): Rule {  sting(answerDirectly( roll(answerDirectly( ask)))); }",
    "simulateDirectly(() => play(), roller);",
    other,
  ]);
});

it("plays and prices every game, die for die, as the rules do when they suspend", async () => {
  const outDir = mkdtempSync(join(tmpdir(), "swv-direct-"));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  const path = await bundle(join(ROOT, "module/rules/index.ts"), "rules.mjs", { outDir });
  const built: typeof written = await import(pathToFileURL(path).href);
  const files = [
    exampleFile("scorpion"),
    { ...exampleFile("scorpion"), taunts: true, innings: 20 },
    exampleFile("vines-quick"),
    exampleFile("vines"),
    // Halves this short nearly always end level, and so reach sudden death and quick play.
    { ...exampleFile("vines"), halfRounds: 2, arena: "forest" },
  ];
  for (const file of files) {
    const resultsOf = ({ readMatch, playMatch, priceMatch }: typeof written) =>
      JSON.stringify([
        [1, 2, 3, 4, 5].map((seed) => playMatch(readMatch(file), seed)),
        priceMatch(readMatch(file), { runs: 10 }),
      ]);
    expect(resultsOf(built)).toBe(resultsOf(written));
  }
}, 60_000);
