import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ts from "typescript";
import { afterAll, beforeAll, expect, it } from "vitest";
import { ROOT } from "../../tools/build/files";

// A user's project: it has the package's manifest, its shipped types and its dependency, and no types for Foundry.
const project = mkdtempSync(join(tmpdir(), "swv-types-"));

beforeAll(() => {
  for (const path of ["package.json", "dist/types"])
    cpSync(join(ROOT, path), join(project, "node_modules/sting-wing-vine", path), { recursive: true });
  cpSync(join(ROOT, "node_modules/valibot"), join(project, "node_modules/valibot"), {
    recursive: true,
    dereference: true,
  });
});
afterAll(() => rmSync(project, { recursive: true }));

function errorsIn(script: string): string[] {
  const file = join(project, "macro.mts");
  const preamble = 'import type { StingWingVineApi } from "sting-wing-vine/api"; declare const api: StingWingVineApi;';
  writeFileSync(file, `${preamble}\n${script}`);
  const options = { strict: true, types: [], module: ts.ModuleKind.NodeNext, skipDefaultLibCheck: true };
  const diagnostics = ts.getPreEmitDiagnostics(ts.createProgram([file], options));
  return diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "));
}

it("checks a script against the shipped types alone", () => {
  const script = `
    import { playMatch } from "sting-wing-vine/rules";
    const match = await api.startScorpion({ teams: [{ players: ["Brannoc"] }, {}], innings: 1 });
    const steps: number = (await api.send(match, "charge")).steps;
    const [dragon] = await api.gallery.place("dragon", { at: { x: 400, y: 1000 } });
    const bomb: string = api.creature(dragon).bombs[0].name;
    api.registerHost({ systems: ["mine"], read: (actor) => ({ hp: actor.name.length, flySpeed: "18 m" }) });`;
  expect(errorsIn(script)).toEqual([]);
});

it("refuses a misspelt call, option, choice or result", () => {
  const script = `
    api.startScorpoin();
    api.startScorpion({ inings: 5 });
    api.startAerial({ weather: "breezy" });
    api.creature("Brannoc").flySped;`;
  const misspelt = ["startScorpoin", "inings", "breezy", "flySped"];
  expect(errorsIn(script)).toEqual(misspelt.map((word) => expect.stringContaining(word)));
});
