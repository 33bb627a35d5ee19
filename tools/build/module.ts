import { rmSync } from "node:fs";
import { join } from "node:path";
import { buildArt } from "./art";
import { filesIn, MODULE_FOLDER, readSource, ROOT, writeToModule } from "./files";
import { buildPacks } from "./packs";
import { buildScript } from "./script";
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

/** Writes dist/sting-wing-vine/, the folder that Foundry loads. */
export async function buildModule(): Promise<void> {
  rmSync(MODULE_FOLDER, { recursive: true, force: true });
  const templates = filesIn(join(ROOT, "templates")).map((file) => `templates/${file}`);
  for (const path of ["module.json", "LICENSE", "lang/en.json"]) writeToModule(path, readSource(path));
  for (const path of templates) writeToModule(path, checkTemplate(path, readSource(path)));
  writeToModule("styles/module.css", styles());
  buildArt();
  await Promise.all([buildScript(), buildPacks()]);
}
