import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { ESLint } from "eslint";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import { filesIn, readSource, ROOT } from "../tools/build/files";
import { isInterface } from "../tools/lint/layers.js";

describe("the linter", () => {
  const eslint = new ESLint({ cwd: ROOT });
  async function faultsIn(file, code) {
    const [{ messages }] = await eslint.lintText(code, { filePath: join(ROOT, "module", file) });
    return messages.map(({ message }) => message);
  }

  it.for([
    ["games/scorpion/view.ts", 'import "../vines";', "one another"],
    ["games/scorpion/apps/new.ts", 'export * from "../../wagers/send";', "one another"],
    ["games/scorpion/view.ts", 'import "../../api";', "above it"],
    ["games/vines/chat/new.ts", 'void import("../../../content/gallery");', "above it"],
    ["games/vines/referee/new.ts", 'import "../../../ui/send";', "without an interface"],
    ["games/vines/referee/new.ts", 'import "../chat/card";', "without an interface"],
    ["referee/new.ts", 'import "../main";', "above it"],
    ["rules/vines/new.ts", 'import "../scorpion/circle";', "one another"],
    ["rules/new.ts", 'import "../foundry/id";', "above it"],
    ["ui/new.ts", 'import "../../sandbox/switches";', "outside module/"],
    ["rules/new.ts", "void game;", "not defined"],
    ["rules/new.ts", "Math.random();", "Ask for dice"],
  ])("refuses in %s: %s", async ([file, code, fault]) => {
    expect(await faultsIn(file, code)).toEqual([expect.stringContaining(fault)]);
  });

  it.for([
    ["games/vines/apps/new.ts", 'import "../referee/game";\nimport "../../../referee";\nimport "../../../ui/send";'],
    ["rules/wagers/new.ts", 'import "../scorpion/circle";'],
  ])("allows imports down the layers in %s", async ([file, code]) => {
    expect(await faultsIn(file, code)).toEqual([]);
  });
});

describe("the module's imports", () => {
  const files = filesIn(join(ROOT, "module"), ".ts").map((file) => join(ROOT, "module", file));
  const sourceOf = (file) => ts.createSourceFile(file, readSource(relative(ROOT, file)), ts.ScriptTarget.Latest);
  const sources = new Map(files.map((file) => [file, sourceOf(file)]));

  /** Imports of types count too. A dynamic import does not, since it is how a file loads what needs it. */
  function importsOf(file) {
    const paths = sources.get(file).statements.flatMap(({ moduleSpecifier }) => moduleSpecifier?.text ?? []);
    const bases = paths.filter((path) => path.startsWith(".")).map((path) => join(dirname(file), path));
    return bases.flatMap((base) => [`${base}.ts`, join(base, "index.ts")].find(existsSync) ?? []);
  }
  const imports = new Map(files.map((file) => [file, importsOf(file)]));

  function reachedFrom(file) {
    const reached = new Set(imports.get(file));
    for (const next of reached) for (const further of imports.get(next)) reached.add(further);
    return [...reached];
  }

  it("form no cycle", () => {
    expect(reachedFrom(join(ROOT, "module/main.ts")).length).toBeGreaterThan(50);
    expect(files.filter((file) => reachedFrom(file).includes(file))).toEqual([]);
  });

  it("never lead from a game's referee/ to the interface, even through another file", () => {
    const referees = files.filter((file) => /games[\\/]\w+[\\/]referee[\\/]/.test(file));
    expect(referees.length).toBeGreaterThan(10);
    expect(referees.filter((file) => reachedFrom(file).some(isInterface))).toEqual([]);
  });

  it("leave each game's definition out of what is fetched at the start", () => {
    const eager = reachedFrom(join(ROOT, "module/main.ts"));
    expect(eager.filter((file) => /games.*(definition|referee.game)\.ts$/.test(file))).toEqual([]);
  });
});
