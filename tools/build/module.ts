import { rmSync } from "node:fs";
import { join } from "node:path";
import { buildArt } from "./art";
import { filesIn, MODULE_FOLDER, readSource, ROOT, writeFile } from "./files";
import { buildMaps, compileCompendiums } from "./packs";
import { buildScript } from "./script";
import { buildSounds } from "./sounds";
import { checkTemplate } from "./templates";

/** The shared styles come first, so that each game's can override them. */
function styles(): string {
  const files = filesIn(join(ROOT, "styles"), ".css");
  const isBase = (file: string): number => Number(file.startsWith("base"));
  const stem = (file: string): string => file.slice(0, -".css".length);
  return files
    .sort((a, b) => isBase(b) - isBase(a) || stem(a).localeCompare(stem(b), "en"))
    .map((file) => readSource("styles", file))
    .join("\n");
}

/** The files that Foundry serves much as they are written, by their path in the module. */
export function staticFiles(): Record<string, string> {
  const templates = filesIn(join(ROOT, "templates"), ".hbs").map((file) => `templates/${file}`);
  return Object.fromEntries([
    ...["module.json", "LICENSE", "lang/en.json"].map((path) => [path, readSource(path)]),
    ...templates.map((path) => [path, checkTemplate(path, readSource(path))]),
    // Foundry keeps its databases under packs/, and may refuse to serve what lies beside them.
    ...filesIn(join(ROOT, "packs"), ".json").map((file) => [`data/${file}`, readSource("packs", file)]),
    ["styles/module.css", styles()],
  ]);
}

/** Writes dist/sting-wing-vine/, the folder that Foundry loads. */
export async function buildModule(): Promise<void> {
  rmSync(MODULE_FOLDER, { recursive: true, force: true });
  for (const [path, content] of Object.entries(staticFiles())) writeFile(MODULE_FOLDER, path, content);
  buildArt(MODULE_FOLDER);
  buildMaps(MODULE_FOLDER);
  buildSounds(MODULE_FOLDER);
  await Promise.all([buildScript(MODULE_FOLDER), compileCompendiums(join(MODULE_FOLDER, "packs"))]);
}
