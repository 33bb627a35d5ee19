import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import aerial from "../../sandbox/scenes/aerial";
import desert from "../../sandbox/scenes/desert";
import type { PackDocument } from "../packs/documents";
import { journals } from "../packs/journals";
import { macros } from "../packs/macros";
import { rollTables } from "../packs/rollTables";
import { filesIn, MODULE_FOLDER, readSource, ROOT, writeToModule } from "./files";

/** The documents of each pack in module.json, by its name. */
export const compendiums = (): Record<string, PackDocument[]> => ({
  rules: journals(),
  tables: rollTables(),
  macros: macros(),
});

/** Writes each pack as the LevelDB folder that Foundry reads. */
export async function compileCompendiums(folder: string): Promise<void> {
  for (const [name, documents] of Object.entries(compendiums())) {
    const sources = mkdtempSync(join(tmpdir(), "swv-pack-"));
    try {
      for (const document of documents) writeFileSync(join(sources, `${document._id}.json`), JSON.stringify(document));
      await compilePack(sources, join(folder, name));
    } finally {
      rmSync(sources, { recursive: true });
    }
  }
}

/** The demonstrations are played on the practice table's maps. */
function writeMaps(): void {
  for (const { id, scene, ground } of [desert, aerial]) {
    const size = `width="${scene.width}" height="${scene.height}"`;
    writeToModule(`art/maps/${id}.svg`, `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${ground()}</svg>`);
  }
}

/** Writes the compendium packs, and the JSON and maps that the gallery and the demonstrations fetch. */
export async function buildPacks(): Promise<void> {
  // Foundry keeps its databases under packs/, and may refuse to serve what lies beside them.
  for (const file of filesIn(join(ROOT, "packs"), ".json")) writeToModule(`data/${file}`, readSource("packs", file));
  writeMaps();
  await compileCompendiums(join(MODULE_FOLDER, "packs"));
}
